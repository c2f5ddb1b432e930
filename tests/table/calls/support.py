from uuid import uuid4

from campaign.audience import Audience
from rules.checks.rolls import Attempt
from rules.expressions.dice import FixedDice
from table.calls import services
from table.checks.roll_mode import RollMode
from table.rolls import services as rolls
from tests.characters.pages import Page, campaign_url, visit
from tests.factories import client_for, form

STEALTH = Attempt(what="skill:stealth", opposed=True, answers={"difficulty": 10})


def call(table, *characters, what="skill:climbing", difficulty=10, **more):
    attempt = Attempt(what=what, answers={"difficulty": difficulty})
    return services.call_for(
        table.dm, uuid4(), characters=characters, attempt=attempt, title="Climbing", **more
    ).call


def challenge_again(member, failed, *faces):
    dice = FixedDice(*faces)
    act = rolls.retry(member, uuid4(), failed=failed, dice=dice)
    assert not dice.left
    return act.call


def challenge(member, character, opponents, *faces, attempt=STEALTH, audience="everyone", **more):
    dice = FixedDice(*faces)
    mode = RollMode(Audience(audience), more.pop("typed", ()))
    act = rolls.challenge(
        member,
        uuid4(),
        character=character,
        attempt=attempt,
        opponents=opponents,
        mode=mode,
        dice=dice,
        **more,
    )
    assert not dice.left
    return act.call


def answer(member, call, character, *faces, **more):
    roll_request, dice = call.roll_requests.get(character=character), FixedDice(*faces)
    typed = more.pop("typed", ())
    services.answer(member, uuid4(), roll_request=roll_request, dice=dice, faces=typed, **more)
    assert not dice.left
    return call.roll_requests.get(character=character).roll


def totals(roll):
    return [[throw.total for throw in stage.throws] for stage in roll.outcome.stages]


def pop_up(table, member):
    return visit(member, campaign_url("calls:slot", table))


def index(table, member):
    return visit(member, campaign_url("calls:index", table))


def tap(table, member, call, character, **fields):
    """Press Roll in the pop-up."""
    roll_request, client = call.roll_requests.get(character=character), client_for(member)
    headers = {"HX-Request": "true", "HX-Target": f"roll_request-{roll_request.pk}"}
    address = campaign_url("calls:answer", table, roll_request.pk)
    return Page(client, client.post(address, form(**fields), headers=headers))
