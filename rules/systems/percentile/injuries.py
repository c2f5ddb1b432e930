"""Injuries, each with its damage. The text has no hit points, so the DM says what damage means."""

from collections.abc import Iterable
from functools import partial

from rules.character.conditions import ALL_ROLLS, Conditions, UsualCondition
from rules.character.figures import Figures
from rules.character.memos import SheetRecord
from rules.character.state import State
from rules.checks.rolls import Button
from rules.game import Chapter
from rules.operations.inputs import Input
from rules.operations.operation import Context, Operation, SheetChange
from rules.sheet.panels import Panel, PanelLine

MOST_DAMAGE = 9_999


class Injury(SheetRecord):
    kind = "injury"
    number: int
    damage: int
    day: int
    treated: bool = False
    """Whether First Aid has been tried on it."""

    @property
    def dates(self) -> tuple[str, ...]:
        return ("day",)

    @property
    def id(self) -> str:
        return str(self.number)

    @property
    def says(self) -> str:
        return f"{self.damage} damage" + (", treated" if self.treated else "")

    def healed(self, state: State, points: int) -> State:
        left = self.but(damage=self.damage - points)
        return left.put_in(state) if left.damage > 0 else left.taken_from(state)


def injuries(state: State) -> list[Injury]:
    """A sheet's injuries, the latest first."""
    return sorted(Injury.all_in(state), key=lambda injury: -injury.number)


def damage_taken(state: State) -> int:
    return sum(injury.damage for injury in Injury.all_in(state))


def injured(state: State, name: str, damage: int, today: int) -> SheetChange:
    number = max((injury.number for injury in Injury.all_in(state)), default=0) + 1
    injury = Injury(name=name or "Injury", number=number, damage=damage, day=today)
    return SheetChange(f"{injury.name}: {injury.says}", "", injury.put_in(state))


def _take(state: State, context: Context) -> SheetChange:
    return injured(state, context.answers["name"], context.answers["damage"], context.today)


def _heal(state: State, injury: Injury, context: Context) -> SheetChange:
    points = context.answers["points"]
    return SheetChange(f"{injury.name}: {points} damage healed", "", injury.healed(state, points))


class Injuries(Chapter):
    def panels(self, figures: Figures) -> Iterable[Panel]:
        state = figures.state
        take = Operation(
            "injury",
            "Take damage",
            partial(_take, state),
            [
                Input("damage", "Damage", "number", low=1, high=MOST_DAMAGE, required=True),
                Input("name", "Injury", help="Such as an arrow in the thigh."),
            ],
            intro="First Aid can heal some of it in the next ten minutes.",
        )
        held = injuries(state)
        aid = (
            [Button("skill:first_aid", "First Aid")]
            if any(not each.treated for each in held)
            else []
        )
        lines = [self._line(state, injury) for injury in held]
        yield Panel("injuries", "Injuries", lines, "Unhurt.", aid, [take], leads=True)

    def _line(self, state: State, injury: Injury) -> PanelLine:
        heal = Operation(
            f"heal-{injury.id}",
            "Heal",
            partial(_heal, state, injury),
            [
                Input(
                    "points",
                    "Damage healed",
                    "number",
                    injury.damage,
                    low=1,
                    high=injury.damage,
                    required=True,
                )
            ],
            title=f"Heal: {injury.name}",
            intro="By rest, a physician or magic. The text leaves the amount to the DM.",
            button="Heal",
            dm_only=True,
        )
        note = "Had First Aid. Taken on" if injury.treated else "Taken on"
        return PanelLine(injury.name, str(injury.damage), note, day=injury.day, operations=[heal])


class PercentileConditions(Conditions):
    def usual(self, state: State) -> dict[str, UsualCondition]:
        advice = "The number is a house rule, in percentage points. Change it to fit."
        rows = self.rulebook.charts["usual_conditions"].rows
        return {row.key: UsualCondition(row.name, advice, ALL_ROLLS, row.number) for row in rows}
