"""Whatever refers to a character carries on without it, while it is deleted and once purged."""

from io import BytesIO
from uuid import uuid4

import pytest

from campaign.models import Campaign
from characters.access import visible_rolls
from characters.models import Character, Roll
from characters.plans import plan_of
from characters.points.services import award, spend, take_back
from downtime.training.services import add_lesson
from rules.catalogue.rulebook import SkillRef
from rules.checks.rolls import Attempt
from rules.downtime.plans import Lesson, Trainer
from rules.errors import Refusal
from rules.expressions.dice import RandomDice
from table.calls import services as calls
from table.calls.access import waiting_for
from table.calls.models import Call
from table.checks import cards
from table.checks.roll_mode import RollMode
from table.encounters import access as fights
from table.rolls.services import roll
from tenday.archive.exporting import export_as
from tenday.archive.importing import import_campaign
from tests.characters.pages import campaign_url, fresh, url, visit
from tests.downtime.advancing.support import go, student, undo
from tests.factories import make_character
from tests.table.calls.support import STEALTH, answer, call, challenge, index
from tests.table.encounters.support import Evening
from tests.tenday.deleting.support import a_month_later, delete, out_of_step, restore


@pytest.fixture(params=["deleted", "purged"])
def remove(request, table):
    def remove(character):
        delete(table.dm, character)
        if request.param == "purged":
            a_month_later()

    return remove


@pytest.fixture
def lira(table):
    return make_character(table.player, skills="Stealth 3\nClimbing 1\nSinging 5")


@pytest.fixture
def tam(table):
    return make_character(table.other, "Tam", skills="Stealth 1\nClimbing 1\nSinging 1")


def test_its_own_rolls_go_and_a_contest_stays_for_the_other_side(table, lira, tam, remove):
    roll(table.player, uuid4(), character=lira, attempt=Attempt(what="skill:singing"))
    attacked = answer(table.other, challenge(table.player, lira, [tam], 20, 1), tam, 10, 10)
    defended = answer(table.player, challenge(table.other, tam, [lira], 20, 1), lira, 10, 10)
    remove(lira)

    assert set(visible_rolls(table.other)) == {attacked, defended}
    for made in (attacked, defended):
        page = visit(table.other, made.get_absolute_url())
        assert "Lira" in page.text
        assert f'"{lira.get_absolute_url()}"' not in page.html
    assert index(table, table.other).status == 200
    assert out_of_step() == []


def test_a_roll_against_an_npc_keeps_its_numbers_secret(table, lira, remove):
    spy = make_character(table.dm, "Spy", notes="A double agent")
    made = {"attempt": STEALTH, "mode": RollMode(), "dice": RandomDice(1)}
    rolled = roll(table.dm, uuid4(), character=lira, opponent=spy, **made).rolls.get()
    before = cards.card(table.player, rolled)
    remove(spy)

    assert not before.whole
    assert cards.card(table.player, Roll.objects.get()).stages == before.stages
    assert not cards.card(table.player, Roll.objects.get()).whole


def test_only_a_name_outlasts_the_purge_and_only_while_a_roll_needs_it(table, tam):
    lira = make_character(table.player, skills="Stealth 3", notes="Fears geese")
    answer(table.other, challenge(table.player, lira, [tam], 20, 1), tam, 10, 10)
    delete(table.dm, lira)
    a_month_later()
    assert Character.everyone.values_list("name", "data", "notes").get(pk=lira.pk) == (
        "Lira",
        {},
        "",
    )
    assert not lira.entries.exists()
    with pytest.raises(Refusal):
        restore(table.dm, lira)

    delete(table.dm, tam)
    a_month_later()
    assert [model.exists() for model in (Character.everyone, Roll.objects, Call.objects)] == [
        False
    ] * 3


def test_a_call_stops_waiting_for_it(table, lira, tam, remove):
    asked = call(table, lira, tam)
    remove(lira)

    assert "Lira" not in index(table, table.dm).text
    calls.answer_rest(table.dm, uuid4(), call=asked)
    assert [made.character for made in Roll.objects.all()] == [tam]


def test_its_open_challenge_is_not_put_to_anyone(table, lira, tam, remove):
    challenge(table.player, lira, [tam], 20, 1)
    remove(lira)
    assert not waiting_for(table.other)
    assert "Lira" not in index(table, table.dm).text


def test_an_answer_that_comes_too_late_is_refused_and_a_restore_asks_again(table, lira, tam):
    contest = challenge(table.player, lira, [tam], 20, 1)
    for character, reason in (
        (lira, "That roll has been called off"),
        (tam, "Tam has been deleted"),
    ):
        delete(table.dm, character)
        with pytest.raises(Refusal, match=reason):
            calls.answer(table.other, uuid4(), roll_request=contest.roll_requests.get())
        restore(table.dm, character)
    assert [roll_request.character for roll_request in waiting_for(table.other)] == [tam]


