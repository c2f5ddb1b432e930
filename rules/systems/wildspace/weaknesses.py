"""What Style Analysis has found out about someone, and for how long it is worth a bonus."""

from typing import Self

from rules.catalogue.rulebook import Rulebook
from rules.character.memos import SheetRecord
from rules.character.state import State
from rules.values import Part, Value


class Studied(SheetRecord):
    kind = "style"
    watched: int
    """The day of the latest try."""
    passing_ends: int | None = None
    """The first day without the passing bonus."""
    lasting_ends: int | None = None

    @property
    def dates(self) -> tuple[str, ...]:
        return ("watched", "passing_ends", "lasting_ends")

    @property
    def has_weakness(self) -> bool:
        return self.passing_ends is not None or self.lasting_ends is not None

    @property
    def says(self) -> str:
        ends = {"a passing": self.passing_ends, "a lasting": self.lasting_ends}
        known = " and ".join(kind for kind, day in ends.items() if day is not None)
        return f"{known or 'no'} weakness known"

    def on(self, today: int) -> Self:
        """Without whatever has worn off by this day."""
        ends = {"passing_ends": self.passing_ends, "lasting_ends": self.lasting_ends}
        return self.but(
            **{key: None for key, day in ends.items() if day is not None and day <= today}
        )

    def lasting(self, book: Rulebook) -> list[Part]:
        """The lasting bonus, if any. It applies to hitting, damage and initiative."""
        return [] if self.lasting_ends is None else [book.row_part("style_bonuses", "lasting")]

    def to_hit(self, book: Rulebook) -> Value:
        parts = self.lasting(book)
        if self.passing_ends is not None:
            parts.append(book.row_part("style_bonuses", "passing"))
        if parts and not book.is_on("style_bonuses_stack"):
            parts = [max(parts, key=lambda part: part.amount)]
        return Value(tuple(parts))


def weaknesses(state: State, today: int) -> dict[str, Studied]:
    """Those against whom a character has a bonus, by id."""
    current = (studied.on(today) for studied in Studied.all_in(state))
    return {studied.id: studied for studied in current if studied.has_weakness}
