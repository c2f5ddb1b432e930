"""Rolls. The dice fall here, on the server, and every roll is kept."""

from campaign.actions import action
from campaign.models import Action
from characters import ledger
from characters.models import Character, Roll
from rules.checks import Attempt
from rules.dice import Dice, RandomDice
from rules.errors import Refusal


def _roll(
    act: Action,
    character: Character,
    attempt: Attempt,
    opponent: Character | None,
    dice: Dice | None,
    *,
    note: str,
    retry_of: Roll | None = None,
) -> None:
    character = ledger.playing(act, character)
    opponent = ledger.playing(act, opponent) if opponent else None
    against = opponent.contestant if opponent else None
    check = act.campaign.system.check(character.contestant, attempt, against)
    outcome = check.roll(dice or RandomDice())
    if outcome.difference:
        state = outcome.difference.applied_to(character.state)
        ledger.record(act, character, state, f"{outcome.title}: {outcome.headline}", reason=note)
    act.campaign.rolls.create(
        action=act,
        character=character,
        opponent=opponent,
        retry_of=retry_of,
        note=note,
        secret=character.is_npc or bool(opponent and opponent.is_npc),
        asked=attempt.model_dump(mode="json"),
        rolled=outcome.model_dump(mode="json"),
        chance=float(check.odds().success),
    )


@action("roll")
def roll(
    act: Action,
    *,
    character: Character,
    attempt: Attempt,
    opponent: Character | None = None,
    note: str = "",
    dice: Dice | None = None,
) -> None:
    _roll(act, character, attempt, opponent, dice, note=note)


@action("retry")
def retry(act: Action, *, failed: Roll, dice: Dice | None = None) -> None:
    if not failed.outcome.retry:
        raise Refusal("That roll cannot be tried again.")
    if act.campaign.rolls.filter(retry_of=failed).exists():
        raise Refusal("That roll has already been tried again.")
    attempt = failed.attempt.again()
    _roll(act, failed.character, attempt, failed.opponent, dice, note=failed.note, retry_of=failed)
