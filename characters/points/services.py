"""Points: the DM awards them, and players spend them on skills."""

from collections.abc import Iterable

from campaign.actions import action
from campaign.models import Action
from campaign.policies import DMS, PLAYERS
from characters import access, ledger
from characters.history.undoing import undo_action
from characters.models import Character
from characters.points.awards import AWARD, standing_entries
from rules.catalogue.rulebook import SkillRef
from rules.errors import Refusal

Quote = tuple[int, int]
"""The level on offer and the points still due for it, as the buyer saw them."""


@action("award", DMS, characters=access.CHARACTER)
def award(act: Action, *, characters: Iterable[Character], points: int, reason: str) -> None:
    for character in characters:
        character.require_in_play()
        state = character.state.but(points=character.state.points + points)
        ledger.record(act, character, state, "Award", reason=reason)


@action("undo", DMS, given=AWARD)
def take_back(act: Action, *, given: Action) -> None:
    """Undo an award for everyone who still has it, or else for nobody."""
    if not standing_entries(act.campaign).filter(action=given).exists():
        raise Refusal("That has already been undone.")
    undo_action(act, given)


@action("spend", PLAYERS, character=access.OWN_CHARACTER)
def spend(
    act: Action, *, character: Character, ref: SkillRef, points: int, quote: Quote | None = None
) -> None:
    character.require_in_play()
    system, state = act.campaign.system, character.state
    [before] = system.skill_lines(state, [ref])
    step, words = before.step, system.rulebook.words
    if points < 1:
        raise Refusal("Spend at least 1.", field="points")
    if quote not in (None, (step.level, step.due)):
        raise Refusal(
            f"Nothing was bought, because the price has changed: "
            f"{words.level_in(ref.name, step.level)} now takes {step.due}."
        )
    state = system.credit(state, ref, points).but(points=state.points - points)
    [after] = system.skill_lines(state, [ref])
    if after.level == before.level or points < step.due:
        summary = f"Paid towards {words.level_in(ref.name, step.level)}"
    elif before.level is None and after.level == 0:
        summary = f"Learned {ref.name}"
    else:
        summary = f"Raised {ref.name} to {words.a_level(after.level or 0)}"
    ledger.record(act, character, state, summary)
