"""One roll for a whole group. The game says which member makes it, and with what."""

from collections.abc import Sequence

from campaign.actions import action
from campaign.audience import Audience
from campaign.events.outbox import tell
from campaign.models import Action, Campaign
from campaign.policies import PLAYERS
from characters import access
from characters.models import Character
from rules.checks.groups import GroupAttempt
from rules.checks.rolls import Attempt
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.names import either
from table.calls import checks, contests
from table.calls.event_kinds import ROLL_REQUESTED
from table.calls.models import RequestStatus, RollRequest
from table.calls.services import settle
from table.checks.recording import require_first_try
from table.checks.roll_mode import RollMode


def attempt_of(campaign: Campaign, group: Sequence[Character], attempt: Attempt) -> GroupAttempt:
    if len(group) < 2:
        raise Refusal("A group takes at least two.", field="characters")
    members = [checks.actor_of(campaign, character) for character in group]
    return campaign.system.groups.group_attempt(members, attempt)


@action("group_roll", PLAYERS, group=access.CHARACTER, opponents=access.OPPONENT)
def roll_together(
    act: Action,
    *,
    group: Sequence[Character],
    attempt: Attempt,
    opponents: Sequence[Character] = (),
    audience: Audience = Audience.EVERYONE,
    faces: tuple[int, ...] = (),
    note: str = "",
    dice: Dice | None = None,
) -> None:
    """Roll once for a group, led by its first member.

    The roll is made at once if its dice were typed in, or if the group has an NPC, which also makes
    it blind.
    """
    require_first_try(act, attempt)
    for character in group:
        character.require_in_play()
    if both := [str(character) for character in opponents if character in group]:
        raise Refusal(f"{either(both, 'and')} cannot be on both sides.", field="opponents")
    joint = attempt_of(act.campaign, group, attempt.but(opposed=bool(opponents)))
    access.OWN_CHARACTER.require(act.member, group[0])
    roller, secret = group[joint.roller], any(character.is_npc for character in group)
    audience = Audience.DM if secret else audience
    company = f"{either(map(str, group), 'and')}. {joint.explanation}"
    if opponents:
        own = checks.own_attempt(act.campaign, roller, joint.attempt)
        mode = RollMode(audience, faces)
        contests.begin(act, roller, own, opponents, mode, note, company=company, dice=dice)
        return
    checks.alone(act.campaign, roller, joint.attempt)
    call = act.campaign.calls.create(
        action=act,
        title=joint.title,
        asked=joint.attempt.model_dump(mode="json"),
        note=note,
        audience=audience,
        company=company,
    )
    roll_request = RollRequest.objects.create(call=call, character=roller, title=joint.title)
    tell(act, ROLL_REQUESTED, roll_request)
    if secret or faces:
        settle(act, roll_request, {}, faces, dice)
    if secret:
        call.roll_requests.update(standing=RequestStatus.UNASKED)
