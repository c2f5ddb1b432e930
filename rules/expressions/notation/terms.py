"""An expression once it is read, and what rolling it gives."""

import operator
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from rules.errors import Refusal
from rules.expressions import physical
from rules.expressions.dice import Dice, Side
from rules.expressions.notation.source import Span
from rules.records import Record
from rules.values import unsigned

MAX_DICE = 1_000
MAX_TOTAL = 1_000_000_000_000
OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.floordiv}


class Face(Record):
    sides: int
    face: int
    kept: bool = True
    exploded: bool = False
    """It showed its highest face, and so the next die was rolled."""

    def __str__(self) -> str:
        shown = f"{self.face}{'!' if self.exploded else ''}"
        return shown if self.kept else f"({shown})"


class Piece(Record):
    """A sign, a bracket, a number, some dice or a name, as the working shows it."""

    text: str
    dice: tuple[Face, ...] = ()
    what: str = ""
    """For a name, `stat:KEY` or `skill:ID`."""
    value: int | None = None
    """For a name, what it stood for."""

    def __str__(self) -> str:
        if self.dice:
            return f"{self.text} [{', '.join(map(str, self.dice))}]"
        return self.text if self.value is None else f"{self.text} [{unsigned(self.value)}]"


class Result(Record):
    total: int
    pieces: tuple[Piece, ...]
    label: str = ""

    @property
    def dice(self) -> list[Face]:
        """In the order in which they were rolled."""
        return [die for piece in self.pieces for die in piece.dice]

    @property
    def named(self) -> list[str]:
        return [piece.what for piece in self.pieces if piece.what]

    @property
    def notation(self) -> str:
        """The expression in its tidiest form, without its label."""
        return self._joined([piece.text for piece in self.pieces])

    @property
    def working(self) -> str:
        return self._joined([str(piece) for piece in self.pieces])

    def _joined(self, words: list[str]) -> str:
        line, wants_term = "", True
        for piece, word in zip(self.pieces, words, strict=True):
            between_terms = piece.text in OPERATIONS and not wants_term
            line += f" {word} " if between_terms else word
            wants_term = piece.text in (*OPERATIONS, "(")
        return line


@dataclass(slots=True)
class RollLog:
    """The dice to roll with, and the pieces of the working so far."""

    dice: Dice
    pieces: list[Piece] = field(default_factory=list)
    thrown: int = 0

    def write(self, text: str) -> None:
        self.pieces.append(Piece(text=text))


class Term(Protocol):
    def roll(self, log: RollLog) -> int: ...


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def roll(self, log: RollLog) -> int:
        log.write(str(self.value))
        return self.value


@dataclass(frozen=True, slots=True)
class Name:
    name: str
    what: str
    value: int

    def roll(self, log: RollLog) -> int:
        log.pieces.append(Piece(text=self.name, what=self.what, value=self.value))
        return self.value


@dataclass(frozen=True, slots=True)
class Selection:
    keeps: bool
    highest: bool
    count: int

    def __str__(self) -> str:
        return f"{'k' if self.keeps else 'd'}{'h' if self.highest else 'l'}{self.count}"

    def kept(self, faces: Sequence[int]) -> list[bool]:
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.highest)
        chosen = set(ranked[: self.count])
        return [(place in chosen) == self.keeps for place in range(len(faces))]


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one size. Those that explosions add are kept or dropped like the rest."""

    span: Span
    count: int
    sides: int
    explodes: bool = False
    selection: Selection | None = None

    def __str__(self) -> str:
        count = self.count if self.count > 1 else ""
        return f"{count}d{self.sides}{'!' if self.explodes else ''}{self.selection or ''}"

    def roll(self, log: RollLog) -> int:
        faces: list[int] = []
        left = self.count
        while left:
            log.thrown += 1
            if log.thrown > MAX_DICE:
                raise self.span.misread(f"With explosions that came to over {MAX_DICE:,} dice.")
            faces.append(log.dice.roll(self.sides))
            left -= not self._explodes_on(faces[-1])
        kept = self.selection.kept(faces) if self.selection else [True] * len(faces)
        dice = tuple(
            Face(sides=self.sides, face=face, kept=counts, exploded=self._explodes_on(face))
            for face, counts in zip(faces, kept, strict=True)
        )
        log.pieces.append(Piece(text=str(self), dice=dice))
        return sum(die.face for die in dice if die.kept)

    def _explodes_on(self, face: int) -> bool:
        return self.explodes and face == self.sides


@dataclass(frozen=True, slots=True)
class Negative:
    term: Term

    def roll(self, log: RollLog) -> int:
        log.write("−")
        return -self.term.roll(log)


@dataclass(frozen=True, slots=True)
class Bracketed:
    term: Term

    def roll(self, log: RollLog) -> int:
        log.write("(")
        value = self.term.roll(log)
        log.write(")")
        return value


@dataclass(frozen=True, slots=True)
class Arithmetic:
    left: Term
    sign: str
    right: Term
    span: Span
    """The span of the sign and the right operand, for error messages."""

    def roll(self, log: RollLog) -> int:
        left = self.left.roll(log)
        log.write(self.sign)
        right = self.right.roll(log)
        if self.sign == "÷" and right == 0:
            raise self.span.misread("That divides by zero.")
        value: int = OPERATIONS[self.sign](left, right)
        if abs(value) > MAX_TOTAL:
            raise self.span.misread(f"That takes the total past {MAX_TOTAL:,}.")
        return value


class _ByHand:
    def __init__(self, faces: Sequence[int]) -> None:
        self.left = deque(faces)

    def roll(self, sides: int, side: Side = "actor") -> int:
        if not self.left:
            raise Refusal(f"The roll takes more dice: the next is a d{sides}.", field="faces")
        return physical.checked([self.left.popleft()], [sides])[0]


@dataclass(frozen=True, slots=True)
class Expression:
    term: Term
    label: str = ""

    def roll(self, dice: Dice) -> Result:
        log = RollLog(dice)
        total = self.term.roll(log)
        return Result(total=total, pieces=tuple(log.pieces), label=self.label)

    def showing(self, faces: Sequence[int]) -> Result:
        """The result of dice that were rolled by hand: all of them, and no others."""
        typed = _ByHand(faces)
        result = self.roll(typed)
        if typed.left:
            spare = f"{len(result.dice)}, not {len(faces)}"
            raise Refusal(f"The roll takes fewer dice: {spare}.", field="faces")
        return result
