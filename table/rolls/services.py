"""Rolls. The dice fall here, on the server, and every roll is kept."""

from campaign.actions import action
from campaign.audience import Audience
from campaign.events.outbox import tell
from campaign.models import Action
from campaign.policies import DMS, PLAYERS
from characters import access, ledger
from characters.models import Character, Roll
from characters.npcs.showing import show
from rules.checks.rolls import Attempt
from rules.errors import Refusal
from rules.expressions.dice import Dice
from table.checks.manner import Manner
from table.checks.recording import record
from table.encounters.sheet_rolls import require_no_move
from table.event_kinds import ROLL_REVEALED


@action("roll", PLAYERS, character=access.OWN_CHARACTER, opponent=access.OPPONENT)
def roll(
    act: Action,
    *,
    character: Character,
    attempt: Attempt,
    opponent: Character | None = None,
    note: str = "",
    dice: Dice | None = None,
    manner: Manner | None = None,
) -> None:
    require_no_move(act.campaign, character, attempt.what)
    if attempt.opposed and not opponent and act.member.is_dm:
        attempt = attempt.but(has_secret_numbers=True)
    record(act, character, attempt, opponent, dice=dice, manner=manner, note=note)


@action("retry", PLAYERS, failed=access.OWN_ROLL)
def retry(
    act: Action, *, failed: Roll, dice: Dice | None = None, faces: tuple[int, ...] = ()
) -> None:
    if not failed.outcome.retry:
        raise Refusal("That roll cannot be tried again.")
    if act.campaign.rolls.filter(retry_of=failed).exists():
        raise Refusal("That roll has already been tried again.")
    attempt = failed.attempt.again()
    require_no_move(act.campaign, failed.character, attempt.what)
    record(
        act,
        ledger.current(act, failed.character),
        attempt,
        failed.opponent and ledger.playing(act, failed.opponent),
        dice=dice,
        manner=Manner(Audience(failed.audience), faces),
        note=failed.note,
        retry_of=failed,
    )


@action("reveal", DMS, hidden=access.ROLL)
def reveal(act: Action, *, hidden: Roll) -> None:
    """Show a roll to everyone, with its other attempts: their numbering would give them away."""
    rolls = act.campaign.rolls
    while hidden.retry_of:
        hidden = hidden.retry_of
    attempts = [hidden]
    while later := rolls.filter(retry_of=attempts[-1]).first():
        attempts.append(later)
    rolls.filter(pk__in=[each.pk for each in attempts]).update(audience=Audience.EVERYONE)
    tell(act, ROLL_REVEALED, *attempts)
    show(hidden.character, hidden.opponent)
