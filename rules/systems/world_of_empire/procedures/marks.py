"""The conditions and counters that both a sheet's buttons and the passing days use."""

from rules.catalogue.held import HeldTrait
from rules.character.effects import amount_at
from rules.character.state import Condition
from rules.names import plain

LAZY_DAY = "lazy_day"
HEAT_PAIN = "heat_pain"
FOR_GOOD = "for good"


def mark(kind: str, held: HeldTrait) -> str:
    """The key of a condition or counter that an attribute has for each of its subjects."""
    return f"{kind}_{plain(held.subject)}".rstrip("_")


def is_brief(condition: Condition) -> bool:
    """Whether its length is counted in rounds, minutes or hours."""
    return condition.lasts not in ("", FOR_GOOD) and condition.heals_in is None


def hurts(key: str, condition: Condition) -> bool:
    return condition.heals_in is not None or key == HEAT_PAIN or key.startswith("withdrawal")


def size_of(condition: Condition | None) -> int:
    """The general minus that a condition gives in every situation."""
    effects = condition.effects if condition else ()
    return -sum(amount_at(e.amount, 1) for e in effects if "roll:*" in e.targets and not e.when)
