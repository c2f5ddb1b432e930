"""The ways in which a sheet breaks its game's rules."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Fault:
    key: str
    """Which rule is broken, and by what. It stays the same when the numbers in the text change."""
    text: str
    excess: int = 0
    """For a limit, by how much it is exceeded."""


def new_or_worse(faults: Iterable[Fault], earlier: Iterable[Fault]) -> list[Fault]:
    known = {fault.key: fault.excess for fault in earlier}
    return [each for each in faults if each.key not in known or each.excess > known[each.key]]
