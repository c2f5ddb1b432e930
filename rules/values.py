"""Numbers that can explain themselves."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated

from pydantic import Field


def unsigned(number: int) -> str:
    """A number with a typographer's minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def percent(chance: float | Fraction) -> str:
    """A chance, never rounded to a certainty that it is not."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")


@dataclass(frozen=True, slots=True)
class Part:
    label: str
    amount: int
    note: str = ""
    """How the amount came about, where the label does not say."""
    house_rule: bool = False
    """Whether the amount rests on something that the game's text does not give."""
    rule: str = field(default="", compare=False)
    """Which house rule, as `Named.rule` names it."""
    source: Annotated[str, Field(exclude=True)] = field(default="", compare=False)
    """For an effect, what carries it: `trait:ID`, `skill:ID` or `condition:KEY`. Not stored."""

    def under(self, rule: str) -> "Part":
        """This part marked with a house rule, unless `rule` is empty."""
        return Part(self.label, self.amount, self.note, True, rule, self.source) if rule else self


@dataclass(frozen=True, slots=True)
class Value:
    """A total that is only ever the sum of its parts, so the two cannot disagree."""

    parts: tuple[Part, ...] = ()

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)

    @property
    def house_rule(self) -> bool:
        return any(part.house_rule for part in self.parts)

    @property
    def rule(self) -> str:
        """The first house rule that it rests on."""
        return next((part.rule for part in self.parts if part.rule), "")

    def under(self, rule: str) -> "Value":
        return Value(tuple(part.under(rule) for part in self.parts)) if rule else self

    def plus(self, *parts: Part) -> "Value":
        """This value with more parts. Those worth nothing are left out."""
        return Value((*self.parts, *(part for part in parts if part.amount)))

    def without(self, source: str) -> "Value":
        """This value without the effects of one trait, skill or condition."""
        return Value(tuple(part for part in self.parts if part.source != source))


def value(label: str, amount: int, note: str = "") -> Value:
    return Value((Part(label, amount, note),))
