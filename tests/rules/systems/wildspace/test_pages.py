import json
from io import StringIO

import pytest
from django.core.management import call_command
from pytest_django.asserts import assertContains

from characters.models import Roll
from rules.expressions.dice import FixedDice
from table.calls.models import Call
from tests.characters.pages import campaign_url, fresh, url, visit
from tests.factories import client_for, form, make_character
from tests.rules.systems.wildspace.support import GAME
from tests.table.calls.support import call, pop_up, tap
from tests.table.encounters.support import Evening
from tests.table.rolls.support import refigured


@pytest.fixture
def game():
    return "wildspace"


@pytest.fixture
def dorrik(table):
    return make_character(table.player, "Dorrik", skills="Sound Analysis", traits="Everdark")


def test_an_area_needs_a_name_and_has_one_try(table, dorrik, monkeypatch):
    monkeypatch.setattr("table.checks.recording.RandomDice", lambda: FixedDice(61))
    address = url("rolls:roll", dorrik, "skill:sound_analysis")
    assert "60% to succeed" in refigured(visit(table.player, address)).text
    assert visit(table.player, address).send(area=" ? ").errors == {"area": "Give a name."}
    assert "garbled" in visit(table.player, address).send(area="<b>Cistern</b>").text
    assert "no second try" in refigured(visit(table.player, address), area="b cistern b").text
    assert "area" in visit(table.player, address).send(area="<b>cistern</b>").errors
    assert Roll.objects.count() == 1
    assert "<b>Cistern</b> Sounded on" in visit(table.player, dorrik.get_absolute_url()).text


def test_a_player_who_is_called_on_must_name_the_area(table, dorrik):
    first, second = (call(table, dorrik, what="skill:sound_analysis") for _ in range(2))
    assert "Which area?" in pop_up(table, table.player).text
    assert "Give a name." in tap(table, table.player, first, dorrik).text
    tap(table, table.player, first, dorrik, area="Cistern")
    assert "no second try" in tap(table, table.player, second, dorrik, area="cistern").text
    assert Roll.objects.count() == 1


def test_an_area_that_the_dm_names_cannot_be_renamed(table, dorrik):
    def ask():
        asked = form(what="skill:sound_analysis", characters=[dorrik.pk], area="Cistern")
        return client_for(table.dm).post(campaign_url("calls:new", table), asked)

    ask()
    tap(table, table.player, Call.objects.get(), dorrik, area="Elsewhere")
    assert "Cistern Sounded on" in visit(table.player, dorrik.get_absolute_url()).text
    assertContains(ask(), "no second try")


def test_the_board_marks_the_order_as_a_house_rule(table, dorrik):
    board = client_for(table.player).get(Evening(table, dorrik).url())
    assertContains(board, "The order is Agility + d10, highest first.")
    assertContains(board, "#setting-initiative")


def test_a_slot_skill_is_printed_with_no_percentage_of_its_own(tmp_path):
    sheet = {"name": "Dorrik", "rulebook": "wildspace", "skills": {"Sound Analysis": 0}}
    sheet["format"] = 1
    sheet["stats"] = {stat.name: stat.usual for stat in GAME.rulebook.rolled_stats}
    (file := tmp_path / "dorrik.json").write_text(json.dumps(sheet))
    call_command("sheet", str(file), stdout=(out := StringIO()))
    assert "Sound Analysis 50% Mental 1, Physical 1" in " ".join(out.getvalue().split())


@pytest.mark.parametrize("key", ["origins", "size-slots", "free-slot", "chance-sound_analysis"])
def test_in_play_these_are_the_dms(table, dorrik, key):
    address = url("characters:deed", dorrik, key)
    assert [visit(who, address).status for who in (table.player, table.dm)] == [403, 200]


def test_a_player_fills_a_free_slot(table, dorrik):
    visit(table.player, url("characters:deed", dorrik, "fill-slot")).send(
        skill="style_analysis:physical"
    )
    ranks = {line.ref.name: line.rank for line in fresh(dorrik).sheet.skills}
    assert ranks == {"Sound Analysis": "Mental 1", "Style Analysis": "Physical 1"}


def test_the_dm_can_call_for_a_second_study_in_a_new_fight(table):
    make_character(table.player, "Ana", skills="Style Analysis")
    isaude = make_character(table.player, "Isaude", skills="Style Analysis")

    def ask(**more):
        asked = form(what="skill:style_analysis", characters=[isaude.pk], subject="Vorr", **more)
        return client_for(table.dm).post(campaign_url("calls:new", table), asked)

    ask()
    tap(table, table.player, Call.objects.get(), isaude)
    refused = ask()
    assertContains(refused, "It takes a new fight")
    assertContains(refused, "This is a new fight")
    ask(new_fight="on")
    tap(table, table.player, Call.objects.latest("pk"), isaude)
    assert Roll.objects.count() == 2


def test_the_screen_gives_a_climbers_chance_where_they_are(table, dorrik):
    visit(table.player, url("characters:deed", dorrik, "go-aloft")).send(place="rigging")
    screen = visit(table.dm, campaign_url("screen:index", table)).text
    assert "Climbing check" in screen
    assert "On anything else" not in screen
    assert "To hit on the ropes" not in screen
