"""The chapter of renown: its panels, local renown, and whether a stranger has heard of someone."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from rules.character.faults import Fault
from rules.character.figures import Figures
from rules.character.state import State
from rules.checks.procedure import MODIFIER, Procedure, typed
from rules.checks.rolls import Actor, Attempt, Button, Check, Outcome
from rules.checks.under import Result, Test
from rules.downtime.character import WorkingCharacter
from rules.downtime.loop import Today
from rules.errors import Refusal
from rules.game import Chapter
from rules.names import plain
from rules.operations.inputs import Input
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.sheet.panels import Panel, PanelLine
from rules.systems.the_game.d20 import D20, SIDES
from rules.systems.the_game.epithets import HIGHEST_LEVEL, Epithet, best_known, points_for
from rules.systems.the_game.lapsing import Lapsing, days_input
from rules.systems.the_game.renown_operations import RenownOperations
from rules.systems.the_game.rolls import chosen, from_chart
from rules.values import Part, Value, signed

CIRCUMSTANCES = {
    "renown_distance": "Distance from where it was earned",
    "renown_time": "Time since being there",
    "renown_population": "Met in",
}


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


def _recognition(outcome: Outcome, result: Result) -> Outcome:
    return outcome.model_copy(update={"headline": "Recognised" if result.passed else "Not known"})


def _may_be_known(epithet: Epithet, state: State) -> bool:
    return epithet.level > 0 or any(local.levels > 0 for local in LocalRenown.all_in(state))


class RenownCheck(Procedure):
    """Whether a stranger knows an epithet. The character's own conditions do not affect it."""

    summary = "Whether a stranger has heard this name. A failure costs nothing."

    def __init__(self, figures: Figures, actor: Actor, epithet_id: str) -> None:
        super().__init__(figures, actor)
        epithet = Epithet.find(actor.state, epithet_id)
        if epithet is None:
            raise Refusal("That epithet is not on the sheet.")
        if not _may_be_known(epithet, actor.state):
            raise Refusal(f"Nobody has heard of “{epithet.name}” yet.")
        self.epithet, self.title = epithet, f"Renown Check: {epithet.name}"
        self.local = {f"local_{local.id}": local for local in LocalRenown.all_in(actor.state)}

    @property
    def circumstances(self) -> list[Input]:
        return [from_chart(self.book, key, key, label) for key, label in CIRCUMSTANCES.items()]

    def inputs(self) -> list[Input]:
        places = [
            Input(key, f"{local.name} ({signed(local.levels)})", "switch")
            for key, local in self.local.items()
        ]
        return [*self.circumstances, *places, MODIFIER]

    def check(self, attempt: Attempt, opponent: Actor | None) -> Check:
        book = self.book
        here = [local for key, local in self.local.items() if attempt.answers.get(key)]
        if (level := self.epithet.level + sum(local.levels for local in here)) < 1:
            hint = "" if here else " Choose the local renown that counts."
            raise Refusal(f"Nobody here has heard of “{self.epithet.name}”.{hint}")
        note = ", ".join(f"{local.name} {signed(local.levels)}" for local in here)
        base = book.part(f"Base at Renown Level {level}", "renown_score", note, level=level)
        rows = (book.row_part(asked.key, chosen(attempt, asked)) for asked in self.circumstances)
        score = Value((base,)).plus(*rows, typed(attempt.answers))
        if book.is_on("recognised_on_one"):
            least = max(0, 1 - score.total)
            rule = book.settings["recognised_on_one"].rule()
            score = score.plus(Part("A natural 1 is always recognised", least).under(rule))
        return D20(Test(self.actor.name, self.title, score, SIDES), sequel=_recognition)


def _line(epithet: Epithet, operations: RenownOperations) -> PanelLine:
    level, note, gauge = epithet.level, f"{epithet.points} RP.", None
    if level < HIGHEST_LEVEL:
        note = f"{epithet.points} RP, of {points_for(level + 1)} for the next level."
        gauge = (epithet.points - points_for(level), level + 1)
    if epithet.asked:
        note += f" Waiting for the DM to allow {epithet.asked} XP."
    return PanelLine(
        epithet.name,
        f"Level {level}",
        note,
        gauge=gauge if epithet.points else None,
        rolls=[Button(f"renown:{epithet.id}", "Check")]
        if _may_be_known(epithet, operations.state)
        else (),
        operations=[operations.answering(epithet)] if epithet.asked else (),
    )


class Renown(Chapter):
    def procedure(self, actor: Actor, what: str) -> Procedure | None:
        kind, _, id_ = what.partition(":")
        return RenownCheck(self.game.figures(actor.state), actor, id_) if kind == "renown" else None

    def panels(self, figures: Figures) -> Iterator[Panel]:
        state, operations = figures.state, RenownOperations(figures.state)
        lines = [_line(epithet, operations) for epithet in operations.known]
        lines += [local_line(state, local) for local in LocalRenown.all_in(state)]
        offered = [*operations, granting(state, self.book.number("local_renown_days"))]
        empty = "Renown gathers on an epithet, and none is chosen."
        yield Panel("renown", "Renown", lines, empty, operations=offered)

    def pass_day(self, character: WorkingCharacter, today: Today) -> None:
        LocalRenown.pass_day(character)

    def faults(self, figures: Figures) -> Iterator[Fault]:
        if not Epithet.all_in(figures.state):
            yield Fault("epithet", "No epithet is chosen.")

    def party_panels(self, party: Sequence[Actor]) -> Iterator[Panel]:
        lines = [
            PanelLine(
                f"{who.name}: {epithet.name}",
                f"Level {epithet.level}",
                f"Asks to turn renown into {epithet.asked} XP. Answer on their sheet."
                if epithet.asked
                else "",
                alarming=bool(epithet.asked),
                about=who.id,
            )
            for who in party
            for epithet in best_known(who.state)
            if epithet.level or epithet.asked
        ]
        if lines:
            yield Panel("renown", "Renown", lines)
