from uuid import uuid4

from campaign.audience import Audience
from campaign.models import Campaign
from rules.checks.rolls import Attempt
from rules.expressions.dice import FixedDice
from table.checks.roll_mode import RollMode
from table.dicebox import services
from table.rolls.services import roll


def settle(table, **settings):
    Campaign.objects.filter(pk=table.campaign.pk).update(**settings)
    table.campaign.refresh_from_db()


def throws(member, expression, *faces, character=None, audience=Audience.EVERYONE, typed=()):
    return services.throw(
        member,
        uuid4(),
        expression=expression,
        character=character,
        mode=RollMode(audience, typed),
        dice=FixedDice(*faces),
    ).throw


def rolls(member, character, skill, *faces, audience=Audience.EVERYONE, typed=(), **more):
    attempt = Attempt(what=f"skill:{skill}", opposed="opponent" in more)
    how = {"dice": FixedDice(*faces), "mode": RollMode(audience, typed)}
    return roll(member, uuid4(), character=character, attempt=attempt, **how, **more).rolls.get()


def says(member, text):
    return services.say(member, uuid4(), text=text).message
