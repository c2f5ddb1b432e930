"""Finding things by the names that people type."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from rules.errors import Refusal

T = TypeVar("T")


def plain(name: str) -> str:
    """A name without its letter case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", name.replace("&", "and")).casefold()
    return re.sub(r"[\W_]", "", letters)


def either(names: Iterable[str], conjunction: str = "or") -> str:
    *most, last = names
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def split_subject(text: str) -> tuple[str, str]:
    """Part "Musician (Lute)" or "Musician: Lute" into a name and what it is for."""
    if found := re.fullmatch(r"([^(:]+)\((.+)\)|([^(:]+):(.+)", text.strip()):
        name, subject = (" ".join(group.split()) for group in found.groups() if group)
        return name, subject
    return text, ""


class Index(Generic[T]):
    """Things by any of their names."""

    def __init__(self, noun: str) -> None:
        self.noun = noun
        self._things: dict[str, dict[str, T]] = defaultdict(dict)

    def add(self, thing: T, name: str, aliases: Iterable[str] = ()) -> None:
        for spelling in (name, *aliases):
            self._things[plain(spelling)].setdefault(name, thing)

    def __contains__(self, name: str) -> bool:
        return plain(name) in self._things

    def find(self, name: str) -> T:
        found = self._things.get(plain(name), {})
        if len(found) > 1:
            raise Refusal(f"“{name}” could be {either(found)}. Say which.")
        if not found:
            nearest = self.nearest(name)
            hint = f" Did you mean {either(nearest)}?" if nearest else ""
            raise Refusal(f"There is no {self.noun} called “{name[:60]}”.{hint}")
        return next(iter(found.values()))

    def nearest(self, name: str, count: int = 3) -> list[str]:
        typed = plain(name)[:60]
        spellings = [known for known in self._things if typed and known.startswith(typed)]
        spellings += difflib.get_close_matches(typed, self._things, count, cutoff=0.65)
        names = (name for spelling in spellings for name in self._things[spelling])
        return list(dict.fromkeys(names))[:count]
