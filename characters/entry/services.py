"""Bringing a character into a campaign, approving it, and putting it right."""

from campaign.actions import action
from campaign.models import Action, User
from characters import ledger
from characters.models import Character, Status
from rules.changes import Change, Difference
from rules.errors import Refusal
from rules.state import State
from rules.wording import describe

HANDED_TO = "Handed to "


@action("enter")
def enter(
    act: Action,
    *,
    name: str,
    state: State,
    notes: str = "",
    owner: User | None = None,
    is_npc: bool = False,
) -> None:
    """A DM's entry is in play at once; a player's waits for approval."""
    character = act.campaign.characters.create(
        name=name,
        notes=notes,
        owner=owner,
        is_npc=is_npc,
        status=Status.PLAYING if ledger.by_dm(act) else Status.PENDING,
    )
    ledger.record(act, character, state, "Entered from paper")


class Clash(Refusal):
    """Someone else has changed the very thing that a form changes."""


def _since(character: Character, change: Change) -> str:
    """What has become of the line that a change starts from."""
    now = character.data.get(change.section, {}).get(change.key)
    return describe(character.campaign.system.rulebook, change.model_copy(update={"after": now}))


def _amend(
    act: Action,
    character: Character,
    *,
    name: str | None,
    difference: Difference,
    summary: str,
    reason: str = "",
    overwrite: bool = False,
) -> None:
    state = character.state
    if (clashes := difference.clashes(state)) and not overwrite:
        theirs = "; ".join(_since(character, change) for change in clashes)
        raise Clash(f"Someone has changed this since you opened the form: {theirs}.")
    if name and name != character.name:
        # On a line of its own, because undoing the rest does not bring the name back.
        ledger.note(act, character, f"Renamed from {character} to {name}", reason=reason)
        character.name = name
        character.save(update_fields=["name"])
    if difference:
        ledger.record(act, character, difference.applied_to(state), summary, reason=reason)


@action("revise")
def revise(
    act: Action,
    *,
    character: Character,
    difference: Difference,
    name: str | None = None,
    overwrite: bool = False,
) -> None:
    """A player's changes to a character that is not yet approved."""
    character = ledger.current(act, character)
    if not character.unapproved:
        raise Refusal(f"{character} has been approved. Ask the DM to correct the sheet.")
    if character.is_built:
        raise Refusal(f"{character} was made in the builder, and is changed there.")
    _amend(act, character, name=name, difference=difference, summary="Revised", overwrite=overwrite)
    if character.status != Status.PENDING:
        set_status(character, Status.PENDING)
        ledger.note(act, character, "Sent to the DM again")


@action("correct")
def correct(
    act: Action,
    *,
    character: Character,
    difference: Difference,
    reason: str,
    name: str | None = None,
    overwrite: bool = False,
) -> None:
    character = ledger.current(act, character)
    if not difference and name in (None, character.name):
        raise Refusal("Nothing on the sheet was changed.")
    _amend(
        act,
        character,
        name=name,
        difference=difference,
        summary="Corrected",
        reason=reason,
        overwrite=overwrite,
    )


def set_status(character: Character, status: Status) -> None:
    character.status = status
    character.save(update_fields=["status"])


def _waiting(act: Action, character: Character) -> Character:
    character = ledger.current(act, character)
    if character.status != Status.PENDING:
        raise Refusal(f"{character} is not waiting for approval.")
    return character


@action("approve")
def approve(act: Action, *, character: Character, seen: int | None = None) -> None:
    """`seen` is the latest ledger entry when the DM read the sheet."""
    character = _waiting(act, character)
    if seen is not None and character.entries.filter(pk__gt=seen).exists():
        raise Refusal(f"{character} has changed since you opened the sheet. Read it again.")
    set_status(character, Status.PLAYING)
    ledger.note(act, character, "Approved")


@action("send_back")
def send_back(act: Action, *, character: Character, reason: str) -> None:
    character = _waiting(act, character)
    set_status(character, Status.RETURNED)
    ledger.note(act, character, "Returned to the player", reason=reason)


@action("withdraw")
def withdraw(act: Action, *, character: Character) -> None:
    """Put aside a character that was never approved. Revising it sends it in again."""
    character = ledger.current(act, character)
    if not character.unapproved:
        raise Refusal(f"{character} has been approved. The DM can retire it.")
    if character.status != Status.WITHDRAWN:
        set_status(character, Status.WITHDRAWN)
        ledger.note(act, character, "Withdrawn")


@action("assign")
def assign(
    act: Action, *, character: Character, owner: User | None, is_npc: bool, retired: bool
) -> None:
    character = ledger.current(act, character)
    if (character.owner, character.is_npc) != (owner, is_npc):
        character.owner, character.is_npc = owner, is_npc
        character.save(update_fields=["owner", "is_npc"])
        ledger.note(act, character, "Made an NPC" if is_npc else f"{HANDED_TO}{owner or 'nobody'}")
    if retired != (character.status == Status.RETIRED):
        if character.unapproved:
            raise Refusal(f"{character} was never in play. Withdraw it instead.", field="retired")
        set_status(character, Status.RETIRED if retired else Status.PLAYING)
        ledger.note(act, character, "Retired" if retired else "Brought back into play")
