"""Putting a writer's changes together with those saved while they were writing."""

from dataclasses import dataclass, field
from typing import Any

from journal.pages.content import PARTS, TEXTS, Content
from journal.prose import comparing
from journal.prose.comparing import Overlap


@dataclass(frozen=True, slots=True)
class Merger:
    content: Content
    """Where the two disagree it has both passages of a text, and the writer's other choices."""
    overlaps: dict[str, list[Overlap]] = field(default_factory=dict)
    disputed: list[str] = field(default_factory=list)
    """The parts, other than texts, that the writer should look at again."""

    @property
    def is_clean(self) -> bool:
        return not (self.overlaps or self.disputed)


def merge(base: Content, theirs: Content, mine: Content) -> Merger:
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
    # What was written for a few must not reach more readers than its writer knows of.
    if merged.readership.is_wider(mine.readership) and "readership" not in disputed:
        disputed.append("readership")
    return Merger(merged, overlaps, disputed)
