"""Wounds: a general minus, and the days that it takes to heal."""

from rules.character.conditions import ALL_ROLLS, effects_on, general_minus
from rules.character.figures import Figures
from rules.character.state import Condition, State


def wound(figures: Figures, name: str, minus: int, days: int) -> Condition:
    """A wound, adjusted for pain and healing time. The minus stays at least 0; days round up."""
    felt = max(0, minus + figures.totals["pain_minuses"]) if minus else 0
    needed = -(-days * (100 + figures.totals["healing_time"]) // 100)
    return Condition(name=name, effects=effects_on(ALL_ROLLS, -felt), heals_in=max(1, needed))


def put(state: State, id_: str, condition: Condition | None) -> State:
    """Set a condition, and shrink its Block Pain offset so that none is left as a bonus."""
    block_id = f"block_pain:{id_}"
    if block := state.conditions.get(block_id):
        blocked = sum(int(str(effect.amount)) for effect in block.effects)
        left = min(blocked, general_minus(condition)) if condition else 0
        lesser = block.but(effects=effects_on(ALL_ROLLS, left), note=f"Ignores −{left} of pain.")
        state = state.put("conditions", block_id, lesser if left else None)
    return state.put("conditions", id_, condition)


def healed(state: State, minuses: int) -> tuple[State, list[str]]:
    """Take minuses off wounds, the worst first, and say what became of each."""
    wounds = [(id_, c) for id_, c in state.conditions.items() if c.heals_in is not None]
    told = []
    for id_, hurt in sorted(wounds, key=lambda entry: (-general_minus(entry[1]), entry[0])):
        if taken := min(minuses, general_minus(hurt)):
            minuses, left = minuses - taken, general_minus(hurt) - taken
            state = put(
                state, id_, hurt.but(effects=effects_on(ALL_ROLLS, -left)) if left else None
            )
            told.append(f"{hurt.name} is down to −{left}." if left else f"{hurt.name} is healed.")
    return state, told
