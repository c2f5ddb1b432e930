"""Who may see and change characters and rolls. What is hidden is a 404."""

from django.core.exceptions import PermissionDenied
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.shortcuts import get_object_or_404

from campaign.audience import Audience, Secrecy, Users, user
from campaign.models import Action, Member
from characters.models import Character, Entry, Roll, Status

APPROVED = (Status.PLAYING, Status.RETIRED)
DELETION = "delete_character"


def known_characters(member: Member) -> QuerySet[Character]:
    """The characters whose names a member knows, whether or not their sheets are open."""
    characters = member.campaign.characters.select_related("owner").order_by("name", "pk")
    if member.is_dm:
        return characters
    return characters.filter(Q(owner=member.user) | Q(status__in=APPROVED), is_npc=False)


def opponents(member: Member) -> QuerySet[Character]:
    """Those whom a member may roll against: the party, and the NPCs that have been shown."""
    playing = member.campaign.characters.filter(status=Status.PLAYING)
    playing = playing.order_by("is_npc", "name", "pk")
    return playing if member.is_dm else playing.filter(Q(is_npc=False) | Q(is_shown=True))


def can_read(member: Member, character: Character) -> bool:
    """Whether a character's numbers are open to a member who knows their name."""
    if member.is_dm or character.is_npc:
        return member.is_dm
    return member.campaign.open_sheets or character.owner_id == member.user_id


def readable_characters(member: Member) -> QuerySet[Character]:
    if member.is_dm or member.campaign.open_sheets:
        return known_characters(member)
    return known_characters(member).filter(owner=member.user)


def can_read_notes(member: Member, character: Character) -> bool:
    """For a member who can read the sheet."""
    return character.notes_shared or member.is_dm or character.owner_id == member.user_id


def readable_notes(member: Member, character: Character) -> str:
    return character.notes if can_read_notes(member, character) else ""


def controls(member: Member, character: Character) -> bool:
    """Whether to offer a member the means to change a character."""
    return member.can_play and (member.is_dm or character.owner_id == member.user_id)


def get_character(member: Member, character_id: int) -> Character:
    return get_object_or_404(readable_characters(member), pk=character_id)


def get_own_character(member: Member, character_id: int) -> Character:
    """A character to change: a player's own, or any for a DM."""
    character = get_character(member, character_id)
    if not member.is_dm and character.owner_id != member.user_id:
        raise PermissionDenied("You can change only your own characters.")
    return character


def restorable_characters(member: Member) -> QuerySet[Character]:
    """Those whose deletion a member may undo, deleted or not. A player cannot undo a DM's."""
    characters = Character.everyone.filter(campaign=member.campaign).exclude(status=Status.PURGED)
    if member.is_dm:
        return characters
    deletions = Entry.objects.filter(character=OuterRef("pk"), action__kind=DELETION)
    by = Subquery(deletions.order_by("-pk").values("action__actor")[:1])
    return characters.alias(by=by).filter(by=member.user_id, owner=member.user_id, is_npc=False)


def _roll_secrecy() -> Secrecy:
    private, blind = Q(audience=Audience.CHOSEN), Q(audience=Audience.DM)
    # A blind contest is a roll at once only if it fails, so to list it would tell its challenger.
    own_doing = Q(Q(opponent=None) | Q(roll_request=None), action__actor=F("character__owner"))
    # A private roll that never came to the opponent's turn is one that they did not notice.
    noticed = Q(rolled__stages__contains=[{"throws": [{"side": "opponent"}]}])
    group_call = Action.objects.filter(
        call__roll_requests__roll=OuterRef("pk"), call__company__gt=""
    )
    return Secrecy(
        public=Q(audience=Audience.EVERYONE),
        chosen=Users(
            user(
                "character__owner", when=Q(private | (blind & own_doing), character__is_npc=False)
            ),
            user("opponent__owner", when=Q(private, noticed, opponent__is_npc=False)),
            user(Subquery(group_call.values("actor")), when=private),
        ),
        # A deleted character's rolls go with it, but for those against someone who is still here.
        present=Q(character__deleted_at=None)
        | Q(opponent__isnull=False, opponent__deleted_at=None),
    )


ROLLS = _roll_secrecy()


def visible_rolls(member: Member) -> QuerySet[Roll]:
    rolls = member.campaign.rolls.select_related("action", "character", "opponent", "retry")
    rolls = rolls.filter(ROLLS.open_to(member))
    return rolls.defer(
        *(
            f"{who}__{text}"
            for who in ("character", "opponent")
            for text in ("data", "draft", "plan", "notes", "dm_notes", "created_at")
        )
    ).order_by("-pk")


def is_blind(member: Member, roll: Roll) -> bool:
    """Whether a member may know of a roll only that it was made."""
    return not roll.audience.admits(member, is_named=True)


def get_roll(member: Member, roll_id: int) -> Roll:
    return get_object_or_404(visible_rolls(member), pk=roll_id)
