from contextlib import suppress

import pytest

from rules.character.state import HeldSkill, State
from rules.checks.rolls import Actor, Attempt
from rules.errors import Refusal
from rules.expressions.dice import RandomDice
from rules.systems import get_system


@pytest.mark.parametrize("name", ["world-of-empire", "percentile", "wildspace"])
def test_an_opponents_throw_says_which_skill_it_is(name):
    """In The Game nobody answers a roll with a skill."""
    game, checked = get_system(name), 0
    book = game.rulebook
    skills = {key: skill for key, skill in book.skills.items() if not skill.subject}
    named = {skill.name: f"skill:{key}" for key, skill in skills.items()}
    stats = {stat.key: 12 for stat in book.rolled_stats}
    state = State(stats=stats, skills={key: HeldSkill(level=3) for key in skills})
    for what in named.values():
        with suppress(Refusal):
            attempt = Attempt(what=what, opposed=True)
            check = game.check(Actor("Ann", state), attempt, Actor("Bo", state))
            stages = (stage for seed in range(3) for stage in check.roll(RandomDice(seed)).stages)
            for throw in (throw for stage in stages for throw in stage.throws):
                if throw.side == "opponent" and throw.dice and throw.label in named:
                    assert throw.what == named[throw.label], what
                    checked += 1
    assert checked
