from uuid import uuid4

from characters.models import Character
from rules.checks.rolls import Attempt
from rules.expressions.dice import FixedDice
from table.calls.services import call_for
from table.rolls.services import challenge
from tests.factories import make_character
from tests.site.routes.roles import BUTTON, DM, MEMBERS, OWNER, PLAYERS, Route

ROUTES = {
    "calls:index": Route(MEMBERS),
    "calls:detail": Route(MEMBERS),
    "calls:slot": Route(MEMBERS),
    "calls:new": Route(DM),
    "calls:new_odds": Route(DM, **BUTTON),
    "calls:group": Route(PLAYERS),
    "calls:group_odds": Route(PLAYERS, **BUTTON),
    "calls:rest": Route(DM, **BUTTON),
    "calls:cancel": Route(OWNER, **BUTTON, args={"call_id": "contest"}),
    "calls:answer": Route(OWNER),
    "calls:odds": Route(OWNER, **BUTTON),
}


def props(table, scene):
    own = Character.objects.get(pk=scene["character_id"])
    luck = Attempt(what="stat:luck")
    call = call_for(table.dm, uuid4(), characters=[own], attempt=luck, title="Luck").call
    contest = challenge(
        table.player,
        uuid4(),
        character=own,
        attempt=luck.but(opposed=True),
        opponents=[make_character(table.other, "Rival")],
        dice=FixedDice(20, 1),
    ).call
    return {
        "call_id": call.pk,
        "roll_request_id": call.roll_requests.get().pk,
        "contest": contest.pk,
    }
