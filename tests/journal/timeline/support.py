"""Things that happen in a campaign, each through the service that does it."""

from uuid import uuid4

from calendar_app.events import services as events
from campaign.audience import Audience
from campaign.models import Member
from characters.models import Roll
from characters.points.services import spend
from journal.pages import services as pages
from journal.timeline.moments import Window
from journal.timeline.sources import moments
from rules.checks.rolls import Attempt
from rules.expressions.dice import RandomDice
from table.checks.roll_mode import RollMode
from table.encounters import play
from table.encounters import services as encounters
from table.rolls import services as rolls


def now(member):
    """The member as the next request would find them."""
    return Member.objects.get(pk=member.pk)


def seen(member, kind, **window):
    return list(moments(now(member), Window(**window), [kind]))


def write(member, title, **fields):
    return pages.write(member, uuid4(), title=title, **fields).versions.get().page


def announce(member, title, day, **details):
    events.add(member, uuid4(), details=events.Details(title, day, **details))
    return member.campaign.events.latest("pk")


def buy_level(member, character, skill):
    character.refresh_from_db()
    system = member.campaign.system
    ref = system.rulebook.find_skill(skill)
    [line] = system.skill_lines(character.state, [ref])
    return spend(member, uuid4(), character=character, ref=ref, points=line.step.due).entries.get()


def rolled(member, character, result, chance=0.5, *, audience=Audience.EVERYONE, **fields):
    """A real roll, whose result and odds are then set to what the test needs."""
    attempt, mode = Attempt(what="skill:singing"), RollMode(audience)
    act = rolls.roll(
        member, uuid4(), character=character, attempt=attempt, dice=RandomDice(1), mode=mode
    )
    roll = act.rolls.get()
    outcome = roll.rolled | {"result": result}
    Roll.objects.filter(pk=roll.pk).update(rolled=outcome, chance=chance, **fields)
    return roll


def prepare(dm, name, *characters):
    encounters.prepare(dm, uuid4(), name=name, newcomers=encounters.Newcomers(characters))
    return dm.campaign.encounters.latest("pk")


def next_round(dm, encounter):
    encounter.refresh_from_db()
    play.next_round(dm, uuid4(), encounter=encounter, seen=encounter.fight.round)
