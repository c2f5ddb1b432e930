"""What Tenday's services guarantee and its pages rely on, which an edited archive may not keep."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.validators import slug_re
from django.db.models import F, Model, Q

from calendar_app.clock import calendar_of
from calendar_app.models import Advance, Event, PastRepeats
from campaign.games.access import house_rules_of
from campaign.games.house_rules import services as house_rules
from campaign.models import Campaign
from characters.creation.builders import builder_for
from characters.models import Character, Entry, Roll, Status
from downtime.reports import diary_chunks
from downtime.reports.models import DiaryChunk, PartyReport, Report
from rules.character import state as limits
from rules.character.state import State
from rules.downtime.plans import Plan
from rules.encounter.fight import Fight
from rules.errors import Refusal
from rules.sheet.wording import describe
from rules.systems import GAMES
from table.calls.models import Call
from table.dicebox.models import Throw
from table.encounters.models import Encounter, Line, Phase, Step
from tenday.archive.container import wrong

DAY_COLUMNS = ("day", "until", "first_day", "to_day")
MAX_SCORE = 999
"""Of a stat or a level. No game goes as high, and sums over a far higher one would not end."""


@contextmanager
def _trying(what: str) -> Iterator[None]:
    """The rules trust what is stored, and so fail in any way on what they never stored."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        unknown = f" It names {str(error)[:60]}." if isinstance(error, KeyError) else ""
        raise Refusal(f"{what} does not fit the campaign’s rules.{unknown}") from error


def require_known_rules(campaign: Campaign) -> None:
    if campaign.game not in GAMES:
        raise Refusal(f"This site has no game called “{campaign.game}”.")
    with _trying("A house rule"):
        house_rules.compiled(campaign, house_rules_of(campaign))
        _ = campaign.system


def require_sound(campaign: Campaign, row: Model) -> None:
    """One row, by itself."""
    days = [value for name, value in vars(row).items() if name in DAY_COLUMNS]
    match row:
        case Event():
            days.append(row.last_day)
            if row.past is not None:
                past = PastRepeats.model_validate(row.past)
                days += (past.first, past.last)
        case Report():
            days += (day for tale in row.summary.tales for day in (tale.first_day, tale.last_day))
        case DiaryChunk():
            days += (each.day for each in diary_chunks.read(row.packed))
        case Character():
            if row.status == Status.PURGED and not row.deleted_at:
                raise Refusal("A character that is deleted for good needs its date of deletion.")
            _require_state(campaign, row.state)
            _require_plan(Plan.model_validate(row.plan))
            _require_draft(campaign, row)
        case Call() if row.opened is not None:
            _require_state(campaign, row.opening.state)
        case Encounter() | Step():
            _require_fight(campaign, _fight_of(row))
    _require_days(campaign, days)
    _require_dice(_dice_of(row))


def _require_days(campaign: Campaign, days: Iterable[int | None]) -> None:
    all_days = calendar_of(campaign).all_days
    for day in days:
        if day is not None and day not in all_days:
            raise Refusal(f"Day {day} is outside the campaign’s calendar.")


def _dice_of(row: Model) -> list[Any]:
    match row:
        case Roll():
            if not all(stage.throws for stage in row.outcome.stages):
                raise Refusal("Each stage of a roll needs a throw.")
            return [d for stage in row.outcome.stages for t in stage.throws for d in t.dice]
        case Line():
            return [die for throw in row.told.throws for die in throw.dice]
        case Throw():
            return row.result.dice
        case Call() if row.opened is not None:
            return [*row.opening.dice]
    return []


def _require_dice(dice: list[Any]) -> None:
    for die in dice:
        if not 1 <= die.face <= die.sides:
            raise Refusal(f"A d{die.sides} cannot show {die.face}.")


def _require_state(campaign: Campaign, state: State) -> None:
    levels = [held.level for group in (state.skills, state.traits) for held in group.values()]
    if any(abs(score or 0) > MAX_SCORE for score in (*state.stats.values(), *levels)):
        raise Refusal(f"A stat or a level can be at most {MAX_SCORE}.")
    if not 0 <= state.points <= limits.MAX_POINTS or abs(state.money) > limits.MAX_MONEY:
        raise Refusal("A sheet’s points or money are out of range.")
    with _trying("A sheet"):
        campaign.system.sheet(state)


