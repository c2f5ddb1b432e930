"""A character's purse."""

from collections.abc import Collection

from campaign.actions import action
from campaign.models import Action
from campaign.policies import PLAYERS
from characters import access, ledger
from characters.models import Character
from rules.character.belongings import Levy
from rules.errors import Refusal

CHANGED = "What is owed on that has changed. Check it, and tick it again."


@action("money", PLAYERS, character=access.OWN_CHARACTER)
def transfer(
    act: Action,
    *,
    character: Character,
    amount: int,
    reason: str = "",
    levies: Collection[Levy] = (),
) -> None:
    """Add to the purse, or with a negative amount pay from it. Amounts are in hundredths.

    Levies come off in the same entry, so that nobody can undo them and keep the income.
    """
    system, state = act.campaign.system, character.state
    money = system.rulebook.money
    if amount < 0 and state.money + amount < 0:
        raise Refusal(f"{character} has only {money(state.money)}.", field="amount")
    if levies and amount < 0:
        raise Refusal("This is owed only on money received.", field="levies")
    if not set(levies) <= set(system.levies(state)):
        raise Refusal(CHANGED, field="levies")
    summary = "Paid" if amount < 0 else "Received"
    if levies:
        shares = (f"{money(levy.on(amount))} to {levy.payee}" for levy in levies)
        summary = f"Received {money(amount)}, less {' and '.join(shares)}"
    kept = amount - sum(levy.on(amount) for levy in levies)
    ledger.record(act, character, state.but(money=state.money + kept), summary, reason=reason)
