from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.systems.percentile.injuries import damage_taken, injuries
from tests.rules.systems.percentile.support import GAME, after, check, done, rolled, ruled, someone

MEDIC = someone("First Aid 60", "Medic")
HURT = done(someone("First Aid 30", "Brutus"), "injury", damage=15, name="Arrow")


def test_it_heals_the_margin_as_a_percentage_rounded_down():
    outcome = rolled(check(MEDIC, "first_aid", HURT), 10)
    assert outcome.headline == "7 damage healed"
    assert damage_taken(after(HURT, outcome.theirs).state) == 8
    assert not outcome.difference
    assert set(outcome.telling) == {outcome.headline, *outcome.consequences}


def test_it_heals_at_most_everything():
    outcome = rolled(check(MEDIC, "first_aid", HURT, modifier=90), 1)
    assert outcome.headline == "15 damage healed"
    assert not after(HURT, outcome.theirs).state.memos


def test_even_a_failure_is_the_one_try():
    tried = after(HURT, rolled(check(MEDIC, "first_aid", HURT), 99).theirs)
    with pytest.raises(Refusal, match="Brutus has no fresh injury"):
        check(MEDIC, "first_aid", tried)
    again = check(MEDIC, "first_aid", tried, game=ruled(first_aid_once=False))
    assert rolled(again, 40).headline == "3 damage healed"


def test_the_next_day_is_too_late():
    with pytest.raises(Refusal, match="no fresh injury"):
        check(replace(MEDIC, today=1), "first_aid", HURT)


def test_one_can_choose_among_ones_own_injuries():
    twice = done(HURT, "injury", damage=40)
    latest = after(twice, rolled(check(twice, "first_aid"), 10).difference)
    first = after(twice, rolled(check(twice, "first_aid", injury="1"), 10).difference)
    assert [injury.damage for injury in injuries(latest.state)] == [32, 15]
    assert [injury.damage for injury in injuries(first.state)] == [40, 12]


def test_someone_without_a_sheet_is_healed_and_not_the_healer():
    outcome = rolled(check(HURT, "first_aid", 0, damage=50), 10)
    assert (outcome.headline, bool(outcome.difference)) == ("10 damage healed", False)


def test_long_term_healing_is_the_dms():
    assert GAME.sheet(HURT.state).operation("heal-1").dm_only
    assert damage_taken(done(HURT, "heal-1", points=4).state) == 11
    assert not done(HURT, "heal-1").state.memos
