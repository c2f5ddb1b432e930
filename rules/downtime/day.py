"""One day, as the rules see it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Day:
    """What the rules may know of a date. They know nothing of calendars."""

    number: int
    name: str
    """Without its year: "March 12", "Midwinter"."""
    starts_year: bool = False
    starts_season: bool = False
    tag: str = ""
    """What a day with rules of its own is known by, whatever it is called."""
    anniversaries: frozenset[str] = frozenset()
    """In lower case, the names of the days that it stands in for, in a year without them."""

    def is_birthday(self, birthday: str) -> bool:
        name = birthday.casefold()
        return bool(name) and (name == self.name.casefold() or name in self.anniversaries)
