"""All that a writer says about a page, as one value that can be compared and merged."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from campaign.audience import Audience, Readership
from journal.models import Kind, Page, Version

SHARED = {Audience.CHOSEN, Audience.EVERYONE}
"""Those that may take in a player other than the author."""


@dataclass(frozen=True, slots=True)
class Content:
    title: str = ""
    kind: str = Kind.NOTE
    day: int | None = None
    text: str = ""
    dm_text: str = ""
    readership: Readership = field(default_factory=Readership)

    @classmethod
    def of(cls, row: Page | Version) -> Self:
        readership = Readership.of(row.visibility, row.readers.all())
        return cls(row.title, row.kind, row.day, row.text, row.dm_text, readership)

    @property
    def columns(self) -> dict[str, Any]:
        """What a page and a version store in their own rows."""
        plain = {name: getattr(self, name) for name in PARTS if name != "readership"}
        return plain | {"visibility": self.readership.audience}

    def differences(self, other: Self) -> list[str]:
        return [name for name in PARTS if getattr(self, name) != getattr(other, name)]


PARTS = [part.name for part in fields(Content)]
TEXTS = ("text", "dm_text")
