"""Animal Training: a test says how many days a trick takes, and the days then teach it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import ClassVar

from rules.catalogue.rulebook import Rulebook
from rules.character.figures import Figures
from rules.character.memos import SheetRecord
from rules.character.state import State
from rules.checks.core import GameCore
from rules.checks.procedure import Procedure
from rules.checks.rolls import Actor, Attempt, Button
from rules.downtime.character import WorkingCharacter
from rules.downtime.day import Day
from rules.downtime.forecast import Notice
from rules.downtime.loop import Today
from rules.downtime.plans import PartyMember
from rules.errors import Refusal
from rules.game import Chapter
from rules.names import plain
from rules.operations.inputs import Answers, Input
from rules.operations.operation import Operation, SheetChange, SheetOperation
from rules.sheet.panels import Panel, PanelLine
from rules.systems.percentile.rolling.aided import Aided
from rules.systems.percentile.rolling.check import Ending, PercentileCheck, SideTests
from rules.systems.percentile.rolling.contests import Hindered
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.percentile.rolling.roller import Roller, d100
from rules.systems.percentile.rolling.terms import Factor, ForTheResult
from rules.values import Part, counted, value

SKILL = "animal_training"
MOST_TRICKS = 100


class Animal(SheetRecord):
    kind: ClassVar[str] = "animal"

    intelligence: int = 0
    """The animal's Intelligence, as a modifier to the test."""
    willpower: int = 0
    """0 for an animal that is friendly."""
    known: str = ""
    """The tricks that it knows, one on each line."""
    learning: str = ""
    ready: int = 0
    """The day on which it will know the trick in `learning`."""

    @property
    def dates(self) -> tuple[str, ...]:
        return ("ready",) if self.learning else ()

    @property
    def tricks(self) -> list[str]:
        return self.known.splitlines()

    @property
    def says(self) -> str:
        knows = f"knows {counted(len(self.tricks), 'trick')}"
        return f"learning {self.learning}" if self.learning else knows


def days_for_a_trick(book: Rulebook, margin: int) -> int:
    return ceil(book.number("trick_days") / max(margin, book.number("trick_least_margin"), 1))


class Training(SkillTest):
    """The test to train an animal that is on the sheet, or one named in the form."""

    opposed = False

    def __init__(self, game: GameCore, actor: Actor, animal: Animal | None) -> None:
        super().__init__(game, actor, f"skill:{SKILL}")
        self.animal = animal
        self.summary = f"The trick takes {self.book.number('trick_days')} days ÷ the margin."
        self.title = f"{self.rolled.name}: {self.animal.name}" if self.animal else self.rolled.name

    def asks(self, *, opposed: bool) -> Sequence[Factor]:
        usual = self.animal or Animal(name="")
        name = Input("animal", "Animal", help="Name it, and the sheet counts the days.")
        resists = "Its margin comes off your chance."
        inputs = [
            *([] if self.animal else [name]),
            Input("trick", "Trick"),
            Input("intelligence", "Its Intelligence modifier", "number", usual.intelligence),
            Input(
                "willpower",
                "Its Willpower, if unfriendly",
                "number",
                usual.willpower,
                resists,
                low=0,
            ),
        ]
        return [*map(ForTheResult, inputs)]

    def _pupil(self, answers: Answers) -> Animal | None:
        """The animal as it would be after a successful test, with `ready` not yet set."""
        if not (self.animal or (name := answers["animal"])):
            return None
        animal = self.animal or Animal.find(self.actor.state, plain(name)) or Animal(name=name)
        trick = " ".join(answers["trick"].split()) or f"Trick {len(animal.tricks) + 1}"
        if not animal.id:
            raise Refusal("A name needs a letter or a digit.", field="animal")
        if animal.learning:
            raise Refusal(f"{animal.name} is still learning “{animal.learning}”.")
        if trick.casefold() in map(str.casefold, animal.tricks):
            raise Refusal(f"{animal.name} knows that already.", field="trick")
        if len(animal.tricks) >= MOST_TRICKS:
            raise Refusal(f"A sheet lists at most {MOST_TRICKS} tricks for one animal.")
        numbers = {key: answers[key] for key in ("intelligence", "willpower")}
        return animal.but(learning=trick, **numbers)

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        if pupil := self._pupil(answers):
            pupil.put_in(self.actor.state)  # A full sheet refuses now, before any die falls.
        return [Part("The animal’s Intelligence", answers["intelligence"])]

    def check(self, attempt: Attempt, opponent: Actor | None) -> PercentileCheck:
        check = super().check(attempt, opponent)
        if not (willpower := check.answers["willpower"]):
            return check
        who = pupil.name if (pupil := self._pupil(check.answers)) else "the animal"
        resisting = d100(self.game, who, "Willpower", value("Willpower", willpower), "opponent")
        return replace(check, answer=SideTests(Aided(resisting)), contest=Hindered())

    def conclude(self, end: Ending) -> None:
        end.headline = end.own.verdict
        if not end.won:
            end.say("The animal learns nothing.")
            return
        days = days_for_a_trick(self.book, end.margin)
        if pupil := self._pupil(end.answers):
            end.actor.state = pupil.but(ready=self.actor.today + days).put_in(end.actor.state)
            end.say(f"{pupil.name} will know “{pupil.learning}” in {counted(days, 'day')}.")
        else:
            end.say(f"The trick takes {counted(days, 'day')} to teach.")


