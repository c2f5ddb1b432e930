"""Conditions that people start, change and end by hand."""

from campaign.actions import action
from campaign.digests import fingerprint
from campaign.models import Action
from campaign.policies import PLAYERS, Forbidden
from characters import access, ledger
from characters.models import Character
from rules.character.conditions import IMPOSED, NOTED, ConditionLine, general_minus
from rules.character.state import Condition
from rules.errors import Refusal

MAX_CONDITIONS = 100
ENDED = "That has ended already."


def version(condition: Condition) -> str:
    return fingerprint(condition.model_dump_json())


def line_of(character: Character, condition_id: str) -> ConditionLine | None:
    condition = character.state.conditions.get(condition_id)
    rulebook = character.campaign.system.rulebook
    return ConditionLine(rulebook, condition_id, condition) if condition else None


def _new_id(act: Action) -> str:
    return f"{IMPOSED if act.member.is_dm else NOTED}{act.token.hex[:12]}"


def _start(act: Action, character: Character, condition: Condition, summary: str) -> None:
    state = character.state
    if len(state.conditions) >= MAX_CONDITIONS:
        raise Refusal(f"A character can have at most {MAX_CONDITIONS} conditions. End some first.")
    state = act.campaign.system.conditions.put(state, _new_id(act), condition)
    ledger.record(act, character, state, summary)


def _check_end(act: Action, condition: Condition) -> None:
    if condition.ends is not None and condition.ends <= act.day:
        raise Refusal("That would be over already. Give a day after today.", field="until")


@action("condition", PLAYERS, character=access.OWN_CHARACTER)
def wound(
    act: Action, *, character: Character, name: str, minus: int, days: int, note: str = ""
) -> None:
    """`minus` and `days` are base values, which the game may adjust for this character."""
    character.require_in_play()
    hurt = act.campaign.system.conditions.wound(character.state, name, minus, days).but(note=note)
    felt = f"−{general_minus(hurt)}" if hurt.effects else "no minus"
    summary = f"{name}: {felt}, and {hurt.heals_in} day{'s' * (hurt.heals_in != 1)} to heal"
    _start(act, character, hurt, summary)


@action("condition", PLAYERS, character=access.OWN_CHARACTER)
def add(act: Action, *, character: Character, condition: Condition) -> None:
    character.require_in_play()
    _check_end(act, condition)
    effect = ConditionLine(act.campaign.system.rulebook, NOTED, condition).effect
    _start(act, character, condition, f"{condition.name}: {effect}" if effect else condition.name)


@action("condition", PLAYERS, character=access.OWN_CHARACTER)
def change(
    act: Action, *, character: Character, condition_id: str, condition: Condition, seen: str
) -> None:
    """`seen` is the version that the form showed. After a DM's edit, only a DM can change it."""
    character.require_in_play()
    by_dm = act.member.is_dm
    if not (line := line_of(character, condition_id)):
        raise Refusal(ENDED)
    if not (by_dm or line.player_may_change):
        raise Forbidden(f"Only a DM can change {line.condition.name}.")
    if seen != version(line.condition):
        raise Refusal("This has changed since you opened it. Saving again replaces it with yours.")
    _check_end(act, condition)
    rules, state = act.campaign.system.conditions, character.state
    if by_dm and line.player_may_change and condition != line.condition:
        state, condition_id = rules.put(state, condition_id, None), _new_id(act)
    state = rules.put(state, condition_id, condition)
    if state != character.state:
        ledger.record(act, character, state, f"Changed {condition.name}")


@action("condition", PLAYERS, character=access.OWN_CHARACTER)
def end(act: Action, *, character: Character, condition_id: str) -> None:
    if not (line := line_of(character, condition_id)):
        raise Refusal(ENDED)
    if not (line.player_may_end or act.member.is_dm):
        raise Forbidden(f"Only a DM can end {line.condition.name}.")
    state = act.campaign.system.conditions.put(character.state, condition_id, None)
    ledger.record(act, character, state, f"Ended {line.condition.name}")
