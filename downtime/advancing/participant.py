"""What lives through the days. The clock knows only this protocol; a higher app registers it."""

from dataclasses import dataclass

from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class Sight:
    """Something that lies ahead."""

    day: int
    title: str
    note: str = ""
    url: str = ""


@dataclass(frozen=True, slots=True)
class Peril:
    """Something so grave that the days do not pass until the DM has accepted it."""

    who: int
    name: str
    warning: str
    url: str


class Perilous(Refusal):
    """Carries all the perils of an advance, if any of them has not been accepted."""

    def __init__(self, perils: list[Peril]) -> None:
        super().__init__(" ".join(peril.warning for peril in perils))
        self.perils = perils


@dataclass(frozen=True, slots=True)
class Prospect:
    sights: list[Sight]
    idle: list[str]
    """The names of those who have no plan."""
    perils: list[Peril]
