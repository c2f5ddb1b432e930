"""The roll pages in a game where a d100 must not exceed a target."""

from uuid import uuid4

import pytest

from characters.models import Roll
from characters.operations.services import perform
from characters.points.services import spend
from rules.catalogue.rulebook import SkillRef
from rules.checks.groups import Groups
from rules.checks.rolls import Attempt
from rules.expressions.dice import FixedDice
from rules.expressions.notation.reader import read
from rules.formats.sheet_names import SheetNames
from rules.systems import get_system
from rules.systems.percentile.injuries import damage_taken
from table.checks import cards
from table.checks.roll_mode import RollMode
from table.dicebox.services import throw
from table.rolls.services import roll
from tests.characters.pages import campaign_url, fresh, url, visit
from tests.factories import make_character
from tests.table.calls.support import answer, challenge, index, pop_up
from tests.table.rolls.support import everywhere, latest, refigured
from tests.tokens import without_tokens

WRESTLE = Attempt(what="stat:strength", opposed=True)


@pytest.fixture
def game():
    return "percentile"


@pytest.fixture
def brutus(table):
    return make_character(table.player, "Brutus", stats={"strength": 62})


@pytest.fixture
def ogre(table):
    return make_character(table.dm, "Ogre", stats={"strength": 83})


def hurt(table, who, damage):
    perform(table.dm, uuid4(), character=who, key="injury", answers={"damage": damage})


def heave(table, brutus):
    return visit(table.player, url("rolls:roll", brutus, "stat:strength"))


def test_the_form_has_no_difficulty(table, brutus):
    page = heave(table, brutus)
    assert "Simple test Against someone" in page.text
    assert "difficulty" not in page.text
    assert "72% to succeed" in refigured(page, modifier=10).text


def test_the_card_and_the_log_show_the_die_and_its_target(table, brutus, dice):
    dice.append(37)
    card = heave(table, brutus).send(modifier=-20)
    assert "Made by 5" in card.text
    assert "37 against 42 or less 62 Strength −20 Modifier" in card.text
    log = visit(table.other, campaign_url("rolls:log", table, skill="strength"))
    assert "37 Brutus Strength 37 against 42 Made by 5" in log.text
    assert "die d100" in log.html
    html = without_tokens(log.html)
    assert "d20" not in html.replace("2d20kl1", "").replace('"d20">d20', "")


@pytest.mark.parametrize(
    ("typed", "face"),
    [("00", 100), ("07", 7), ("40 7", 47), ("4,7", 47), ("00 0", 100), ("00 5", 5), ("10 0", 10)],
)
def test_a_physical_d100_is_one_number_or_two(table, brutus, physical, dice, typed, face):
    heave(table, brutus).send(faces=typed)
    assert cards.card(table.dm, Roll.objects.get()).natural.face == face


@pytest.mark.parametrize("typed", ["101", "47 3", "4 17"])
def test_what_a_d100_cannot_show_is_refused(table, brutus, physical, typed):
    assert "faces" in heave(table, brutus).send(faces=typed).errors
    assert not Roll.objects.exists()


def test_a_contest_goes_to_the_wider_margin(table, brutus):
    oren = make_character(table.other, "Oren", stats={"strength": 40})
    call = challenge(table.player, brutus, [oren], 37, attempt=WRESTLE)
    # His margins are 0 to 61. She matches m on 40 − m faces, and 0 even by failing.
    assert f"{(100 + sum(range(40))) / 62:.1f}% to resist" in pop_up(table, table.other).text
    answer(table.other, call, oren, 15)
    assert "15 Resisted 37 against 62, then 15 against 40" in index(table, table.other).text
    assert "37 Lost 37 against 62, then 15 against 40" in index(table, table.player).text


def test_a_defender_who_is_always_asked_has_odds_over_all_the_challengers_dice(table):
    thief = make_character(
        table.player, "Thief", skills="Stealth 20", stats={"agility_modifier": 0}
    )
    stats = {"intelligence_modifier": 0, "willpower_modifier": 0}
    guard = make_character(table.other, "Guard", skills="Perception 50", stats=stats)
    challenge(table.player, thief, [guard], 90, attempt=Attempt(what="skill:stealth", opposed=True))
    noticed = sum(50 - max(0, 20 - face) for face in range(1, 101)) / 100
    assert f"{noticed:.1f}% to resist" in pop_up(table, table.other).text


