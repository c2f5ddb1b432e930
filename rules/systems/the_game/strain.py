"""The penalty for a failed Feat: a condition on the attribute that eases by 1 a week.

The day on which it ends is its clock, as each point lasts a week.
"""

from rules.catalogue.rulebook import Rulebook
from rules.character.conditions import effects_on
from rules.character.effects import amount_at
from rules.character.state import Condition, State
from rules.values import signed

WEEK = 7


def _id(attribute: str) -> str:
    return f"strain:{attribute}"


def strain_on(state: State, attribute: str) -> int:
    condition = state.conditions.get(_id(attribute))
    return -sum(amount_at(effect.amount, 1) for effect in condition.effects) if condition else 0


def _with(book: Rulebook, state: State, attribute: str, points: int, ends: int) -> State:
    name = book.stat_names[attribute]
    condition = Condition(
        name=f"Strained {name}",
        effects=effects_on(f"stat:{attribute}", -points),
        note=f"{signed(-points)} to {name}, from a failed Feat. It eases by 1 a week.",
        ends=ends,
    )
    return state.put("conditions", _id(attribute), condition)


def strained(book: Rulebook, state: State, attribute: str, points: int, today: int) -> State:
    """More strain adds to the old, and does not restart the week that is under way."""
    old = state.conditions.get(_id(attribute))
    start = today if old is None or old.ends is None else old.ends
    return _with(
        book, state, attribute, strain_on(state, attribute) + points, start + WEEK * points
    )


def eased(book: Rulebook, state: State, attribute: str, today: int) -> State:
    """The same state, unless a week is up."""
    condition = state.conditions.get(_id(attribute))
    if condition is None or condition.ends is None:
        return state
    weeks_left = -((today - condition.ends) // WEEK)
    if weeks_left >= strain_on(state, attribute):
        return state
    return _with(book, state, attribute, weeks_left, condition.ends)
