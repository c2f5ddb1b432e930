"""What passing days do to a party, in terms that suit any game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, Protocol

from pydantic import Field

from rules.character.state import State
from rules.checks.rolls import Answer, Question
from rules.downtime.schooling import Schooling
from rules.expressions.dice import Dice
from rules.records import Changeable
from rules.values import Value, counted

Place = Literal["town", "road"]
PLACES: dict[Place, str] = {"town": "In town", "road": "On the road"}


class Trainer(Changeable):
    """Another character, whose hours it takes; or someone with only a level and a fee."""

    character: int | None = None
    name: str = ""
    level: int = 0
    fee: int = 0
    """For each day of lessons, in hundredths."""
    teaching: int = 0
    """Their rating in `Schooling.teaching_skill`."""
    agreed: int | None = Field(None, ge=0)
    """The most hours a day that the character's player gives. None if nobody has set a limit."""
    is_asked: bool = False
    """Whether a request for more than that waits for their answer."""

    def gives(self, hours: int) -> int:
        return hours if self.agreed is None else min(hours, self.agreed)

    def withholds(self, hours: int, title: str) -> str:
        """Why a lesson gets fewer than these hours, if it does. `title` is the game's word."""
        if (given := self.gives(hours)) == hours:
            return ""
        if given:
            so_far = " so far" if self.is_asked else ""
            return f"The {title} has agreed to {counted(given, 'hour')} a day{so_far}."
        return f"The {title} has not agreed yet." if self.is_asked else f"The {title} has declined."


class Lesson(Changeable):
    skill: str
    """Its key in the catalogue."""
    subject: str = ""
    hours: int
    target: int | None = None
    """The level at which its hours pass to the next lesson."""
    trainer: Trainer | None = None


class Plan(Changeable):
    """A character's ordinary day. Lessons are in order of priority."""

    town: tuple[Lesson, ...] = ()
    road: tuple[Lesson, ...] = ()
    habits: dict[str, Answer] = {}
    """The answers to `Downtime.habits`, where they are not the default."""

    def at(self, place: Place) -> tuple[Lesson, ...]:
        return self.town if place == "town" else self.road


@dataclass(frozen=True, slots=True)
class Traveller:
    id: int
    name: str
    state: State
    plan: Plan
    birthday: str = ""
    """As `Day.name` would give it; empty if it is not known."""
    is_npc: bool = False
    """An NPC is on the road with the party only if it has lessons there."""
    sheet_is_open: bool = False
    """Whether every player may read it. If not, no other diary may give its numbers away."""


@dataclass(frozen=True, slots=True)
class Day:
    """What the rules may know of a date. They know nothing of calendars."""

    number: int
    name: str
    """Without its year: "Winter 12", "Day of Death"."""
    starts_year: bool = False
    starts_season: bool = False
    tag: str = ""
    """What a day with rules of its own is known by, whatever it is called: "death"."""
    anniversaries: frozenset[str] = frozenset()
    """In lower case, the names of the days that it stands in for, in a year without them."""

    def is_birthday(self, birthday: str) -> bool:
        name = birthday.casefold()
        return bool(name) and (name == self.name.casefold() or name in self.anniversaries)


@dataclass(frozen=True, slots=True)
class Happening:
    """Something worth a line of a report."""

    day: int
    kind: str
    """Happenings of one kind are told together, as a count."""
    text: str
    skill: str = ""
    level: int | None = None
    """With `skill`, for a level gained or lost."""


@dataclass(slots=True)
class Diary:
    """One character's side of an advance."""

    state: State
    earned: dict[str, int] = field(default_factory=dict)
    """Points gained, less those lost, by the name of the skill."""
    accounts: dict[str, int] = field(default_factory=dict)
    """Money in hundredths, by what it was for."""
    happenings: list[Happening] = field(default_factory=list)
    dice: list[tuple[int, str]] = field(default_factory=list)
    """Every roll, by day, in words."""


@dataclass(frozen=True, slots=True)
class Stop:
    """Something that the DM must decide before more days pass."""

    traveller: int
    reason: str


@dataclass(frozen=True, slots=True)
class Passage:
    days: int
    """How many passed: at least one, and fewer than were asked only if there are `stops`."""
    diaries: dict[int, Diary]
    stops: list[Stop]
    miles: int = 0


@dataclass(frozen=True, slots=True)
class Outlook:
    """What one lesson of a plan can be expected to bring."""

    lesson: Lesson
    name: str
    hours: int
    """What it gets today, which priority and other lessons' targets may change."""
    target: Value
    """The number to roll, in its parts."""
    chance: Fraction
    next_level: int
    days_to_next: int | None
    """Expected; None if this plan never gets there."""
    days_to_target: int | None = None
    warning: str = ""
    progress: str = ""
    """How far it is from its next roll, in a game that does not roll every day."""


@dataclass(frozen=True, slots=True)
class Forecast:
    free_hours: Value
    outlooks: list[Outlook]
    notes: list[str]


@dataclass(frozen=True, slots=True)
class Foresight:
    """Something that an advance is going to do to one character."""

    traveller: int
    day: int
    text: str
    """A sentence that names them."""
    is_peril: bool = False
    """Whether it is so grave that the days do not pass until the DM has accepted it."""


class Downtime(Protocol):
    @property
    def has_places(self) -> bool:
        """Whether it matters if the days are spent in town or on the road."""

    has_lessons: bool
    """Whether skills can be learned by spending days on them."""
    schooling: Schooling

    def habits(self, state: State) -> list[Question]:
        """Standing choices that the days need: upkeep, wages, what to do about a vice."""

    def check_lesson(self, state: State, lesson: Lesson) -> None:
        """Raise a `Refusal`, naming the lesson's field, if it can never be carried out."""

    def forecast(self, party: Sequence[Traveller], who: int, place: Place) -> Forecast: ...

    def omens(self, day: Day) -> list[str]:
        """What the rules do differently on a day."""

    def foresee(self, party: Sequence[Traveller], days: Sequence[Day]) -> list[Foresight]:
        """What the DM should know before these days pass."""

    def pass_days(
        self, party: Sequence[Traveller], days: Sequence[Day], place: Place, dice: Dice
    ) -> Passage:
        """Live through each of `days` in turn. The first is the day after today."""