def test_its_pupil_learns_alone(table, lira, tam, remove):
    lesson = Lesson(skill="singing", hours=2, trainer=Trainer(character=lira.pk))
    add_lesson(table.dm, uuid4(), character=tam, place="town", lesson=lesson)
    remove(lira)

    planner = visit(table.other, url("training", tam, "town"))
    assert "Singing" in planner.text
    assert "Lira" not in planner.text
    go(table.dm, 30)
    assert fresh(tam).state.skills["singing"] != tam.state.skills["singing"]
    a_month_later()
    assert plan_of(fresh(tam)).town == (Lesson(skill="singing", hours=2),)


def test_an_advance_that_touched_it_can_be_undone(table, remove):
    lira, tam = student(table.player), student(table.other, "Tam")
    step = go(table.dm, 30)
    remove(lira)

    assert "Lira" not in visit(table.dm, campaign_url("reports:party", table, step.pk)).text
    undo(table.dm, step)
    assert fresh(tam).state == tam.state
    assert out_of_step() == []


def test_no_days_pass_for_it_but_it_goes_back_with_the_others(table):
    lira = student(table.player)
    first = go(table.dm, 30)
    trained = fresh(lira).state
    delete(table.dm, lira)
    second = go(table.dm, 30)
    assert Character.everyone.get().state == trained != lira.state

    undo(table.dm, second)
    undo(table.dm, first)
    restore(table.dm, lira)
    assert fresh(lira).state == lira.state


def test_an_award_is_taken_back_even_if_it_has_spent_its_share(table, lira, tam, remove):
    given = award(table.dm, uuid4(), characters=[lira, tam], points=3, reason="Valour")
    singing = SkillRef(table.campaign.system.rulebook.skills["singing"], "")
    spend(table.player, uuid4(), character=lira, ref=singing, points=3)
    remove(lira)

    assert "Lira" not in visit(table.dm, campaign_url("screen:index", table)).text
    take_back(table.dm, uuid4(), given=given)
    assert fresh(tam).state.points == 0
    assert out_of_step() == []


def order(table, battle):
    return [each.name for each in fights.VisibleEncounter(table.dm, battle.encounter).order]


def test_a_fight_goes_on_and_back_without_it(table, lira, tam, remove):
    battle = Evening(table, lira, tam)
    battle.do("Lira", "effect", name="Dazed", amount=-2, rounds=5, everyone=True)
    assert order(table, battle).count("Lira") == 1
    remove(lira)

    assert order(table, battle) == ["Tam"]
    assert fights.has_turn(table.other, fights.running(table.other))
    battle.next_round()
    battle.take_back()
    battle.take_back()
    assert order(table, battle) == ["Tam"]
    assert fresh(tam).state.conditions == {}
    assert visit(table.other, battle.url()).status == 200
    assert out_of_step() == []


def test_restored_before_the_next_step_it_has_never_left_the_fight(table, lira, tam):
    battle = Evening(table, lira, tam)
    before = order(table, battle)
    delete(table.dm, lira)
    restore(table.dm, lira)
    assert order(table, battle) == before

    battle.do("Lira", "effect", name="Dazed", amount=-2, rounds=5)
    delete(table.dm, lira)
    battle.next_round()
    restore(table.dm, lira)
    assert order(table, battle) == ["Tam"]
    assert fresh(lira).state.conditions == {}


@pytest.mark.parametrize("exporter", ["dm", "other"])
def test_the_campaign_can_still_be_exported_and_imported(table, lira, tam, remove, exporter):
    lesson = Lesson(skill="singing", hours=2, trainer=Trainer(character=lira.pk))
    add_lesson(table.dm, uuid4(), character=tam, place="town", lesson=lesson)
    answer(table.other, challenge(table.player, lira, [tam], 20, 1), tam, 10, 10)
    go(table.dm, 1)
    Evening(table, lira, tam)
    remove(lira)

    export_as(getattr(table, exporter), file := BytesIO(), lambda *_: None)
    file.seek(0)
    copy = import_campaign(file, table.outsider, lambda *_: None)
    assert [each.name for each in copy.characters.all()] == ["Tam"]
    assert [made.opponent.name for made in copy.rolls.all()] == ["Tam"]


def test_an_archived_campaign_lists_it_but_restores_nothing(table, lira):
    delete(table.dm, lira)
    Campaign.objects.update(archived=True)
    page = visit(table.dm, campaign_url("deleted:index", table))
    assert "Lira" in page.text
    assert "must first reopen" in page.text
    with pytest.raises(Refusal, match="archived"):
        restore(table.dm, lira)
