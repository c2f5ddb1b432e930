"""What passing days do to a campaign's characters: load once, walk in memory, write once."""

import gc
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from calendar_app.arithmetic import Calendar, WorldDate
from campaign.models import Action, Campaign, Member
from characters import birthdays, ledger
from characters.models import Character, Milestone
from characters.plans import expects_plans
from downtime.advancing.participant import Peril, Perilous, Prospect, Sight
from downtime.party import day_of, living, traveller
from downtime.reports import diary_chunks
from downtime.reports.models import DiaryChunk, PartyReport, Report
from downtime.reports.summary import Summary
from downtime.training import teaching
from rules.downtime.day import Day
from rules.downtime.diary import Diary, Stop
from rules.downtime.forecast import Notice
from rules.downtime.plans import PartyMember, Place
from rules.expressions.dice import Dice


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


class Characters:
    """The clock's `Party`."""

    def place(self, campaign: Campaign) -> Place:
        latest = PartyReport.objects.filter(action__campaign=campaign).order_by("pk").last()
        return "road" if latest and latest.place == "road" else "town"

    def prospect(self, campaign: Campaign, dates: Sequence[WorldDate], place: Place) -> Prospect:
        party = {character: traveller(character) for character in living(campaign)}
        downtime, days = campaign.system.downtime, [*map(day_of, dates)]
        sights = [
            Sight(date.day, date.without_year, " ".join(told))
            for date, day in zip(dates, days, strict=True)
            if (told := downtime.day_rules(day)) or date.span.period.kind == "festival"
        ]
        urls = {character.pk: character.get_absolute_url() for character in party}
        for who in party.values():
            sights += _awaiting(who, days, urls[who.id])
        sights += (
            Sight(dates[0].day, each.unanswered, url=each.url)
            for each in teaching.among(party)
            if each.place == place and each.trainer.is_asked
        )
        foreseen = downtime.preview([*party.values()], days)
        sights += (Sight(f.day, f.text, url=urls[f.character]) for f in foreseen if not f.is_peril)
        idle = [who.name for c, who in party.items() if not (c.is_npc or who.plan.at(place))]
        return Prospect(
            sights, idle if expects_plans(campaign) else [], _perils(foreseen, [*party])
        )

    @_collector_paused()
    def live(
        self,
        act: Action,
        dates: Sequence[WorldDate],
        place: Place,
        dice: Dice,
        accepted: Collection[int],
    ) -> int:
        characters, downtime = living(act.campaign), act.campaign.system.downtime
        party, days = [*map(traveller, characters)], [*map(day_of, dates)]
        perils = _perils(downtime.preview(party, days), characters)
        if any(peril.who not in accepted for peril in perils):
            raise Perilous(perils)
        passage = downtime.pass_days(party, days, place, dice)
        party_report = PartyReport.objects.create(
            action=act,
            place=place if downtime.has_places else "",
            asked=len(dates),
            days=passage.days,
            miles=passage.miles,
        )
        diaries = {c: passage.diaries[c.pk] for c in characters if c.pk in passage.diaries}
        _write_reports(party_report, diaries, passage.stops)
        Milestone.objects.bulk_create(
            Milestone(character=character, action=act, day=h.day, skill=h.skill, level=h.level)
            for character, diary in diaries.items()
            for h in diary.entries
            if h.skill and h.level is not None
        )
        ledger.record_all(
            act, [ledger.Line(c, diary.state, str(party_report)) for c, diary in diaries.items()]
        )
        return passage.days

    def has_stopped(self, act: Action) -> bool:
        return Report.objects.filter(party_report__action=act).exclude(stop="").exists()

    def warnings(self, member: Member, calendar: Calendar) -> list[str]:
        return list(birthdays.warnings(member, calendar))

    def change_calendar(self, act: Action, calendar: Calendar) -> None:
        birthdays.carry_over(act, calendar)

    def undo(self, advanced: Action) -> None:
        advanced.milestones.all().delete()
        Report.objects.filter(party_report__action=advanced).delete()


def _perils(foreseen: list[Notice], characters: list[Character]) -> list[Peril]:
    by_id = {character.pk: character for character in characters}
    grave = ((by_id[seen.character], seen.text) for seen in foreseen if seen.is_peril)
    return [Peril(c.pk, c.name, warning, c.get_absolute_url()) for c, warning in grave]


def _write_reports(
    party_report: PartyReport, diaries: dict[Character, Diary], stops: list[Stop]
) -> None:
    rulebook = party_report.action.campaign.system.rulebook
    reports = []
    for character, diary in diaries.items():
        summary = Summary.of(rulebook, character.state, diary)
        stop = " ".join(stop.reason for stop in stops if stop.character == character.pk)
        if summary or stop or diary.state != character.state:
            told = summary.model_dump(mode="json")
            reports.append(
                Report(party_report=party_report, character=character, told=told, stop=stop)
            )
    Report.objects.bulk_create(reports)
    DiaryChunk.objects.bulk_create(
        DiaryChunk(report=report, first_day=day, packed=packed)
        for report in reports
        for day, packed in diary_chunks.cut(
            diaries[report.character], party_report.first_day
        ).items()
    )


def _awaiting(who: PartyMember, days: Sequence[Day], url: str) -> Iterator[Sight]:
    first, last = days[0].number, days[-1].number
    for condition in who.state.conditions.values():
        title = f"{who.name}: {condition.name}"
        if condition.lasts and (condition.ends or first) <= first:
            continue  # What is gone by morning, such as a hangover, is no news.
        if condition.ends is not None and condition.ends <= last:
            yield Sight(max(condition.ends, first), title, "Ends", url)
        elif condition.heals_in is not None and condition.heals_in <= len(days):
            yield Sight(first + max(condition.heals_in - 1, 0), title, "Should have healed", url)
    for day in days:
        if day.is_birthday(who.birthday):
            yield Sight(day.number, f"{who.name}’s birthday", url=url)
