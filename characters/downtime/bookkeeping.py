"""What passing days do to a campaign's characters: load once, walk in memory, write once."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from calendar_app.advancing.passing import Prospect, Sight
from calendar_app.arithmetic import WorldDate
from campaign.models import Action, Campaign
from characters import ledger
from characters.downtime import leaves
from characters.downtime.party import day_of, living, traveller
from characters.downtime.summary import Summary
from characters.history.services import state_without
from characters.models import Character, Journey, Leaf, Milestone, Report
from characters.training.plans import expects_plans
from rules.dice import Dice
from rules.downtime import Diary, Place, Stop, Traveller
from rules.errors import Refusal


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large party's day outlives the young collections, which sets off full ones in vain."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


class Bookkeeper:
    """The clock's `Party`."""

    def place(self, campaign: Campaign) -> Place:
        latest = Journey.objects.filter(action__campaign=campaign).order_by("pk").last()
        return "road" if latest and latest.place == "road" else "town"

    def prospect(self, campaign: Campaign, dates: Sequence[WorldDate], place: Place) -> Prospect:
        party = {character: traveller(character) for character in living(campaign)}
        omens = campaign.system.downtime.omens
        sights = [
            Sight(date.day, date.without_year, " ".join(told))
            for date in dates
            if (told := omens(day_of(date))) or date.span.period.kind == "festival"
        ]
        for character, who in party.items():
            sights += _awaiting(who, dates, character.get_absolute_url())
        idle = [who.name for c, who in party.items() if not (c.is_npc or who.plan.at(place))]
        return Prospect(sights, idle if expects_plans(campaign) else [])

    @_collector_paused()
    def live(self, act: Action, dates: Sequence[WorldDate], place: Place, dice: Dice) -> int:
        characters = living(act.campaign)
        passage = act.campaign.system.downtime.pass_days(
            [*map(traveller, characters)], [*map(day_of, dates)], place, dice
        )
        journey = Journey.objects.create(
            action=act, place=place, asked=len(dates), days=passage.days, miles=passage.miles
        )
        diaries = {c: passage.diaries[c.pk] for c in characters if c.pk in passage.diaries}
        _write_reports(journey, diaries, passage.stops)
        Milestone.objects.bulk_create(
            Milestone(character=character, action=act, day=h.day, skill=h.skill, level=h.level)
            for character, diary in diaries.items()
            for h in diary.happenings
            if h.skill and h.level is not None
        )
        ledger.record_all(
            act, [ledger.Line(c, diary.state, str(journey)) for c, diary in diaries.items()]
        )
        return passage.days

    def has_stopped(self, act: Action) -> bool:
        return Report.objects.filter(journey__action=act).exclude(stop="").exists()

    def take_back(self, act: Action, advanced: Action) -> None:
        lines = []
        for entry in advanced.entries.prefetch_related("character__campaign"):
            try:
                state = state_without(act, entry, entry.character)
            except Refusal as refusal:
                raise Refusal(f"{entry.character} cannot go back. {refusal.message}") from refusal
            lines.append(ledger.Line(entry.character, state, f"Undid “{entry}”", undoes=entry))
        ledger.record_all(act, lines)
        advanced.milestones.all().delete()
        Report.objects.filter(journey__action=advanced).delete()


def _write_reports(journey: Journey, diaries: dict[Character, Diary], stops: list[Stop]) -> None:
    rulebook = journey.action.campaign.system.rulebook
    reports = []
    for character, diary in diaries.items():
        summary = Summary.of(rulebook, character.state, diary)
        stop = " ".join(stop.reason for stop in stops if stop.traveller == character.pk)
        if summary or stop or diary.state != character.state:
            told = summary.model_dump(mode="json")
            reports.append(Report(journey=journey, character=character, told=told, stop=stop))
    Report.objects.bulk_create(reports)
    Leaf.objects.bulk_create(
        Leaf(report=report, first_day=day, packed=packed)
        for report in reports
        for day, packed in leaves.cut(diaries[report.character], journey.first_day).items()
    )


def _awaiting(who: Traveller, dates: Sequence[WorldDate], url: str) -> Iterator[Sight]:
    first, last = dates[0].day, dates[-1].day
    for condition in who.state.conditions.values():
        title = f"{who.name}: {condition.name}"
        if condition.lasts and (condition.ends or first) <= first:
            continue  # What is gone by morning, such as a hangover, is no news.
        if condition.ends is not None and condition.ends <= last:
            yield Sight(max(condition.ends, first), title, "Ends", url)
        elif condition.heals_in is not None and condition.heals_in <= len(dates):
            yield Sight(first + max(condition.heals_in - 1, 0), title, "Should have healed", url)
    if who.birthday:
        birthdays = (date.day for date in dates if date.without_year == who.birthday)
        yield from (Sight(day, f"{who.name}’s birthday", url=url) for day in birthdays)
