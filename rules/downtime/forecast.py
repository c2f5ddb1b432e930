"""What plans and days can be expected to bring."""

from dataclasses import dataclass
from fractions import Fraction

from rules.downtime.plans import Lesson
from rules.values import Value


@dataclass(frozen=True, slots=True)
class LessonForecast:
    """What one lesson of a plan can be expected to bring."""

    lesson: Lesson
    name: str
    hours: int
    """The hours that it gets today, which priority and other lessons' targets may change."""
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
    lessons: list[LessonForecast]
    notes: list[str]


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that an advance is going to do to one character."""

    character: int
    day: int
    text: str
    """A sentence that names them."""
    is_peril: bool = False
    """Whether it is so grave that the days do not pass until the DM has accepted it."""
