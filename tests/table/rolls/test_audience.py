"""Who learns of a roll, and how much."""

import re

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from characters.models import Roll
from tests.characters.pages import campaign_url, fresh, url, visit
from tests.factories import make_character
from tests.table.rolls.support import everywhere, latest, npc, pick, post

MADE, FAILED, FUMBLED = [17, 3], [2, 19], [1, 19, 10]


def test_a_roll_is_public_unless_the_roller_says_otherwise(table, garth, dice):
    dice.extend(MADE)
    card = pick(table.player, garth).send()
    assert "Made by 17" in visit(table.spectator, card.path).text


@pytest.mark.parametrize("audience", ["private", "blind"])
def test_a_hidden_roll_changes_no_page_of_anyone_else(table, garth, dice, audience):
    before = [everywhere(table, who, garth) for who in (table.other, table.spectator)]
    dice.extend(FAILED)
    card = pick(table.player, garth).send(audience=audience)
    assert [everywhere(table, who, garth) for who in (table.other, table.spectator)] == before
    assert visit(table.other, card.path).status == 404
    assert post(table.other, latest(table, "rolls:retry")).status == 404
    assert "Failed by 14" in visit(table.dm, card.path).text


def test_a_private_roll_and_its_retry_are_for_the_roller_and_the_dm(table, garth, dice):
    dice.extend(FAILED + MADE)
    first = pick(table.player, garth).send(audience="private")
    second = first.send(latest(table, "rolls:retry"))
    assert "Failed by 14" in first.text
    assert "Made by 12" in second.text
    assert visit(table.other, second.path).status == 404


def test_a_blind_roll_looks_the_same_to_its_roller_however_it_went(table, garth, dice):
    seen = set()
    for faces in (MADE, FAILED, FUMBLED):
        dice.extend(faces)
        card = pick(table.player, garth).send(audience="blind")
        refusal = post(table.player, latest(table, "rolls:retry"))
        log = visit(table.player, campaign_url("rolls:log", table))
        classes = re.findall(r'class="([^"]*)"', card.html + log.html)
        seen.add((card.text, refusal.text, *classes, *everywhere(table, table.player, garth)))
        assert Roll.objects.all().delete()[0] == 1
    assert len(seen) == 1
    assert "Rolled blind" in card.text


def test_a_player_does_not_learn_that_the_dm_rolled_for_them(table, garth, dice):
    before = everywhere(table, table.player, garth)
    dice.extend(MADE)
    card = pick(table.dm, garth).send(audience="blind")
    assert everywhere(table, table.player, garth) == before
    assert visit(table.player, card.path).status == 404


@pytest.mark.parametrize(("audience", "told"), [("public", 1), ("private", 0), ("blind", 0)])
def test_a_history_names_only_a_public_roll(table, dice, audience, told):
    idler = make_character(table.player, traits="Lazy")
    dice.extend([1, 14])
    page = visit(table.player, url("rolls:roll", idler, "trait:lazy:get_to_work"))
    page.send(audience=audience, note="Oversleeping")
    assert "lazy_day" in fresh(idler).state.conditions
    *_, day, history = everywhere(table, table.other, idler)
    for words in ("Failed by 12", "Oversleeping"):
        assert (words in day, words in history) == (told, told)


@pytest.mark.parametrize(
    ("roller", "audience", "refused"),
    [("player", "private", True), ("player", "blind", True), ("dm", "blind", False)],
)
def test_only_a_roll_that_the_player_knows_of_stops_an_undo(
    table, garth, dice, roller, audience, refused
):
    visit(table.player, url("spend", garth, "pick_pockets")).send(points=12)
    purchase = garth.entries.latest("pk")
    dice.extend(MADE)
    pick(getattr(table, roller), garth).send(audience=audience)
    answer = post(table.player, url("undo", garth, purchase.pk))
    assert ("has rolled that skill since" in answer.text) == refused
    assert fresh(garth).state.points == (8 if refused else 20)


def test_a_dm_reveals_a_roll_with_all_its_attempts_and_no_other(table, garth, dice):
    dice.extend(MADE + FAILED * 3)
    other = pick(table.player, garth).send(audience="blind")
    first = visit(table.dm, pick(table.player, garth).send(audience="blind").path)
    second = first.send(latest(table, "rolls:retry"))
    reveal = latest(table, "rolls:reveal")
    third = second.send(latest(table, "rolls:retry"))
    assert post(table.player, reveal).status == 403
    assert reveal not in second.send(reveal).forms
    for card, by in [(first, 14), (second, 19), (third, 24)]:
        assert f"Failed by {by}" in visit(table.other, card.path).text
    assert latest(table, "rolls:retry") in visit(table.player, third.path).forms
    assert visit(table.other, other.path).status == 404


def test_an_archived_campaign_reveals_nothing(table, garth, dice):
    dice.extend(MADE)
    pick(table.player, garth).send(audience="private")
    post(table.dm, campaign_url("people:archive", table))
    assert "archived" in post(table.dm, latest(table, "rolls:reveal")).text
    assert Roll.objects.get().audience == "chosen"


def test_secret_rolls_of_an_older_database_stay_secret(table, garth, dice):
    dice.extend(MADE * 2)
    public = pick(table.player, garth).send()
    secret = pick(table.dm, npc(table, "Pick Pockets 13")).send()
    loader = MigrationExecutor(connection).loader
    older = loader.project_state(("characters", "0005_reports"))
    migration = loader.get_migration("characters", "0006_audience")
    connection.check_constraints()
    with connection.schema_editor() as editor:
        migration.unapply(older.clone(), editor)
    stored = older.apps.get_model("characters", "Roll").objects.order_by("pk")
    assert list(stored.values_list("secret", flat=True)) == [False, True]
    with connection.schema_editor() as editor:
        migration.apply(older, editor)
    assert [visit(table.player, card.path).status for card in (public, secret)] == [200, 404]
    assert "Made by 17" in visit(table.dm, secret.path).text
