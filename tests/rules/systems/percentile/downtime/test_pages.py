"""Lessons, guilds, animals and trails, through the site."""

from uuid import uuid4

import pytest

from campaign.models import Campaign
from characters.operations import services as operations
from downtime.training.services import add_lesson
from rules.checks.rolls import Attempt
from rules.expressions.dice import FixedDice
from table.checks.cards import card
from table.rolls import services as rolls
from tests.characters.pages import campaign_url, fresh, url, visit
from tests.downtime.advancing.support import go, undo, world
from tests.factories import make_campaign, make_character, seat
from tests.rules.systems.percentile.downtime.support import lesson

EMPIRES_WORDS = ("trainer", "Trainer", "learning roll", "Level", "level", "Alone", "roll-off")


@pytest.fixture
def game():
    return "percentile"


@pytest.fixture
def ana(table):
    skills = "Hunting 20\nInstruction 30\nAnimal Training 40\nTracking 40"
    return make_character(table.player, "Ana", skills=skills, money=100_00)


def test_a_player_hires_a_teacher_in_the_games_own_words(table, ana):
    form = visit(table.player, url("add_lesson", ana, "town"))
    typed = {"skill": "hunting", "hours": "8", "trainer": "hired", "level": "55", "fee": "2 gold"}
    assert form.send(**typed).errors == {"teaching": "Give the teacher’s Instruction."}
    planner = form.send(**typed, teaching="35", target="30")
    assert "with a hired teacher (55%, Instruction 35%, 2 gold a day), until 30%" in planner.text
    assert "82%a test" in planner.text  # 35 + 55 − 20, and a modifier of 12.
    assert not [word for word in EMPIRES_WORDS if word in form.text + planner.text]
    assert (
        visit(table.player, url("change_lesson", ana, "town", "hunting")).values["teaching"] == "35"
    )


def test_the_planner_tells_nothing_of_an_npc_who_teaches(table, ana):
    harl = make_character(table.dm, "Harl", skills="Hunting 61\nInstruction 17")
    add_lesson(table.dm, uuid4(), character=ana, place="town", lesson=lesson(character=harl.pk))
    assert "82%a test" in visit(table.dm, url("training", ana, "town")).text
    planner = visit(table.player, url("training", ana, "town"))
    assert "there is no forecast" in planner.text
    assert "0 of 40 hours" in planner.text
    assert not [secret for secret in ("Harl", "82%", "teacher’s Hunting") if secret in planner.html]


def test_a_roll_tells_nothing_of_an_npc_who_is_taught(table, ana):
    harl = make_character(table.dm, "Harl", skills="Hunting 23")
    attempt = Attempt(what="skill:instruction", opposed=True, answers={"taught": "hunting"})
    dice = FixedDice(10, 3)
    rolls.roll(table.dm, uuid4(), character=ana, attempt=attempt, opponent=harl, dice=dice)
    rolls.reveal(table.dm, uuid4(), hidden=table.campaign.rolls.get())
    made = table.campaign.rolls.get()
    assert fresh(harl).state.skills["hunting"].level == 25
    assert card(table.dm, made).headline == "Made by 41"
    seen = visit(table.player, made.get_absolute_url()).text
    assert "Harl gains 2 points of Hunting" in seen
    assert "Made by" not in seen
    assert "The student’s" not in seen


def test_everything_is_in_the_report_and_an_undo_takes_it_back(table, ana):
    def do(key, **answers):
        operations.perform(table.player, uuid4(), character=ana, key=key, answers=answers)

    do("join-guild", name="The Lodge", skill="Hunting", flat="5")
    do("note-trail", name="a boar")
    attempt = Attempt(what="trick:new", answers={"animal": "Rex", "trick": "Sit"})
    rolls.roll(table.player, uuid4(), character=ana, attempt=attempt, dice=FixedDice(1))
    taught = lesson(7, level=90, teaching=90, fee=1_00)
    add_lesson(table.player, uuid4(), character=ana, place="town", lesson=taught)
    before = world()
    step = go(table.dm, 31)
    report = visit(table.player, campaign_url("reports:party", table, step.pk)).text
    for news in ("Hunting 20", "paid 5 gold in dues", "Rex learned “Sit”", "a boar went cold"):
        assert news in report
    assert fresh(ana).state.money == 64_00
    undo(table.dm, step)
    assert world() == before


def test_a_player_cannot_give_themselves_a_rank(table, ana):
    sheet = visit(table.player, url("deed", ana, "join-guild")).send(name="Lodge", skill="Hunting")
    assert "Rank and dues" not in sheet.text
    assert visit(table.player, url("deed", ana, "guild-standing:lodge")).status == 403
    ranked = visit(table.dm, url("deed", ana, "guild-standing:lodge")).send(rank="journeyman")
    assert "Masterwork" in ranked.text


def test_nobody_is_nagged_for_a_plan_that_needs_a_teacher(table, ana):
    assert "no training plan" not in visit(table.player, table.campaign.get_absolute_url()).text


def test_a_game_without_lessons_offers_none(db):
    campaign = make_campaign(game="the-game")
    dm, player = seat(campaign, "dm", "dm"), seat(campaign, "player", "player")
    bo = make_character(player, "Bo")
    pages = (campaign.get_absolute_url(), bo.get_absolute_url(), url("training", bo, "town"))
    for address in pages:
        text = visit(player, address).text
        assert not [word for word in ("lesson", "training plan", "On the road") if word in text]
    assert visit(dm, url("add_lesson", bo, "town")).status == 404


def test_a_retired_skill_is_planned_only_by_someone_who_has_it(table, ana):
    table.campaign.house_rules = {
        "skills": {key: {"retired": True} for key in ("climb", "hunting")}
    }
    table.campaign.save()
    form = visit(table.player, url("add_lesson", ana, "town"))
    terms = {"hours": "2", "trainer": "hired", "level": "50", "teaching": "50"}
    assert 'value="Climb"' not in form.html
    assert "retired" in form.send(skill="Climb", **terms).errors["skill"]
    assert "0 of 40 hours" in form.send(skill="Hunting", **terms).text


def test_a_lesson_and_a_guild_outlast_a_skill_that_the_dm_takes_away(table, ana):
    smithing = {"name": "Smithing", "group": "Craft", "rating_base": "strength_modifier"}
    campaigns = Campaign.objects.filter(pk=table.campaign.pk)
    campaigns.update(house_rules={"skills": {"smithing": smithing}})
    visit(table.player, url("deed", ana, "join-guild")).send(name="Smiths", skill="Smithing")
    terms = {"hours": "8", "trainer": "hired", "level": "50", "teaching": "50"}
    planner = visit(table.player, url("add_lesson", ana, "town")).send(skill="Smithing", **terms)
    assert "0 of 40 hours" in planner.text
    campaigns.update(house_rules={})
    assert go(table.dm, 40).days == 40
    assert "No lessons yet" in visit(table.player, url("training", ana, "town")).text
    assert "Smiths Smithing 0%" in visit(table.player, ana.get_absolute_url()).text
