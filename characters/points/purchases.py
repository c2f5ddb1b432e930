"""What a number of points would buy, worked out before any is spent."""

from dataclasses import dataclass

from rules.catalogue.rulebook import SkillRef
from rules.character.state import State
from rules.errors import Refusal
from rules.game import Game
from rules.sheet.lines import SkillLine

USUAL_LEVELS = (1, 2, 3)
USUAL_PERCENTAGES = (1, 2, 5, 10, 20)


@dataclass(frozen=True, slots=True)
class Purchase:
    points: int
    line: SkillLine | None = None
    """The skill afterwards."""
    left: int = 0
    refusal: str = ""


def purchase(system: Game, state: State, ref: SkillRef, points: int) -> Purchase:
    if points > state.points:
        return Purchase(points, refusal=f"That is {points - state.points:,} too many.")
    try:
        [line] = system.skill_lines(system.credit(state, ref, points), [ref])
    except Refusal as refusal:
        return Purchase(points, refusal=refusal.message)
    return Purchase(points, line, state.points - points)


def usual_purchases(system: Game, state: State, ref: SkillRef) -> list[Purchase]:
    """Round numbers of levels that the character can afford."""
    rises = USUAL_PERCENTAGES if system.rulebook.words.level_unit else USUAL_LEVELS
    [line] = system.skill_lines(state, [ref])
    found, points = [], 0
    for rise in range(1, max(rises) + 1):
        points += line.step.due
        bought = purchase(system, state, ref, points)
        if line.step.obstacle or bought.line is None:
            break
        line = bought.line
        if rise in rises:
            found.append(bought)
    return found
