"""What the game adds to the conditions that people type."""

from rules.character.conditions import ALL_ROLLS, Conditions, UsualCondition
from rules.character.state import Condition, State
from rules.systems.world_of_empire import wounds
from rules.systems.world_of_empire.procedures.vices import CODE_PENALTY, DAYS_PER_WILLPOWER

MORALE = "stat:morale"


class WoeConditions(Conditions):
    def wound(self, state: State, name: str, minus: int, days: int) -> Condition:
        return wounds.wound(self.figures(state), name, minus, days)

    def put(self, state: State, id_: str, condition: Condition | None) -> State:
        return wounds.put(state, id_, condition)

    def usual(self, state: State) -> dict[str, UsualCondition]:
        found = {
            "drunk": UsualCondition("Drunk", "The DM sets the minus.", ALL_ROLLS, days=1),
            "fatigue": UsualCondition("Fatigue", "The DM sets the minus.", ALL_ROLLS, days=1),
            "grief": UsualCondition(
                "Grief", "The book has no Grief Chart: the DM sets the minus.", MORALE
            ),
            "berserk": UsualCondition(
                "Berserk", "The book gives no numbers: the DM says what it does."
            ),
        }
        if state.trait_level("comrade") or state.trait_level("dependent_npc"):
            found["companion"] = UsualCondition(
                "Companion harmed", "The DM sets the minus.", MORALE
            )
        if state.trait_level("code_of_honor"):
            willpower = self.figures(state).totals["willpower"]
            found["code"] = UsualCondition(
                "Broken Code of Honor",
                f"It lasts {DAYS_PER_WILLPOWER} days for each point of Willpower.",
                ALL_ROLLS,
                -CODE_PENALTY,
                DAYS_PER_WILLPOWER * max(1, willpower),
            )
        return found
