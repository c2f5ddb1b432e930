"""Numbers that can explain themselves."""

from dataclasses import dataclass


def unsigned(number: int) -> str:
    """A number with a typographer's minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@dataclass(frozen=True, slots=True)
class Part:
    label: str
    amount: int
    note: str = ""
    """How the amount came about, where the label does not say."""


@dataclass(frozen=True, slots=True)
class Value:
    """A total that is only ever the sum of its parts, so the two cannot disagree."""

    parts: tuple[Part, ...] = ()

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)

    def plus(self, *parts: Part) -> "Value":
        """This value with more parts. Those worth nothing are left out."""
        return Value((*self.parts, *(part for part in parts if part.amount)))


def value(label: str, amount: int, note: str = "") -> Value:
    return Value((Part(label, amount, note),))
