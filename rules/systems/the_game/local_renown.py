"""Renown that holds in one place only, and for a while: a wanted poster, a medal."""

from pydantic import Field

from rules.character.state import State
from rules.errors import Refusal
from rules.names import plain
from rules.operations.inputs import Input
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.sheet.panels import PanelLine
from rules.systems.the_game.epithets import HIGHEST_LEVEL
from rules.systems.the_game.lapsing import Lapsing, days_input
from rules.values import signed


class LocalRenown(Lapsing):
    kind = "local_renown"
    levels: int = Field(ge=-HIGHEST_LEVEL, le=HIGHEST_LEVEL)

    @property
    def says(self) -> str:
        return f"{signed(self.levels)} to the Renown Level there{self.lasts}"

    def lapsed(self, state: State) -> tuple[State, str]:
        return self.taken_from(state), f"“{self.name}” is forgotten"


def _inputs(levels: int, days: int, about: str = "") -> list[Input]:
    most = HIGHEST_LEVEL
    return [
        Input(
            "levels", "Renown Levels", "number", levels, about, low=-most, high=most, required=True
        ),
        days_input(days, "Leave it empty if it is never forgotten."),
    ]


def _noted(state: State, name: str, context: Context) -> SheetChange:
    given = context.answers
    local = LocalRenown(name=name, levels=given["levels"], days_left=given["days"] or 0)
    if not local.levels:
        return SheetChange(f"“{name}” is forgotten", "", local.taken_from(state))
    return SheetChange(f"Local renown: {name}", f"{local.says}.", local.put_in(state))


def granting(state: State, usual_days: int) -> SheetOperation:
    def effect(context: Context) -> SheetChange:
        name = context.answers["name"]
        if LocalRenown.find(state, plain(name)):
            raise Refusal("That is already on the sheet.", field="name")
        if not context.answers["levels"]:
            raise Refusal("Give a number other than 0.", field="levels")
        return _noted(state, name, context)

    what = Input("name", "What, and where", help="Such as “Wanted in Harrow”.", required=True)
    intro = "It counts for any epithet, in a Renown Check that is made in that place."
    inputs = [what, *_inputs(1, usual_days)]
    return Operation("local-renown", "Local renown", effect, inputs, intro=intro, dm_only=True)


def local_line(state: State, local: LocalRenown) -> PanelLine:
    def effect(context: Context) -> SheetChange:
        return _noted(state, local.name, context)

    inputs = _inputs(local.levels, local.days_left, "0 ends it.")
    operation = Operation(
        f"local-renown:{local.id}", "Change", effect, inputs, title=local.name, dm_only=True
    )
    return PanelLine(
        local.name,
        signed(local.levels),
        f"Only in that place{local.lasts}.",
        operations=[operation],
    )
