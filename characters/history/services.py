"""Undoing one entry from a character's history, and who may."""

from collections.abc import Collection

from django.conf import settings
from django.urls import reverse
from django.utils.module_loading import import_string

from calendar_app.access import advances_of
from campaign.actions import action
from campaign.models import Action, Member
from campaign.policies import PLAYERS
from characters import access, ledger
from characters.history.dependents import dependents_of
from characters.history.redating import redate
from characters.history.undoing import reversals, undo_links
from characters.models import Character, Entry
from characters.models.ledgers import UNDOING
from rules.errors import Refusal

UNDOABLE_BY_PLAYERS = {"spend", "equip", "money", "condition", "deed"}
ROLLING = {"roll", "retry", "call", "answer", "answer_rest", "challenge", "group_roll"}
UNDOABLE_BY_DMS = (
    UNDOABLE_BY_PLAYERS | ROLLING | {"award", "correct", "restore_character", "change_calendar"}
)


def may_undo(member: Member, entry: Entry) -> bool:
    """A DM undoes anyone's change; a player, their own, unless dice decided it."""
    kind = entry.action.kind
    if not access.controls(member, entry.character) or not entry.difference or kind in UNDOING:
        return False
    if not member.is_dm:
        own = entry.action.actor_id == member.user_id
        return own and kind in UNDOABLE_BY_PLAYERS and not entry.by_chance
    if kind == "advance":
        # An undone advance leaves an entry standing only on a character that was deleted then.
        return hasattr(entry.action.advance, "undone_by")
    return kind in UNDOABLE_BY_DMS or kind.startswith("encounter_")


def obstacle(member: Member, entry: Entry, later: Collection[Entry]) -> Refusal | None:
    """Why a member cannot undo an entry, even together with the later ones that depend on it."""
    character, campaign = entry.character, member.campaign
    if character.entries.filter(undoes=entry).exists():
        return Refusal("That has already been undone.", links=_history(character))
    correct = {"Correct the sheet": reverse("characters:correct", args=[campaign.pk, character.pk])}
    links = correct if member.is_dm else _history(character)
    for each in (entry, *later):
        if may_undo(member, each):
            if not member.is_dm and (reason := _relied_on(member, each)):
                return Refusal(f"{reason}, so only a DM can undo this.", links=links)
        elif member.is_dm and each.action.kind == "advance":
            latest = advances_of(campaign).standing()[0]
            back = reverse("calendar:undo", args=[campaign.pk, latest.pk])
            message = f"“{each}” is undone only with its advance, for the whole party."
            return Refusal(message, links={"Undo the latest advance": back} | links)
        else:
            message = f"“{each.title}” is not something you can undo. A DM can correct the sheet."
            return Refusal(message, links=links)
    return None


def _relied_on(member: Member, entry: Entry) -> str:
    """The first reason from `settings.UNDO_GUARDS` that a player cannot undo an entry, if any."""
    reasons = (import_string(path)(member, entry) for path in settings.UNDO_GUARDS)
    return next(filter(None, reasons), "")


def _history(character: Character) -> dict[str, str]:
    return {f"{character}’s history": character.history_url}


@action("undo", PLAYERS, entry=access.OWN_ENTRY)
def undo(act: Action, *, entry: Entry, also: Collection[int] = ()) -> None:
    """`also` are the ids of the later actions that the actor has agreed to undo with it."""
    member, character = act.member, entry.character
    character.campaign = act.campaign
    if refusal := obstacle(member, entry, ()):
        raise refusal
    later = dependents_of(character, entry)
    if not later.are_among(also):
        raise Refusal(later.reason, links=undo_links(entry))
    if refusal := obstacle(member, entry, later.entries):
        raise refusal
    ledger.record_all(act, reversals(character, [*later.entries, entry]))
    redate(act, [character])
