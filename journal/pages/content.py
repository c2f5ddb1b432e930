"""All that a writer says about a page, as one value that can be compared and merged."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Self

from campaign.models import User
from journal.models import Kind, Page, Version, Visibility

WIDENING: list[str] = [Visibility.AUTHOR, Visibility.DM, Visibility.CHOSEN, Visibility.EVERYONE]
SHARED = {Visibility.CHOSEN, Visibility.EVERYONE}
"""Those that may take in a player other than the author."""


@dataclass(frozen=True, slots=True)
class Audience:
    visibility: str = Visibility.EVERYONE
    readers: frozenset[int] = frozenset()
    """The ids of the chosen users."""

    @classmethod
    def chosen(cls, visibility: str, users: Iterable[User]) -> Self:
        """Ticked names count only on a page that is for chosen members."""
        counted = users if visibility == Visibility.CHOSEN else ()
        return cls(visibility, frozenset(user.pk for user in counted))

    def is_wider(self, other: Self) -> bool:
        """Whether it takes in anyone whom the other leaves out."""
        if self.visibility == other.visibility:
            return not self.readers <= other.readers
        return WIDENING.index(self.visibility) > WIDENING.index(other.visibility)


@dataclass(frozen=True, slots=True)
class Content:
    title: str = ""
    kind: str = Kind.NOTE
    day: int | None = None
    text: str = ""
    dm_text: str = ""
    audience: Audience = Audience()

    @classmethod
    def of(cls, row: Page | Version) -> Self:
        audience = Audience.chosen(row.visibility, row.readers.all())
        return cls(row.title, row.kind, row.day, row.text, row.dm_text, audience)

    @property
    def columns(self) -> dict[str, Any]:
        """What a page and a version store in their own rows."""
        plain = {name: getattr(self, name) for name in PARTS if name != "audience"}
        return plain | {"visibility": self.audience.visibility}

    def differences(self, other: Self) -> list[str]:
        return [name for name in PARTS if getattr(self, name) != getattr(other, name)]


PARTS = [field.name for field in fields(Content)]
TEXTS = ("text", "dm_text")
