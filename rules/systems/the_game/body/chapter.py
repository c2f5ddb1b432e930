"""The body's place on the sheet, among the rolls and conditions, and in the passing days."""

from collections.abc import Iterable, Iterator, Sequence

from rules.character.conditions import Conditions
from rules.character.figures import Figures
from rules.character.state import Condition, State
from rules.checks.procedure import Procedure
from rules.checks.rolls import Actor, Button
from rules.downtime.character import WorkingCharacter
from rules.downtime.day import Day
from rules.downtime.forecast import Notice
from rules.downtime.loop import Today
from rules.downtime.plans import PartyMember
from rules.game import Chapter
from rules.sheet.panels import Panel, PanelLine
from rules.systems.the_game.body import checks, downtime
from rules.systems.the_game.body.amounts import HOUR, duration
from rules.systems.the_game.body.body import REST_A_PENALTY, WEEK, Body
from rules.systems.the_game.body.operations import BodyOperations
from rules.systems.the_game.body.vitals import BED_REST, Status
from rules.values import counted

PROCEDURES = {
    kind.what: kind
    for kind in (checks.RestCheck, checks.Drink, checks.StayAwake, checks.Revival, checks.Treatment)
}


class Health(Chapter):
    def panels(self, figures: Figures) -> Iterator[Panel]:
        body, operations = Body(figures), BodyOperations(figures)
        yield _hit_points(figures, body, operations)
        if body.status == Status.AWAKE:
            yield Panel("weariness", "Fatigue", [*_weariness(body, operations)])

    def buttons(self, figures: Figures) -> Iterator[tuple[str, Button]]:
        if figures.level_in(checks.DOCTOR):
            yield f"skill:{checks.DOCTOR}", Button(checks.Treatment.what, checks.Treatment.title)

    def procedure(self, actor: Actor, what: str) -> Procedure | None:
        """Also refuses rolls by the incapacitated: as the last chapter, it is asked first."""
        checks.require_able(actor, what)
        kind = PROCEDURES.get(what)
        return kind(self.game.figures(actor.state), actor) if kind else None

    def preview(self, who: PartyMember, days: Sequence[Day]) -> Iterable[Notice]:
        return downtime.preview(who, Body(self.game.figures(who.state)), days)

    def pass_day(self, character: WorkingCharacter, today: Today) -> None:
        if not downtime.is_settled(character.state):
            downtime.pass_day(character, today.dice)


def _hit_points(figures: Figures, body: Body, operations: BodyOperations) -> Panel:
    status, is_injured = body.status, body.critical < body.full_critical
    lines = [
        PanelLine(
            "Stamina",
            value=figures.stats["stamina"],
            gauge=(body.stamina, body.full_stamina),
            drains=True,
            alarming=not body.stamina,
        ),
        PanelLine(
            "Critical",
            value=figures.stats["critical_hit_points"],
            gauge=(body.critical, body.full_critical),
            drains=True,
            alarming=body.critical <= 0,
        ),
    ]
    if status == Status.COMATOSE:
        lines.append(_coma(body))
    elif is_injured and status != Status.DEAD:
        lines.append(_convalescence(body, operations))
    offered = [
        (operations.restore, status == Status.COMATOSE and not body.count("treatment")),
        (operations.linger, status == Status.COMATOSE),
        (operations.damage, status != Status.DEAD),
        (operations.rest, status in (Status.AWAKE, Status.UNCONSCIOUS)),
        (operations.sleep, status in (Status.AWAKE, Status.ASLEEP)),
        (operations.heal, not body.is_past_resting and (is_injured or body.is_winded)),
        (operations.correct, True),
    ]
    usable = [operation() for operation, applies in offered if applies]
    return Panel("hit-points", "Hit points", lines, operations=usable, leads=True)


def _coma(body: Body) -> PanelLine:
    treated = bool(body.count("treatment"))
    needs = "Needs a Critical Hit Point restored, or a doctor’s Special Success."
    return PanelLine(
        "Coma",
        f"{body.time_left} left",
        "Treated: revives on a System Shock check." if treated else needs,
        alarming=True,
        rolls=[Button(checks.Revival.what, "System Shock")] if treated else [],
    )


def _convalescence(body: Body, operations: BodyOperations) -> PanelLine:
    if not body.is_in_bed:
        note = "Critical Hit Points heal only in whole weeks of complete rest."
        return PanelLine("Healing", "Not resting", note, operations=[operations.take_to_bed()])
    note = f"{counted(body.weekly_rate, 'point')} a week."
    if needed := body.days_to_heal:
        note += f" Healed in {counted(needed, 'day')}."
    rested = body.count("days_rested")
    return PanelLine("Healing", f"{rested} of {WEEK} days", note, operations=[operations.get_up()])


def _weariness(body: Body, operations: BodyOperations) -> Iterator[PanelLine]:
    due, hours = body.next_check, body.waking_day // HOUR
    yield PanelLine(
        "Awake",
        duration(body.awake),
        f"Staying awake {duration(due)} longer takes a check."
        if due
        else f"Fatigued after {counted(hours, 'hour')}.",
        alarming=bool(due),
        rolls=[Button(checks.StayAwake.what, "Stay awake")] if due else [],
        operations=[] if due else [operations.stay_up()],
    )
    penalties, alcohol = body.count("activity_penalties"), body.count("alcohol")
    yield PanelLine(
        "Activity Penalties",
        str(penalties),
        f"Gone after a rest of {duration(penalties * REST_A_PENALTY)}." if penalties else "",
        rolls=[Button(checks.RestCheck.what, "Rest Check")],
    )
    yield PanelLine(
        "Alcohol",
        f"−{alcohol}" if alcohol else "Sober",
        rolls=[Button(checks.Drink.what, "Drink")],
    )


class BodyConditions(Conditions):
    """Ending a condition updates the body: the fallen regain a point, and rest days reset."""

    def put(self, state: State, id_: str, condition: Condition | None) -> State:
        if condition is None and id_ in state.conditions:
            body = Body(self.figures(state))
            _end(body, id_)
            state = body.state
        return super().put(state, id_, condition)


def _end(body: Body, id_: str) -> None:
    if id_ == BED_REST:
        body.get_up()
    elif id_ == Status.UNCONSCIOUS.id:
        body.heal(stamina=1)
    elif id_ in (Status.COMATOSE.id, Status.DEAD.id):
        body.revive(resisted=True)
