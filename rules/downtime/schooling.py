"""What a game's lessons are like, for the planner to ask and to say only that."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Schooling:
    teacher: str = "teacher"
    """What the game calls whoever gives a lesson."""
    needs_teacher: bool = False
    teaching_skill: str = ""
    """The skill of teaching, in a game where someone hired needs a rating in it."""
    period: str = "a day"
    """How often a lesson is rolled for."""
    chance_of: str = "learning something on a day"
    promise: str = "the skills listed here are studied"
    """What happens on each day that passes."""
    caveat: str = ""
    """What the expected dates leave out."""
