"""A game's own records on a sheet, as typed objects."""

import sys
from collections.abc import Iterator
from typing import ClassVar, Self

from rules.character.state import Memo, State
from rules.errors import Refusal
from rules.names import plain
from rules.records import Changeable

MOST_OF_A_KIND = 100


class SheetRecord(Changeable):
    """Subclass it with fields that are switches, whole numbers or text."""

    kind: ClassVar[str]
    name: str

    @property
    def id(self) -> str:
        """Unique within its kind. It comes from the name, unless a subclass overrides it."""
        return plain(self.name)

    @property
    def says(self) -> str:
        """Its current value in words, for the character's history."""
        return ""

    @property
    def dates(self) -> tuple[str, ...]:
        """The fields that hold day numbers, which shift when the character changes campaign."""
        return ()

    @classmethod
    def all_in(cls, state: State) -> list[Self]:
        """Every record of this kind on a sheet, sorted by name."""
        own = (memo for id_, memo in state.memos.items() if id_.startswith(f"{cls.kind}:"))
        return sorted(map(cls._read, own), key=lambda kept: (kept.name.casefold(), kept.id))

    @classmethod
    def find(cls, state: State, id_: str) -> Self | None:
        memo = state.memos.get(f"{cls.kind}:{id_}")
        return cls._read(memo) if memo else None

    @classmethod
    def _read(cls, memo: Memo) -> Self:
        return cls.model_validate({"name": memo.name, **memo.facts})

    def put_in(self, state: State) -> State:
        key = f"{self.kind}:{self.id}"
        if not self.id:
            raise Refusal("A name needs a letter or a digit.", field="name")
        if key not in state.memos and len(self.all_in(state)) >= MOST_OF_A_KIND:
            raise Refusal(f"A sheet can hold at most {MOST_OF_A_KIND} of these.")
        facts = self.model_dump(exclude={"name"}, exclude_defaults=True)
        return state.put("memos", key, Memo(name=self.name, says=self.says, facts=facts))

    def taken_from(self, state: State) -> State:
        return state.put("memos", f"{self.kind}:{self.id}", None)


class SingleRecord(SheetRecord):
    """A kind of which a sheet has at most one."""

    @property
    def id(self) -> str:
        return "own"

    @classmethod
    def of(cls, state: State) -> Self | None:
        return cls.find(state, "own")


def _descendants(kind: type[SheetRecord]) -> Iterator[type[SheetRecord]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


def record_classes(game: type) -> dict[str, type[SheetRecord]]:
    """The record classes defined in a game's package, or in a parent game's, by `kind`."""
    # Only concrete games set `data`. The package of `Game` itself would match every game.
    games = (each for each in game.__mro__ if "data" in vars(each))
    packages = tuple(f"{sys.modules[each.__module__].__package__}." for each in games)
    own = (kept for kept in _descendants(SheetRecord) if f"{kept.__module__}.".startswith(packages))
    return dict(sorted((kept.kind, kept) for kept in own if "kind" in vars(kept)))
