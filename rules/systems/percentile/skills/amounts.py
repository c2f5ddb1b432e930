"""The amounts that margins come to, in words."""

from fractions import Fraction

MOST = 1_000_000
"""The limit on any amount that a roll asks for: a price, a quantity, damage."""


def changed_by(amount: int, percent: int) -> int:
    """An amount changed by a percentage, rounded down."""
    return amount * (100 + percent) // 100


def decimal(amount: Fraction) -> str:
    return f"{float(amount):,.2f}".rstrip("0").removesuffix(".")


def length(inches: int) -> str:
    feet, rest = divmod(inches, 12)
    return " ".join(([f"{feet} ft"] if feet or not rest else []) + ([f"{rest} in"] if rest else []))
