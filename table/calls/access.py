"""Who may see and answer a call. What is hidden is a 404."""

from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.audience import Audience, Secrecy, Users, user
from campaign.models import Action, Member, Role
from campaign.policies import RowPolicy
from characters.access import ROLL_FOR_YOUR_OWN, acts_for, controls, plays
from characters.models import Character, Status
from characters.roster import Roster
from table.calls.models import Call, RequestStatus, RollRequest


def _caller() -> Coalesce:
    # A subquery, because with a join PostgreSQL may scan every action of the site.
    actor = Action.objects.filter(pk=OuterRef("call__action")).values("actor")
    return Coalesce(Subquery(actor), 0, output_field=BigIntegerField())


def _request_secrecy() -> Secrecy:
    """Players see no NPC's request, nor their own in a contest settled before they were asked."""
    of_the_party = Q(character__is_npc=False)
    by_no_npc = Q(call__challenger=None) | Q(call__challenger__is_npc=False)
    in_private = Q(of_the_party, call__audience=Audience.CHOSEN)
    own_challenge = Q(call__challenger__owner=_caller())
    return Secrecy(
        public=Q(of_the_party, by_no_npc, call__audience=Audience.EVERYONE),
        chosen=Users(
            user("character__owner", when=of_the_party & ~Q(standing=RequestStatus.UNASKED)),
            user(_caller(), when=Q(of_the_party, by_no_npc, call__company__gt="")),
            user(
                "call__challenger__owner",
                when=Q(in_private | own_challenge, call__challenger__is_npc=False),
            ),
        ),
        present=Q(
            Q(call__challenger__deleted_at=None) | Q(roll__isnull=False), character__deleted_at=None
        ),
    )


ROLL_REQUESTS = _request_secrecy()


def visible_roll_requests(member: Member) -> QuerySet[RollRequest]:
    found = RollRequest.objects.filter(
        ROLL_REQUESTS.open_to(member), call__campaign=member.campaign
    )
    found = found.select_related("character", "call__challenger")
    return found.order_by("call_id", "character__is_npc", "character__name", "pk")


def visible_calls(member: Member) -> QuerySet[Call]:
    parts = visible_roll_requests(member).filter(call=OuterRef("pk"))
    return member.campaign.calls.filter(Exists(parts)).select_related("challenger", "action")


def waiting_for(member: Member) -> QuerySet[RollRequest]:
    """The rolls that a member could make now, oldest first. A DM could make anyone's."""
    waiting = visible_roll_requests(member).filter(
        standing=RequestStatus.WAITING, character__status=Status.PLAYING
    )
    if not member.can_play:
        return waiting.none()
    if member.is_dm:
        return waiting
    return waiting.filter(character__owner=member.user, character__is_npc=False)


def popping_up(member: Member) -> QuerySet[RollRequest]:
    """The waiting requests that pop up for a member.

    A DM gets those of their own characters, and those that no player will answer, unless that DM
    made the call.
    """
    if not member.is_dm:
        return waiting_for(member)
    present = member.campaign.members.filter(user__is_active=True)
    playing = present.exclude(role=Role.SPECTATOR).values("user")
    unplayed = Q(character__is_npc=True) | ~Q(character__owner__in=playing)
    return (
        waiting_for(member)
        .alias(caller=_caller())
        .filter(Q(character__owner=member.user) | (unplayed & ~Q(caller=member.user_id)))
    )


def knows_challenger(member: Member, call: Call) -> bool:
    """Whether a member is told who is behind a contest, what they try, and why."""
    if member.is_dm or call.challenger is None or plays(member, call.challenger):
        return True
    return not call.challenger.is_npc and not call.is_blind


def _why_missing(roll_request: RollRequest) -> str:
    """The message for a request that is gone. It names no challenger, who may be a secret."""
    if Character.objects.filter(pk=roll_request.character_id).exists():
        return CALLED_OFF
    return f"{roll_request.character} has been deleted."


CALLED_OFF = "That roll has been called off."
CALL = RowPolicy(visible_calls, CALLED_OFF)
OWN_CALL = CALL.where(
    lambda member, call: acts_for(member, call.challenger),
    "Only a DM or the challenger can call this off.",
)
OWN_ROLL_REQUEST = RowPolicy(visible_roll_requests, _why_missing).where(
    lambda member, asked: acts_for(member, asked.character), ROLL_FOR_YOUR_OWN
)


class RosterWithCalls(Roster):
    """A roster that knows whether any roll is waiting, so a page can skip the query for them."""

    def __init__(self, member: Member) -> None:
        waiting = RollRequest.objects.filter(
            character=OuterRef("pk"), standing=RequestStatus.WAITING
        )
        super().__init__(member, is_called=Exists(waiting))
        answerable = (each for each in self.characters if controls(member, each))
        self.anyone_is_called = any(each.is_called for each in answerable)  # type: ignore[attr-defined]
