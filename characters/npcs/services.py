"""Making quick NPCs from a name and a few ratings, and showing NPCs to the players."""

from campaign.actions import action
from campaign.digests import fingerprint
from campaign.events.outbox import tell
from campaign.models import Action
from campaign.policies import DMS
from characters import access, ledger
from characters.event_kinds import SECRETS_CHANGED
from characters.models import Character, Status
from rules.character.state import State
from rules.errors import Refusal
from rules.formats.ratings import rerated, write_ratings


def _ratings(act: Action) -> str:
    return f"{act.campaign.system.rulebook.words.rating}s"


@action("enter", DMS)
def make_npc(act: Action, *, name: str, state: State, is_shown: bool = False) -> None:
    character = act.campaign.characters.create(
        name=name, is_npc=True, is_shown=is_shown, status=Status.PLAYING
    )
    ledger.record(act, character, state, f"Made from a few {_ratings(act)}")


@action("show_npc", DMS, character=access.CHARACTER)
def set_shown(act: Action, *, character: Character, is_shown: bool) -> None:
    if not character.is_npc:
        raise Refusal(f"{character} is not an NPC.")
    character.is_shown = is_shown
    character.save(update_fields=["is_shown"])
    tell(act, SECRETS_CHANGED, character)


@action("correct", DMS, character=access.CHARACTER)
def set_ratings(act: Action, *, character: Character, typed: State, seen: str = "") -> None:
    """`seen` is the fingerprint of the ratings that the DM started from."""
    state = rerated(character.state, typed)
    if state == character.state:
        return
    if seen not in ("", fingerprint(write_ratings(act.campaign.system, character.state))):
        raise Refusal(
            f"These {_ratings(act)} have changed since you opened them, and are shown below. "
            "Saving again replaces them with yours."
        )
    ledger.record(act, character, state, f"Changed the {_ratings(act)}")


def show(*characters: Character | None) -> None:
    """Mark NPCs as shown, when an action reveals their names to the players."""
    if new := [each.pk for each in characters if each and each.is_npc and not each.is_shown]:
        Character.objects.filter(pk__in=new).update(is_shown=True)
