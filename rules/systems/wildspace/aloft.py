"""Where a climber is, whether they have their balance, and their chance of keeping it."""

from collections.abc import Collection

from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.character.conditions import ALL_ROLLS, BINDING
from rules.character.figures import Figures
from rules.character.state import Condition, State
from rules.values import Part, Value, signed

PLACES = {"rigging": "In the rigging", "elsewhere": "On anything else"}
OFF_BALANCE = "off_balance"
"""The key of the off-balance row in the chart of modifiers."""
CLIMBING, UNBALANCED = f"{BINDING}climbing:", f"{BINDING}off-balance"
"""Condition ids. `CLIMBING` is a prefix, which is followed by the place."""


def place_of(state: State) -> str:
    """Where a character is climbing, or "" if they are not."""
    return next((place for place in PLACES if CLIMBING + place in state.conditions), "")


def is_off_balance(state: State) -> bool:
    return UNBALANCED in state.conditions


def modifier(book: Rulebook, row: str) -> str:
    return signed(book.charts["climbing_combat"].row(row).number)


def steadied(state: State) -> State:
    return state.put("conditions", UNBALANCED, None)


def grounded(state: State) -> State:
    for place in PLACES:
        state = state.put("conditions", CLIMBING + place, None)
    return steadied(state)


def climbing(book: Rulebook, state: State, place: str, today: int) -> State:
    condition = Condition(
        name="In the rigging" if place == "rigging" else "Climbing",
        note=f"{modifier(book, 'climbing')} to hit, damage and saving throws. "
        "No Armor Class from Dexterity or a shield.",
        lasts="until they climb down",
        ends=today + 1,
    )
    return grounded(state).put("conditions", CLIMBING + place, condition)


def unbalanced(book: Rulebook, state: State, today: int) -> State:
    condition = Condition(
        name="Off balance",
        note=f"Attacked at {modifier(book, OFF_BALANCE)}. Can only regain balance, or fall.",
        lasts="until the next round",
        ends=today + 1,
    )
    return state.put("conditions", UNBALANCED, condition)


def chance(figures: Figures, place: str, situations: Collection[str] = ()) -> Value:
    """The best climbing chance that the sheet offers in a place, with wounds and the like."""
    book, untrained = figures.rulebook, figures.stats["untrained_climbing"]
    climb = SkillRef(book.skills["climb"])
    bases = [Part("Untrained climbing", untrained.total).under(untrained.rule)]
    if place == "rigging" and figures.level_in("spacemanship") is not None:
        bases.insert(0, book.row_part("rigging", "rigging"))
    effects = list(figures.effects.parts([*figures.targets(climb), ALL_ROLLS], situations))
    ways = [Value((base,)).plus(*effects) for base in bases]
    if figures.level(climb) and (trained := figures.rating(climb, situations, also=[ALL_ROLLS])):
        ways.append(trained)
    return max(ways, key=lambda way: way.total)
