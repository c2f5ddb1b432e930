"""Shares of a character's income that are owed to someone else."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Levy:
    key: str
    name: str
    income: str
    """The kind of income that it falls on. Only the player knows whether a sum is of that kind."""
    percent: int
    payee: str

    def on(self, amount: int) -> int:
        """What is owed on an amount, rounded down to a hundredth."""
        return amount * self.percent // 100
