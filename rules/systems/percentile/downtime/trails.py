"""Tracking, and the trails that a sheet keeps while they age."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from rules.catalogue.rulebook import Rulebook
from rules.character.figures import Figures
from rules.character.memos import SheetRecord
from rules.character.state import State
from rules.checks.core import GameCore
from rules.checks.procedure import Procedure
from rules.checks.rolls import Actor, Button
from rules.downtime.character import WorkingCharacter
from rules.downtime.loop import Today
from rules.downtime.plans import HOURS_A_DAY
from rules.errors import Refusal
from rules.game import Chapter
from rules.operations.inputs import Answers, Input
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.sheet.panels import Panel, PanelLine
from rules.systems.percentile.rolling.check import Ending
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.percentile.rolling.roller import Roller
from rules.systems.percentile.rolling.terms import Factor, ForTheResult, UpTo
from rules.values import Part, Value, counted

SKILL = "tracking"
OLDEST = 99_999
GROUND = UpTo("ground", "The ground", "tracking_ground")
AGE = "Age in hours"


class Trail(SheetRecord):
    kind: ClassVar[str] = "trail"

    hours: int = 0
    ground: int = 0
    is_cold: bool = False
    """Once its tracker has no chance left, it is not aged any further."""

    @property
    def says(self) -> str:
        return "gone cold" if self.is_cold else f"{counted(self.hours, 'hour')} old"

    def parts(self, book: Rulebook) -> list[Part]:
        each = book.part(f"{counted(self.hours, 'hour')} old", "trail_penalty")
        age = replace(each, amount=-each.amount * self.hours)
        return [age, *GROUND.parts(book, {GROUND.key: self.ground})]


class Tracking(SkillTest):
    """Of a trail on the sheet, or of one that is described in the form."""

    opposed = False

    def __init__(self, game: GameCore, actor: Actor, trail: Trail | None) -> None:
        super().__init__(game, actor, f"skill:{SKILL}")
        self.trail = trail
        self.title = f"{self.rolled.name}: {self.trail.name}" if self.trail else self.rolled.name

    def asks(self, *, opposed: bool) -> Sequence[Factor]:
        if self.trail:
            return ()
        each = f"Each takes off {self.book.number('trail_penalty')}."
        age = Input("hours", AGE, "number", 0, each, low=0, high=OLDEST)
        name = Input("name", "Whose trail?", help="Name it, and it ages on the sheet.")
        return [ForTheResult(age), *map(ForTheResult, GROUND.inputs(self.book)), ForTheResult(name)]

    def _described(self, answers: Answers) -> Trail:
        return self.trail or Trail(**{key: answers[key] for key in ("name", "hours", "ground")})

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        trail = self._described(answers)
        if trail.is_cold:
            raise Refusal("That trail has gone cold.")
        if trail.name:
            trail.put_in(self.actor.state)  # What cannot be kept is refused before any die falls.
        return trail.parts(self.book)

    def conclude(self, end: Ending) -> None:
        end.say("The trail can be followed." if end.won else "The trail is not found.")
        if not self.trail and (trail := self._described(end.answers)).name:
            end.actor.state = trail.put_in(end.actor.state)


class Trails(Chapter):
    def _chance(self, state: State, trail: Trail) -> Value:
        tracker = Roller(self.game, Actor("", state))
        return tracker.resisting(f"skill:{SKILL}").plus(*trail.parts(self.book))

    def panels(self, figures: Figures) -> Iterator[Panel]:
        state = figures.state
        lines = [self._line(state, trail) for trail in Trail.all_in(state)]
        if lines or figures.level_in(SKILL):
            empty = "None yet. A trail that is noted here ages as the days pass."
            yield Panel("trails", "Trails", lines, empty, operations=[self._note(state)])

    def _line(self, state: State, trail: Trail) -> PanelLine:
        note = SheetChange(f"Gave up the trail of {trail.name}", "", trail.taken_from(state))
        key, title = f"trail-drop:{trail.id}", f"Give up the trail of {trail.name}?"
        drop = Operation(key, "Remove", lambda _: note, title=title, button="Remove")
        label = trail.name[0].upper() + trail.name[1:]
        if trail.is_cold:
            return PanelLine(label, "Gone cold", operations=[drop])
        chance, follow = self._chance(state, trail), Button(f"trail:{trail.id}", "Follow")
        shown, operations = (
            self.book.words.a_rating(chance.total),
            [self._change(state, trail), drop],
        )
        return PanelLine(label, shown, trail.says, chance, rolls=[follow], operations=operations)

    def _inputs(self, trail: Trail) -> list[Input]:
        [ground] = GROUND.inputs(self.book)
        low, high = min(ground.low, trail.ground), max(ground.high, trail.ground)
        return [
            Input("hours", AGE, "number", trail.hours, low=0, high=OLDEST, required=True),
            Input("ground", ground.label, "number", trail.ground, ground.help, low=low, high=high),
        ]

    def _written(self, state: State, name: str, context: Context) -> SheetChange:
        trail = Trail(
            name=name, hours=context.answers["hours"], ground=context.answers["ground"] or 0
        )
        if Trail.find(state, trail.id) == trail:
            raise Refusal("The sheet has it like that already.")
        return SheetChange(f"The trail of {name}", trail.says, trail.put_in(state))

    def _note(self, state: State) -> SheetOperation:
        def effect(context: Context) -> SheetChange:
            return self._written(state, context.answers["name"], context)

        inputs = [
            Input("name", "Whose trail?", required=True),
            *self._inputs(Trail(name="")),
        ]
        return Operation("note-trail", "Note a trail", effect, inputs, button="Note it")

    def _change(self, state: State, trail: Trail) -> SheetOperation:
        def effect(context: Context) -> SheetChange:
            return self._written(state, trail.name, context)

        key, title = f"trail-change:{trail.id}", f"The trail of {trail.name}"
        intro = "Days age it by themselves. Put in any hours that were lost or made up."
        return Operation(
            key, "Change", effect, self._inputs(trail), title=title, intro=intro, quote=trail.says
        )

    def procedure(self, actor: Actor, what: str) -> Procedure | None:
        kind, _, id_ = what.partition(":")
        trail = Trail.find(actor.state, id_) if kind == "trail" else None
        return Tracking(self.game, actor, trail) if trail or what == f"skill:{SKILL}" else None

    def pass_day(self, character: WorkingCharacter, today: Today) -> None:
        for trail in Trail.all_in(character.state):
            if trail.is_cold:
                continue
            older = trail.but(hours=min(OLDEST, trail.hours + HOURS_A_DAY))
            older = older.but(is_cold=self._chance(character.state, older).total < 1)
            character.state = older.put_in(character.state)
            told = "went cold" if older.is_cold else "grew a day older"
            character.note(f"trail:{trail.id}:{older.is_cold}", f"The trail of {trail.name} {told}")
