"""The conditions that a DM of this game is offered."""

from rules.character.conditions import ALL_ROLLS, Conditions, Usual
from rules.character.state import State

ADVICE = "The number is a house rule, in percentage points. Change it to fit."


class PercentileConditions(Conditions):
    def usual(self, state: State) -> dict[str, Usual]:
        rows = self.rulebook.charts["usual_conditions"].rows
        return {row.key: Usual(row.name, ADVICE, ALL_ROLLS, row.number) for row in rows}
