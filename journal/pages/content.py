"""A page's editable fields, as one value that can be compared and merged."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from campaign.audience import Audience, Readership
from journal.models import Kind, Page, Version
from journal.prose import comparing
from journal.prose.comparing import Overlap

SHARED = {Audience.CHOSEN, Audience.EVERYONE}
"""The audiences that can include a player other than the author."""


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


@dataclass(frozen=True, slots=True)
class MergeResult:
    content: Content
    """The merged page. On a conflict, a text has both passages, and other fields have `mine`."""
    overlaps: dict[str, list[Overlap]] = field(default_factory=dict)
    disputed: list[str] = field(default_factory=list)
    """The parts, other than texts, that the writer should look at again."""

    @property
    def is_clean(self) -> bool:
        return not (self.overlaps or self.disputed)


def merge(base: Content, theirs: Content, mine: Content) -> MergeResult:
    parts: dict[str, Any] = {}
    overlaps, disputed = {}, []
    for name in PARTS:
        was, their, my = (getattr(content, name) for content in (base, theirs, mine))
        if name in TEXTS:
            parts[name], found = comparing.merge(was, their, my)
            if found:
                overlaps[name] = found
        else:
            parts[name] = their if my == was else my
            if len({was, their, my}) == 3:
                disputed.append(name)
    merged = Content(**parts)
    # If someone else has widened the audience meanwhile, the writer must confirm it.
    if merged.readership.is_wider(mine.readership) and "readership" not in disputed:
        disputed.append("readership")
    return MergeResult(merged, overlaps, disputed)
