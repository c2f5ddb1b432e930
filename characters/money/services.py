"""A character's purse."""

from campaign.actions import action
from campaign.models import Action
from characters import ledger
from characters.models import Character
from rules.errors import Refusal


@action("money")
def transfer(act: Action, *, character: Character, amount: int, reason: str = "") -> None:
    """Add to the purse, or with a negative amount pay from it. Amounts are in hundredths."""
    character = ledger.current(act, character)
    state = character.state
    if amount < 0 and state.money + amount < 0:
        purse = act.campaign.system.rulebook.money(state.money)
        raise Refusal(f"{character} has only {purse}.", field="amount")
    summary = "Paid" if amount < 0 else "Received"
    ledger.record(act, character, state.but(money=state.money + amount), summary, reason=reason)
