from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from calendar_app.presets import load_preset
from campaign.models import Campaign
from characters.models import Character
from characters.operations import services as operations
from rules.errors import Refusal
from rules.expressions.dice import RandomDice
from tests.downtime.advancing.support import go, undo, url, world
from tests.factories import HTMX, client_for, form, make_character


@pytest.fixture
def game():
    return "the-game"


def hurt(table, member, name, amount=12):
    """Twelve points are all of a character's Critical Hit Points."""
    character, answers = make_character(member, name), {"amount": amount, "kind": "critical"}
    operations.perform(
        table.dm,
        uuid4(),
        character=character,
        key="body-damage",
        answers=answers,
        dice=RandomDice(1),
    )
    return character


def conditions(character):
    return [c.name for c in Character.objects.get(pk=character.pk).state.conditions.values()]


def advance(table, headers=None, **fields):
    return client_for(table.dm).post(
        url(table, "calendar:advance"), form(**fields), headers=headers
    )


def test_the_preview_names_whoever_will_die(table):
    hurt(table, table.player, "Bram")
    panel = client_for(table.dm).get(url(table, "calendar:advance"), headers=HTMX)
    assertContains(panel, "Bram is in a coma, and will die in")


@pytest.mark.parametrize("headers", [HTMX, None])
@pytest.mark.parametrize("asked", [{"days": 1}, {"quick": 10}, {"date": "+3"}])
def test_an_advance_waits_until_the_dm_accepts_a_death(table, headers, asked):
    bram = hurt(table, table.player, "Bram")
    before = world()
    warning = advance(table, headers, **asked)
    assertContains(warning, "Bram is in a coma")
    assertContains(warning, f'name="accepted" value="{bram.pk} "')
    assert world() == before
    advance(
        table, headers, days=warning.context["form"].cleaned_data["days"], accepted=f"{bram.pk} "
    )
    assert conditions(bram) == ["Dead"]


def test_accepting_one_death_does_not_accept_another(table):
    bram, guard = hurt(table, table.player, "Bram"), hurt(table, table.dm, "The guard")
    assertContains(advance(table, days=1, accepted=bram.pk), "The guard is in a coma")
    assertContains(advance(table, days=1, accepted="everyone"), "out of date")
    with pytest.raises(Refusal, match="will die"):
        go(table.dm, 1)
    assert conditions(bram) == conditions(guard) == ["Comatose"]


def test_undoing_the_advance_brings_the_dead_back(table):
    bram = hurt(table, table.player, "Bram")
    before = world()
    step = go(table.dm, 7, accepted=[bram.pk])
    report = client_for(table.player).get(url(table, "reports:party", step.pk))
    assertContains(report, "Died in the coma")
    undo(table.dm, step)
    assert world() == before


def test_the_dead_hold_up_no_advance(table):
    hurt(table, table.player, "Bram", 13)
    assert go(table.dm, 3).days == 3


def test_an_npc_sleeps_its_damage_off(table):
    guard = hurt(table, table.dm, "The guard", 3)
    go(table.dm, 1)
    assert Character.objects.get(pk=guard.pk).state.counters.keys() == {"critical_damage"}


def test_the_pages_say_nothing_of_roads_plans_or_ten_days(table):
    Campaign.objects.update(calendar=load_preset("gregorian").model_dump(mode="json"))
    bram = hurt(table, table.player, "Bram", 3)
    step, client = go(table.dm, 7, place="road"), client_for(table.dm)
    assertContains(client.get(url(table, "calendar:advance")), "A week")
    for page in (
        url(table, "calendar:advance"),
        url(table, "reports:party", step.pk),
        url(table, "reports:of_character", bram.pk),
        url(table, "reports:dice", step.pk, bram.pk),
    ):
        response = client.get(page)
        for word in ("road", "town", "ten-day", "No plan", "miles", "skill progress"):
            assertNotContains(response, word)


def test_a_year_takes_no_more_queries_than_a_day(table):
    for number in range(4):
        hurt(table, table.player, f"Bram {number}", 3)
    counts = []
    for days in (1, 365):
        with CaptureQueriesContext(connection) as queries:
            step = go(table.dm, days)
        counts.append(len(queries))
        undo(table.dm, step)
    assert counts[0] == counts[1]