def _require_plan(plan: Plan) -> None:
    for lesson in (*plan.town, *plan.road):
        trainer = lesson.trainer
        levels = (lesson.hours, lesson.target or 0, trainer.level if trainer else 0)
        if not lesson.hours or not all(0 <= level <= MAX_SCORE for level in levels):
            raise Refusal("A lesson’s hours or levels are out of range.")


def _require_draft(campaign: Campaign, character: Character) -> None:
    if character.is_built:
        with _trying("A builder’s draft"):
            builder_for(campaign, character, by_dm=True)


def _fight_of(row: Encounter | Step) -> Fight:
    return row.fight if isinstance(row, Encounter) else Fight.model_validate(row.before)


def _require_fight(campaign: Campaign, fight: Fight) -> None:
    ids = [combatant.id for combatant in fight.combatants]
    if len(set(ids)) < len(ids) or not all(map(slug_re.match, ids)):
        raise Refusal("Each combatant needs an id of their own, of letters and digits.")
    for combatant in fight.combatants:
        if combatant.numbers:
            _require_state(campaign, combatant.numbers)


def require_whole(campaign: Campaign) -> None:
    """The rows, once they are all stored, against each other."""
    for character in Character.everyone.filter(campaign=campaign):
        try:
            _require_ledger(campaign, character)
        except Refusal as refusal:
            raise wrong("entries.jsonl", refusal.message) from refusal
    _require_advances(campaign)
    for encounter in Encounter.everything.filter(campaign=campaign):
        _require_cast(encounter)


def _require_ledger(campaign: Campaign, character: Character) -> None:
    state, rulebook = State(), campaign.system.rulebook
    entries = character.entries.order_by("pk")
    with _trying(f"The ledger of {character}"):
        for entry in entries:
            difference = entry.difference
            if difference.clashes(state):
                raise Refusal(f"“{entry.summary[:60]}” does not follow from {character}’s past.")
            for change in difference.changes:
                describe(rulebook, change)
            state = difference.applied_to(state)
    if state != character.state or not (entries or character.status == Status.PURGED):
        raise Refusal(f"{character} is not the sum of their ledger.")
    if entries.filter(~Q(undoes=None), ~Q(undoes__character=character)).exists():
        raise Refusal(f"An entry of {character}’s undoes someone else’s.")


def _require_advances(campaign: Campaign) -> None:
    advances = Advance.objects.filter(action__campaign=campaign)
    journeys = PartyReport.objects.filter(action__campaign=campaign)
    all_days = calendar_of(campaign).all_days
    ends = advances.annotate(end=F("action__day") + F("days"))
    faults = {
        "an advance ends outside the calendar": ends.exclude(
            end__range=(all_days[0], all_days[-1])
        ),
        "a journey is not as long as its advance": journeys.exclude(
            pk__in=journeys.filter(days=F("action__advance__days"))
        ),
        "a ledger tells of an advance that is missing": Entry.objects.filter(
            action__campaign=campaign, action__kind="advance", action__advance=None
        ),
    }
    for fault, rows in faults.items():
        if rows.exists():
            raise wrong("advances.jsonl", fault)


def _require_cast(encounter: Encounter) -> None:
    fight, with_sheets = encounter.fight, {each.combatant for each in encounter.participants.all()}
    phase = Phase.OVER if fight.over else Phase.RUNNING if fight.round else Phase.PREPARED
    is_discarded_late = encounter.deleted_at and phase != Phase.PREPARED
    if phase != encounter.phase or fight.round < 0 or is_discarded_late:
        raise wrong("encounters.jsonl", f"the phase of {encounter} is not that of its fight")
    stages: list[Encounter | Step] = [encounter, *encounter.steps.all()]
    for stage in stages:
        for combatant in _fight_of(stage).combatants:
            if not combatant.numbers and combatant.id not in with_sheets:
                raise wrong("participants.jsonl", f"{combatant.name[:60]} fights without a sheet")