def _give_up(state: State, animal: Animal) -> SheetOperation:
    stopped = animal.but(learning="", ready=0).put_in(state)
    note = SheetChange(f"Stopped teaching {animal.name}", animal.learning, stopped)
    title, intro = f"Stop teaching {animal.name}?", "The days that were spent on it are lost."
    return Operation(
        f"animal-stop:{animal.id}", "Stop", lambda _: note, title=title, intro=intro, button="Stop"
    )


def _part_with(state: State, animal: Animal) -> SheetOperation:
    note = SheetChange(f"Parted with {animal.name}", "", animal.taken_from(state))
    title, intro = f"Part with {animal.name}?", "It leaves the sheet, with its tricks."
    return Operation(
        f"animal-part:{animal.id}",
        "Remove",
        lambda _: note,
        title=title,
        intro=intro,
        button="Remove",
    )


class Animals(Chapter):
    def panels(self, figures: Figures) -> Iterator[Panel]:
        lines = [self._line(figures.state, animal) for animal in Animal.all_in(figures.state)]
        if lines or figures.level_in(SKILL):
            empty = "None yet. A trick is learned as the days pass."
            train = Button("trick:new", "Train an animal")
            yield Panel("animals", "Animals", lines, empty, rolls=[train])

    def _line(self, state: State, animal: Animal) -> PanelLine:
        knows = f"Knows: {', '.join(animal.tricks)}." if animal.tricks else "No tricks yet."
        part = _part_with(state, animal)
        if animal.learning:
            note, operations = (
                f"{knows} Learns “{animal.learning}” by",
                [_give_up(state, animal), part],
            )
            return PanelLine(animal.name, note=note, day=animal.ready, operations=operations)
        teach = Button(f"animal:{animal.id}", "New trick")
        return PanelLine(animal.name, note=knows, rolls=[teach], operations=[part])

    def procedure(self, actor: Actor, what: str) -> Procedure | None:
        kind, _, id_ = what.partition(":")
        animal = Animal.find(actor.state, id_) if kind == "animal" else None
        is_ours = animal or what in (f"skill:{SKILL}", "trick:new")
        return Training(self.game, actor, animal) if is_ours else None

    def preview(self, who: PartyMember, days: Sequence[Day]) -> Iterator[Notice]:
        for animal in Animal.all_in(who.state):
            if animal.learning and animal.ready <= days[-1].number:
                text = f"{animal.name} learns “{animal.learning}” from {who.name}."
                yield Notice(who.id, max(animal.ready, days[0].number), text)

    def pass_day(self, character: WorkingCharacter, today: Today) -> None:
        for animal in Animal.all_in(character.state):
            if animal.learning and animal.ready <= character.day:
                known = "\n".join([*animal.tricks, animal.learning])
                character.state = animal.but(known=known, learning="", ready=0).put_in(
                    character.state
                )
                character.note(f"trick:{animal.id}", f"{animal.name} learned “{animal.learning}”")
