"""A call with everyone's results side by side, as one member may see it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.middleware import HtmxDetails

from campaign.digests import fingerprint
from campaign.models import Action, Member
from campaign.rendering import changed, page
from characters.access import can_read, controls, plays, visible_rolls
from characters.models import Roll
from rules.checks.rolls import Die
from table.calls import access
from table.calls.models import Call, RequestStatus, RollRequest
from table.calls.prompts import RollPrompt, prompt
from table.checks import cards


@dataclass(frozen=True, slots=True)
class RequestCard:
    """One character's row on a call's board."""

    roll_request: RollRequest
    status: str
    is_waiting: bool = False
    reason: str = ""
    card: cards.Card | None = None
    prompt: RollPrompt | None = None
    """Set if the roll is waiting and the member may make it."""
    is_defenders_view: bool = False
    """Whether the card shows the result from the defender's side."""
    earlier: tuple[cards.Card, ...] = ()
    """The earlier attempts, still shown because a retry does not cancel a fumble."""

    @property
    def headline(self) -> str:
        return self.card.headline if self.card else self.status

    @property
    def result(self) -> str:
        return self.card.result if self.card else ""

    @property
    def natural(self) -> Die | None:
        if not self.card or not self.is_defenders_view:
            return self.card.natural if self.card else None
        throws = (throw for stage in self.card.stages for throw in stage.throws)
        own = (die for throw in throws if throw.side == "opponent" for die in throw.dice)
        return next((die for die in own if die.kept), None)

    @property
    def totals(self) -> str:
        gists = (stage.gist for stage in (self.card.stages if self.card else ()))
        return ", then ".join(gist.replace(" ", "\N{NO-BREAK SPACE}") for gist in gists if gist)

    @property
    def attempt(self) -> int:
        return self.card.roll.attempt.number if self.card else 1


@dataclass(frozen=True, slots=True)
class CallBoard:
    call: Call
    title: str
    knows_challenger: bool
    """Whether the member is told who the challenger is, and the call's note."""
    places: list[RequestCard]
    can_cancel: bool

    @property
    def waiting(self) -> list[RequestCard]:
        return [place for place in self.places if place.is_waiting]

    @property
    def is_defending(self) -> bool:
        return any(place.is_defenders_view for place in self.places)

    @property
    def tally(self) -> str:
        """How many rolls succeeded, if there are several and the member has seen them all."""
        results = [place.card.result for place in self.places if place.card]
        rolled = sum(bool(place.roll_request.roll_id) for place in self.places)
        if (
            self.waiting
            or self.is_defending
            or len(results) < max(2, rolled)
            or cards.BLIND in results
        ):
            return ""
        won = f"{results.count('success')} of {len(results)}"
        return f"Succeeded against {won}" if self.call.challenger else f"{won} succeeded"


def place(member: Member, roll_request: RollRequest, card: cards.Card | None) -> RequestCard:
    call, character = roll_request.call, roll_request.character
    if card and not card.is_blind:
        settled = RequestCard(roll_request, "Rolled", card=card)
        defends = plays(member, character) and not plays(member, call.challenger)
        return _as_defender(settled, card) if call.challenger and defends else settled
    if call.is_blind and not member.is_dm and not plays(member, character):
        # Showing whether a defender had to roll would reveal how the challenger rolled.
        return RequestCard(roll_request, "Only the DM knows")
    if roll_request.is_waiting:
        asked = prompt(member, roll_request) if controls(member, character) else None
        return RequestCard(roll_request, "Waiting", is_waiting=True, prompt=asked)
    if roll_request.standing == RequestStatus.UNABLE:
        reason = roll_request.reason if can_read(member, character) else ""
        return RequestCard(roll_request, "Cannot roll", reason=reason)
    if roll_request.standing == RequestStatus.CANCELLED:
        return RequestCard(roll_request, "Called off")
    return RequestCard(roll_request, "Rolled blind" if call.is_blind else "Rolled", card=card)


def _as_defender(settled: RequestCard, card: cards.Card) -> RequestCard:
    """Reword a contest's result, which is stored for the challenger, for the defender."""
    won = card.result != "success"
    turned = replace(
        card,
        result="success" if won else "failure",
        headline="Resisted" if won else "Not resisted",
        consequences=(),
    )
    return replace(settled, card=turned, is_defenders_view=True)


def _board(member: Member, call: Call, places: list[RequestCard]) -> CallBoard:
    roll_requests = [each.roll_request for each in places]
    knows_challenger = access.knows_challenger(member, call)
    withdrawing = plays(member, call.challenger) and not call.why_only_dm_cancels(roll_requests)
    title = f"{call.challenger}: {call.title}" if call.challenger else call.title
    can_cancel = member.can_play and (member.is_dm or withdrawing)
    return CallBoard(
        call,
        title if knows_challenger else roll_requests[0].title,
        knows_challenger,
        places,
        can_cancel,
    )


def _attempts(member: Member, roll_requests: list[RollRequest]) -> dict[int | None, list[Roll]]:
    """Each request's roll and its retries, by that roll's id.

    A contest's retries are left out, because each is a new call.
    """
    first = [roll_request.roll_id for roll_request in roll_requests if roll_request.roll_id]
    called = [
        roll_request.character_id
        for roll_request in roll_requests
        if not roll_request.call.challenger_id
    ]
    retries = Q(retry_of__gte=min(first, default=0), character__in=called, opponent=None)
    onwards: dict[int | None, list[Roll]] = defaultdict(list)
    for roll in visible_rolls(member).filter(Q(pk__in=first) | retries).order_by("-pk"):
        onwards[roll.pk].insert(0, roll)
        if roll.retry_of_id and not roll.opponent_id:
            onwards[roll.retry_of_id] = [*onwards[roll.pk]]
    return onwards


def boards(member: Member, calls: Sequence[Call]) -> list[CallBoard]:
    """The boards of any number of calls, in two queries."""
    roll_requests = list(access.visible_roll_requests(member).filter(call__in=calls))
    attempts, places = _attempts(member, roll_requests), defaultdict(list)
    for roll_request in roll_requests:
        seen = [cards.card(member, roll) for roll in attempts[roll_request.roll_id]]
        latest = place(member, roll_request, seen.pop() if seen else None)
        places[roll_request.call_id].append(replace(latest, earlier=tuple(seen)))
    return [_board(member, call, places[call.pk]) for call in calls]


def version_of(shown: object) -> str:
    """A hash of what a fragment shows.

    An unchanged fragment is not sent again, so its buttons are not replaced needlessly.
    """
    return fingerprint(repr(shown))


def show(request: HttpRequest, member: Member, call: Call) -> HttpResponse:
    [board] = boards(member, [call])
    version = version_of(board)
    if HtmxDetails(request).target != "board":
        return page(request, member, "calls/detail.html", board=board, version=version)
    if request.GET.get("seen") == version:
        return HttpResponse(status=204)
    return page(request, member, "calls/detail.html#board", board=board, version=version)


def show_new(request: HttpRequest, member: Member, act: Action) -> HttpResponse:
    """Respond to the form that made a call by showing the call's board."""
    call = access.visible_calls(member).get(action=act)
    return changed(show(request, member, call)) if HtmxDetails(request) else redirect(call)
