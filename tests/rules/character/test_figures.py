"""Effects are told apart by what carries them, whatever they are called."""

from rules.character.conditions import effects_on
from rules.character.state import Condition, Rated
from rules.checks.rolls import Throw
from tests.rules.support import BOOK, SYSTEM, character

SINGING = BOOK.skill_ref("singing", {})


def test_a_typed_rating_takes_a_condition_but_not_a_trait_of_the_same_name():
    curse = Condition(name="Needs More Sleep", effects=effects_on("stat:free_hours", -1))
    sleeper = character(traits="Needs More Sleep").but(
        ratings={"stat:free_hours": Rated(name="Hours", rating=5)}, conditions={"curse": curse}
    )
    assert SYSTEM.figures(sleeper).stats["free_hours"].total == 5 - 1


def test_a_stored_roll_does_not_name_the_sources_of_its_parts():
    rating = SYSTEM.figures(character("Singing 1", "Lousy Voice")).rating(SINGING)
    assert rating.total - rating.without("trait:lousy_voice").total == -1
    throw = Throw(side="actor", who="Lira", label="Singing", dice=(), bonus=rating)
    assert "source" not in throw.model_dump_json()
