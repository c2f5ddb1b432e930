from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.party import studious_party
from campaign.models import Campaign, Role
from characters import ledger
from characters.history.services import undo as undo_entry
from characters.models import Character, Entry, Milestone
from characters.points.services import spend
from downtime.advancing.services import advance
from downtime.reports import diary_chunks
from downtime.reports.models import DiaryChunk, PartyReport, Report
from downtime.training.services import add_lesson
from rules.character.state import Condition
from rules.downtime.plans import Lesson, Trainer
from rules.errors import Refusal
from rules.expressions.dice import FixedDice, RandomDice
from tests.downtime.advancing.support import give, go, student, undo, world
from tests.factories import make_character, seat


def days_trained(character):
    written = DiaryChunk.objects.filter(report__character=character)
    return sorted(
        day.day for chunk in written for day in diary_chunks.read(chunk.packed) if day.rolls
    )


def diaries():
    written = DiaryChunk.objects.order_by("report__character", "first_day")
    return [day for chunk in written for day in diary_chunks.read(chunk.packed)]


def test_an_advance_writes_one_entry_for_each_character_that_changed(table):
    lira, _ = student(table.player), make_character(table.other, "Idle")
    entry = go(table.dm, 60).action.entries.get()
    assert (entry.character, entry.summary) == (lira, "60 days in town")
    assert entry.character.state == ledger.replay(lira.entries.order_by("pk"))


def test_each_level_gained_is_a_milestone_until_the_advance_is_undone(table):
    lira = student(table.player)
    step = go(table.dm, 300)
    lira.refresh_from_db()
    reached = lira.milestones.filter(skill="Singing").latest("day").level
    assert reached == lira.state.skills["singing"].level > 1
    undo(table.dm, step)
    assert not any(model.objects.exists() for model in (Milestone, Report, DiaryChunk))


def test_days_pass_for_the_party_and_for_npcs_with_a_plan_or_a_condition(table):
    student(table.player, "Playing")
    student(table.player, "Unapproved", approved=False)
    student(table.dm, "Planner")
    make_character(table.dm, "Extra", traits="Packrat")
    cursed = make_character(table.dm, "Cursed")
    give(cursed, "conditions", "curse", Condition(name="Curse", ends=table.campaign.day + 3))
    changed = {entry.character.name for entry in go(table.dm, 60).action.entries.all()}
    assert changed == {"Playing", "Planner", "Cursed"}


def test_a_wounded_npc_does_not_slow_the_party_on_the_road(table):
    make_character(table.player)
    harl = make_character(table.dm, "Harl", stats={"strength": 4, "agility": 4})
    give(harl, "conditions", "cut", Condition(name="Cut", heals_in=30))
    assert go(table.dm, 10, place="road").action.party_report.miles == 10 * 12


@pytest.mark.parametrize("open_sheets", [True, False])
def test_a_pupils_dice_show_a_trainers_lead_only_if_the_sheet_is_open(table, open_sheets):
    """Reasoning 6 and a lead of 9 levels make 15."""
    Campaign.objects.update(open_sheets=open_sheets)
    lira, oren = make_character(table.player), make_character(table.other, skills="Singing 9")
    lesson = Lesson(skill="singing", hours=1, trainer=Trainer(character=oren.pk))
    add_lesson(table.dm, uuid4(), character=lira, place="town", lesson=lesson)
    go(table.dm, 1)
    assert ("for 15 or less" in diaries()[0].rolls[0]) == open_sheets


def test_the_place_is_remembered_even_through_an_undo(table):
    undo(table.dm, go(table.dm, 1, place="road"))
    assert go(table.dm, 1).action.party_report.place == "road"


@pytest.mark.slow
def test_advancing_and_undoing_changes_nothing(table):
    lira = student(table.player, traits="Lazy\nPackrat\nHard Drinker", money=20_00)
    give(lira, "conditions", "cut", Condition(name="Cut", heals_in=12))
    student(table.dm, "Harl", traits="Addiction", money=-5_00)
    before = world()

    @settings(max_examples=20, suppress_health_check=[HealthCheck.too_slow])
    @given(
        st.lists(st.tuples(st.integers(1, 400), st.sampled_from(["town", "road"])), max_size=3),
        st.integers(),
    )
    def check(advances, seed):
        with transaction.atomic():
            steps = [go(table.dm, days, seed, place=place) for days, place in advances]
            for step in reversed(steps):
                undo(table.dm, step)
            assert world() == before
            for character in Character.objects.all():
                assert character.state == ledger.replay(character.entries.order_by("pk"))
            transaction.set_rollback(True)

    check()


@pytest.mark.parametrize(("place", "seed"), [("town", 7), ("town", 8), ("road", 9)])
def test_single_days_come_to_the_same_as_one_advance_on_the_same_dice(table, place, seed):
    student(table.player, traits="Lazy\nPackrat\nHard Drinker", money=90_00)
    oren = student(table.other, "Oren", traits="Addiction\nPoor Memory", money=300_00)
    give(oren, "conditions", "cut", Condition(name="Cut", heals_in=12))
    step = go(table.dm, 25, seed, place=place)
    at_once, told = world(), diaries()
    undo(table.dm, step)
    dice = RandomDice(seed)
    for _ in range(25):
        advance(table.dm, uuid4(), days=1, place=place, dice=dice)
    assert (world(), diaries()) == (at_once, told)


def test_rewinding_trains_nine_days_and_not_eighteen(table):
    lira, today = student(table.player), table.campaign.day
    step = go(table.dm, 9)
    once = world()
    undo(table.dm, step)
    go(table.dm, 9)
    assert world() == once
    assert days_trained(lira) == list(range(today + 1, today + 10))


def test_an_undo_waits_for_what_was_built_on_the_advance(table):
    student(table.other, "Oren")
    lira = student(table.player, points=5)
    step = go(table.dm, 60)
    singing = table.campaign.system.rulebook.find_skill("Singing")
    spent = spend(table.player, uuid4(), character=lira, ref=singing, points=1).entries.get()
    before = world()
    with pytest.raises(Refusal, match=r"Lira cannot go back.*First undo"):
        undo(table.dm, step)
    assert world() == before
    undo_entry(table.player, uuid4(), entry=spent)
    undo(table.dm, step)
    assert Character.objects.get(pk=lira.pk).data == lira.data


def test_an_advance_that_fails_half_way_leaves_no_trace(table):
    student(table.player)
    before, entries = world(), Entry.objects.count()
    with pytest.raises(IndexError):
        advance(table.dm, uuid4(), days=100, dice=FixedDice(*[1] * 20))
    assert (world(), Entry.objects.count(), PartyReport.objects.count()) == (before, entries, 0)


def test_two_dms_together_train_the_party_once(at_once, table):
    lira, today = student(table.player), table.campaign.day
    dms = [table.dm, seat(table.campaign, "second", Role.DM)]
    outcomes = at_once(*(lambda dm=dm: go(dm, 10, from_day=today) for dm in dms))
    assert sorted(isinstance(outcome, Refusal) for outcome in outcomes) == [False, True]
    assert world()[0] == today + 10
    assert days_trained(lira) == list(range(today + 1, today + 11))


def test_more_days_and_more_characters_take_no_more_queries(db):
    def queries(size, days):
        dm = studious_party(size)
        with CaptureQueriesContext(connection) as made:
            assert go(dm, days).days == days
        return len(made)

    assert queries(2, 100) == queries(2, 1000) == queries(8, 100)
