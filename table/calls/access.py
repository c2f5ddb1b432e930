"""Who may see and answer a call. What is hidden is a 404."""

from django.core.exceptions import PermissionDenied
from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404

from campaign.models import Action, Member, Role
from characters.models import Audience, Character, Status
from table.calls.models import Call, RollRequest, Standing


def plays(member: Member, character: Character | None) -> bool:
    return bool(character and not character.is_npc and character.owner_id == member.user_id)


def visible_roll_requests(member: Member) -> QuerySet[RollRequest]:
    """A player is not told of a contest that ended before it came to them, nor of an NPC's part."""
    roll_requests = RollRequest.objects.filter(
        call__campaign=member.campaign, character__deleted_at=None
    )
    roll_requests = roll_requests.filter(
        Q(call__challenger__deleted_at=None) | Q(roll__isnull=False)
    )
    roll_requests = roll_requests.select_related("character", "call__challenger")
    # Given a join, PostgreSQL may choose to read every action of the site.
    caller = Action.objects.filter(pk=OuterRef("call__action")).values("actor")
    roll_requests = roll_requests.alias(
        caller=Coalesce(Subquery(caller), 0, output_field=BigIntegerField())
    )
    roll_requests = roll_requests.order_by("call_id", "character__is_npc", "character__name", "pk")
    if member.is_dm:
        return roll_requests
    started_by_me = Q(caller=member.user_id)
    asked_of_me = Q(character__owner=member.user) & ~Q(standing=Standing.UNASKED)
    in_the_open = Q(call__audience=Audience.PUBLIC)
    for_my_group = started_by_me & ~Q(call__company="")
    by_no_npc = Q(call__challenger=None) | Q(call__challenger__is_npc=False)
    my_challenge = Q(call__challenger__owner=member.user, call__challenger__is_npc=False)
    return roll_requests.filter(
        Q(asked_of_me | ((in_the_open | for_my_group) & by_no_npc), character__is_npc=False)
        | Q(my_challenge, started_by_me)
        | Q(my_challenge, call__audience=Audience.PRIVATE, character__is_npc=False)
    )


def visible_calls(member: Member) -> QuerySet[Call]:
    parts = visible_roll_requests(member).filter(call=OuterRef("pk"))
    return member.campaign.calls.filter(Exists(parts)).select_related("challenger", "action")


def get_call(member: Member, call_id: int) -> Call:
    return get_object_or_404(visible_calls(member), pk=call_id)


def waiting_for(member: Member) -> QuerySet[RollRequest]:
    """The rolls that a member could make now, oldest first. A DM could make anyone's."""
    waiting = visible_roll_requests(member).filter(
        standing=Standing.WAITING, character__status=Status.PLAYING
    )
    if not member.can_play:
        return waiting.none()
    if member.is_dm:
        return waiting
    return waiting.filter(character__owner=member.user, character__is_npc=False)


def popping_up(member: Member) -> QuerySet[RollRequest]:
    """Those that wait for this member in person. A DM's are the ones that no player will answer."""
    if not member.is_dm:
        return waiting_for(member)
    present = member.campaign.members.filter(user__is_active=True)
    seated = present.exclude(role=Role.SPECTATOR).values("user")
    nobodys = Q(character__is_npc=True) | ~Q(character__owner__in=seated)
    return waiting_for(member).filter(
        Q(character__owner=member.user) | (nobodys & ~Q(caller=member.user_id))
    )


def get_own_roll_request(member: Member, roll_request_id: int) -> RollRequest:
    roll_request = get_object_or_404(visible_roll_requests(member), pk=roll_request_id)
    if not member.is_dm and not plays(member, roll_request.character):
        raise PermissionDenied("You can roll only for your own characters.")
    return roll_request


def knows_challenger(member: Member, call: Call) -> bool:
    """Whether a member is told who is behind a contest, what they try, and why."""
    if member.is_dm or call.challenger is None or plays(member, call.challenger):
        return True
    return not call.challenger.is_npc and not call.is_blind
