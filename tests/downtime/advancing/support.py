from uuid import uuid4

from django.urls import reverse

from calendar_app.models import Event
from campaign.models import Campaign
from characters import ledger
from characters.models import Character
from downtime.advancing.services import advance, undo_advance
from rules.downtime.plans import Lesson, Plan
from rules.expressions.dice import RandomDice
from tests.factories import client_for, make_character


def student(member, name="Lira", **more):
    """Someone who sings and climbs in town, and only climbs on the road."""
    character = make_character(member, name, skills="Singing 1\nClimbing 0", **more)
    singing, climbing = Lesson(skill="singing", hours=4), Lesson(skill="climbing", hours=2)
    character.plan = Plan(town=(singing, climbing), road=(climbing,)).model_dump(mode="json")
    character.save()
    return character


def give(character, section, key, entry):
    act = character.entries.first().action
    ledger.record(act, character, character.state.put(section, key, entry), "Given")


def go(dm, days, seed=1, **more):
    return advance(dm, uuid4(), days=days, dice=RandomDice(seed), **more).advance


def undo(dm, step):
    undo_advance(dm, uuid4(), advance_id=step.pk)


def world():
    return Campaign.objects.get().day, dict(Character.objects.values_list("pk", "data"))


def url(table, route, *args):
    return reverse(route, args=[table.campaign.pk, *args])


def home(member):
    return client_for(member).get(member.campaign.get_absolute_url())


def event(table, title, days, **fields):
    day = table.campaign.day + days
    return Event.objects.create(campaign=table.campaign, title=title, day=day, **fields)
