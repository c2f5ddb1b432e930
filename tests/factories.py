"""A campaign and the people around it, for any test that needs a database."""

from dataclasses import dataclass
from uuid import uuid4

import pytest
from django.test import Client

from calendar_app.presets import load_preset
from campaign.models import Campaign, Member, Role, User

PASSWORD = "four seasons, five days"
HTMX = {"HX-Request": "true", "HX-Target": "panel"}


def make_user(username, **fields):
    return User.objects.create_user(username, password=PASSWORD, **fields)


def make_campaign(name="The Ferry at Hovair", year=3031, day_of_year=104, **fields):
    calendar = load_preset("riverish")
    return Campaign.objects.create(
        name=name,
        game="world-of-empire",
        calendar=calendar.model_dump(mode="json"),
        day=calendar.day_number(year, day_of_year),
        **fields,
    )


def seat(campaign, username, role):
    return Member.objects.create(campaign=campaign, user=make_user(username), role=role)


def client_for(who):
    """A test client logged in as a member or a user."""
    client = Client()
    client.force_login(getattr(who, "user", who), "django.contrib.auth.backends.ModelBackend")
    return client


def form(**fields):
    """What a browser posts from an `ActionForm`."""
    return {"once": uuid4(), **fields}


@dataclass
class Table:
    campaign: Campaign
    dm: Member
    player: Member
    other: Member
    spectator: Member
    outsider: User


@pytest.fixture
def table(db):
    """A campaign on Winter 12, 3031. Each username is the name of its field."""
    campaign = make_campaign()
    return Table(
        campaign,
        dm=seat(campaign, "dm", Role.DM),
        player=seat(campaign, "player", Role.PLAYER),
        other=seat(campaign, "other", Role.PLAYER),
        spectator=seat(campaign, "spectator", Role.SPECTATOR),
        outsider=make_user("outsider"),
    )
