"""Sound Analysis and Style Analysis."""

import pytest

from rules.errors import Refusal
from tests.rules.systems.wildspace.support import (
    GAME,
    check,
    done,
    later,
    lines,
    roll,
    ruled,
    someone,
)

DORRIK = someone("Sound Analysis", name="Dorrik", observation=12)
ISAUDE = someone("Style Analysis, Melee Weapons (Sword) 40", observation=15)
"""Style Analysis 70%."""
ROWS = ["style in general", "how good", "school", "passing", "teacher", "lasting"]


@pytest.mark.parametrize(
    ("face", "result"),
    [(61, "Garbled"), (60, "Size known"), (36, "Size known"), (35, "Known in detail")],
)
def test_a_margin_of_25_tells_more_than_the_size(face, result):
    outcome, after = roll(DORRIK, "sound_analysis", face, area="The cistern")
    told = " ".join(outcome.consequences)
    assert ("within 25%" in told, "side passages" in told) == (face <= 60, face <= 35)
    assert "earshot" in told
    assert lines(after, "areas") == [("The cistern", result)]


def test_a_failed_area_stays_failed_for_that_character_only():
    _, failed = roll(DORRIK, "sound_analysis", 90, area="The cistern")
    for game in (GAME, ruled(one_sounding=False)):
        with pytest.raises(Refusal, match="no second try"):
            check(later(failed, 400), "sound_analysis", game=game, area="the  CISTERN!")
    assert check(failed, "sound_analysis", area="The well").odds().success
    assert check(someone("Sound Analysis"), "sound_analysis", area="The cistern").odds().success
    assert done(failed, "strike-areas", areas=["thecistern"]).state == DORRIK.state


def test_a_second_try_after_a_success_is_a_house_rule():
    _, sounded = roll(DORRIK, "sound_analysis", 50, area="The cistern")
    with pytest.raises(Refusal, match="no second try"):
        check(sounded, "sound_analysis", area="The cistern")
    _, again = roll(sounded, "sound_analysis", 1, ruled(one_sounding=False), area="The cistern")
    assert lines(again, "areas") == [("The cistern", "Known in detail")]


def study(margin, who=ISAUDE, game=GAME, **answers):
    return roll(who, "style_analysis", 70 - margin, game, subject="Vorr", **answers)


def to_hit(who, game=GAME):
    return check(who, "skill:melee_weapons:sword", game=game, studied="of:vorr").rating.total - 40


@pytest.mark.parametrize(
    ("margins", "rows", "bonuses"),
    [
        ((-1,), 0, 0),
        ((0, 1, 9), 1, 0),
        ((10, 19), 2, 0),
        ((20, 29), 3, 0),
        ((30, 39), 4, 1),
        ((40, 49), 5, 1),
        ((50, 69), 6, 2),
    ],
)
def test_the_table_is_cumulative_and_its_bonuses_are_not(margins, rows, bonuses):
    for margin in margins:
        outcome, after = study(margin)
        assert [row for row in ROWS if row in outcome.consequences[0]] == ROWS[:rows]
        assert lines(after, "weaknesses") == [("Vorr", "+2")] * bonuses
        assert to_hit(after) == (10 if bonuses else 0)


def test_the_dm_can_rule_otherwise():
    assert to_hit(study(50)[1], ruled(style_bonuses_stack=True)) == 20
    assert "Nothing" in study(0, game=ruled(exact_style=False))[0].consequences[0]
    assert to_hit(study(45, game=ruled(style_cumulative=False))[1]) == 0


@pytest.mark.parametrize(
    ("margin", "days", "bonus"), [(30, 0, 10), (30, 1, 0), (50, 364, 10), (50, 365, 0)]
)
def test_a_bonus_lasts_a_day_or_a_year(margin, days, bonus):
    after = later(study(margin)[1], days)
    assert (to_hit(after), bool(after.state.memos)) == (bonus, bool(bonus))


def test_a_new_style_ends_only_the_days_bonus_and_a_new_level_only_the_years():
    _, knows = study(50)
    switched, levelled = done(knows, "end-passing-vorr"), done(knows, "end-lasting-vorr")
    assert [to_hit(who) for who in (switched, levelled, later(levelled, 1))] == [10, 10, 0]
    assert to_hit(done(switched, "end-lasting-vorr")) == 0


def test_a_second_look_takes_a_new_fight_and_loses_nothing():
    _, knows = study(50)
    with pytest.raises(Refusal, match="new fight"):
        study(5, knows)
    assert to_hit(study(-5, knows, new_fight=True)[1]) == 10
    assert to_hit(study(-5, later(knows, 1))[1]) == 10


def test_only_the_lasting_bonus_counts_on_damage():
    for margin, told in [(30, ()), (50, ("Damage: +2 for a lasting weakness.",))]:
        hit, _ = roll(study(margin)[1], "skill:melee_weapons:sword", 5, studied="of:vorr")
        assert hit.consequences == told