def test_a_patient_is_not_asked_and_their_sheet_changes(table, dice):
    medic = make_character(table.player, "Medic", skills="First Aid 48")
    oren = make_character(table.other, "Oren")
    hurt(table, oren, 10)
    page = visit(table.player, url("rolls:roll", medic, "skill:first_aid", opposed=1))
    assert "On Medic On someone else" in page.text
    dice.append(10)  # 48 + 12, made by 50.
    card = page.send(opponent=oren.pk)
    assert "Medic: First Aid on Oren" in card.text
    assert "5 damage healed" in card.text
    assert damage_taken(fresh(oren).state) == 5
    assert not table.campaign.calls.exists()


def test_the_injury_of_a_hidden_patient_is_not_told(table, brutus, ogre):
    hurt(table, ogre, 170)
    attempt, public = Attempt(what="skill:first_aid", opposed=True), RollMode()
    dice = FixedDice(2)
    roll(
        table.dm,
        uuid4(),
        character=brutus,
        attempt=attempt,
        opponent=ogre,
        dice=dice,
        mode=public,
    )
    assert "17 damage healed" in visit(table.dm, latest(table)).text
    for text in (visit(table.player, latest(table)).text, *everywhere(table, table.player, brutus)):
        assert "damage healed" not in text
        assert "of 170" not in text


def test_an_exact_roll_in_a_slow_contest_does_not_undo_what_was_bought_meanwhile(table):
    thief = make_character(table.player, "Thief", skills="Stealth 20", points=9)
    guard = make_character(table.other, "Guard")
    sneak = Attempt(what="skill:stealth", opposed=True)
    call = challenge(table.player, thief, [guard], 32, attempt=sneak)
    ref = table.campaign.system.rulebook.find_skill("Stealth")
    spend(table.player, uuid4(), character=thief, ref=ref, points=9)
    assert "exact" in answer(table.other, call, guard, 99).outcome.consequences[-1]
    assert fresh(thief).state.skills["stealth"].level == 29


@pytest.mark.parametrize("npc_begins", [True, False])
def test_no_page_tells_an_npcs_die_target_or_margin(table, brutus, ogre, npc_begins):
    if npc_begins:
        call = challenge(table.dm, ogre, [brutus], 26, attempt=WRESTLE)
        answer(table.player, call, brutus, 37)
    else:
        call = challenge(table.dm, brutus, [ogre], 37, 26, attempt=WRESTLE)
    assert "26 against 83 or less" in visit(table.dm, latest(table)).text
    card = visit(table.player, latest(table)).text
    assert "37" in card
    for text in (card, index(table, table.player).text, *everywhere(table, table.player, brutus)):
        assert {"26", "83", "57"}.isdisjoint(text.replace(",", " ").replace(".", " ").split())


def test_a_target_that_a_hidden_challenger_may_have_moved_is_left_out(table, brutus, ogre):
    call = challenge(table.dm, ogre, [brutus], 26, attempt=WRESTLE)
    [stage] = cards.card(table.player, answer(table.player, call, brutus, 37)).stages
    assert (stage.throws[0].under, stage.verdict) == (None, "Brutus made it")


def test_the_fairness_page_knows_that_low_is_good(table):
    throw(table.player, uuid4(), expression="40d%", dice=FixedDice(*range(1, 41)))
    text = visit(table.player, campaign_url("dicebox:fairness", table)).text
    assert "d100 low is good Running low" in text
    assert "so that is lucky" in text


@pytest.mark.parametrize("key", ["percentile", "the-game", "wildspace"])
def test_the_dice_box_reads_the_name_of_every_stat_and_skill(key):
    system = get_system(key)
    state = system.average()
    names, sheet = SheetNames(system, state), system.sheet(state)
    untrained = system.skill_lines(state, [SkillRef(s) for s in system.rulebook.skills.values()])
    numbers = {line.ref.name: line.rating.total for line in untrained if line.rating}
    numbers |= {line.stat.name: line.value.total for line in sheet.stats.values()}
    for name, number in numbers.items():
        assert read(f"{name} − d100", names).roll(FixedDice(7)).total == number - 7


def test_a_game_without_group_rolls_offers_none(table, monkeypatch):
    assert "Group roll" in visit(table.dm, campaign_url("rolls:log", table)).text
    monkeypatch.setattr(table.campaign.system, "groups", Groups(table.campaign.system))
    for route in ("rolls:log", "calls:index"):
        assert "Group roll" not in visit(table.dm, campaign_url(route, table)).text
    assert "for themselves" in visit(table.dm, campaign_url("calls:group", table)).text
