from collections import Counter

import pytest

from rules.catalogue.references import broken_references
from rules.catalogue.rulebook import Rulebook, read_catalogue
from rules.catalogue.schema import Skill
from rules.checks.rolls import Attempt
from rules.errors import Refusal
from rules.expressions.dice import RandomDice
from rules.systems.percentile.system import Percentile
from tests.rules.systems.percentile.support import GAME, check, rolled, ruled, someone

BOOK = GAME.rulebook
BY_MODIFIER = {
    "strength": "Jump, Melee Weapons, Unarmed Combat",
    "stamina": "Swim, Survival",
    "willpower": "Enchanting, Fishing, Hunting, Instruction, Interrogation, Sorcery, Tracking, "
    "Mimicry",
    "charisma": "Animal Training, Leadership, Negotiation, Seduction, Acting, Fortune telling, "
    "Poetry, Singing",
    "agility": "Climb, Pick pockets, Ride, Stealth, Acrobatics, Dance, Drawing, Flight, Juggling, "
    "Painting, Play Instrument, Sculpture, Dodge, Missile Weapons, Shield",
    "intelligence": "First Aid, Lock picking, Navigation, Perception, Sailing, Torture, Disguise, "
    "Forgery, Animal Lore, Heraldry, Herbalism, Languages, Mineralogy, Physician, Reading, "
    "Toxicology, Trap lore",
}


def test_there_are_53_skills_in_the_texts_groups():
    groups = Counter(skill.group for skill in BOOK.skills.values())
    assert groups == {"General": 23, "Art": 15, "Combat": 5, "Lore": 10}
    assert not list(broken_references(BOOK.catalogue))


def test_each_skill_has_the_texts_primary_modifier():
    listed = {
        BOOK.named_skill(name).key: f"{attribute}_modifier"
        for attribute, names in BY_MODIFIER.items()
        for name in names.split(", ")
    }
    assert listed == {key: skill.rating_base for key, skill in BOOK.skills.items()}


def test_a_specialty_is_a_skill_of_its_own():
    assert BOOK.find_skill("Missile Weapon (blowgun)").name == "Missile Weapons (Blowgun)"
    rider = someone("Ride (Horse) 40, Ride (Dragon) 5")
    assert [check(rider, f"ride:{mount}").rating.total for mount in ("horse", "dragon")] == [40, 5]
    with pytest.raises(Refusal, match="Name the mount"):
        BOOK.find_skill("Ride")


@pytest.mark.parametrize(
    ("level", "label"),
    [(1, "Novice"), (24, "Novice"), (34, "Skilled"), (50, "Expert"), (75, "Master")],
)
def test_a_skill_is_labelled_by_its_own_percentage(level, label):
    [line] = GAME.sheet(someone(f"Hunting {level}", willpower_modifier=20).state).skills
    assert (line.rank, line.rating.total) == (label, level + 20)


def test_an_untrained_skill_has_only_its_modifier():
    nimble = someone(agility_modifier=7)
    assert check(nimble, "stealth").rating.total == 7
    assert check(nimble, "stealth", game=ruled(untrained_chance=10)).rating.total == 17
    assert check(nimble, "stealth", game=ruled(adds_modifier=False)).rating.total == 0
    with pytest.raises(Refusal, match="untrained"):
        check(nimble, "stealth", game=ruled(untrained_use=False))


def test_the_dms_own_skills_are_rolled_like_their_group():
    catalogue = read_catalogue(Percentile.data)
    added = [
        Skill(key=key, name=key.title(), group=group, rating_base="strength_modifier", per_level=1)
        for key, group in [("smithing", "Craft"), ("mosaic", "Art")]
    ]
    game = Percentile(
        Rulebook(catalogue.model_copy(update={"skills": (*catalogue.skills, *added)}))
    )
    strong = someone(strength_modifier=30)
    assert rolled(check(strong, "smithing", game=game), 30).consequences == (
        "An exact roll: Smithing rises to 1%, and Strength rises to 51%.",
    )
    assert "worth 20% more" in rolled(check(strong, "mosaic", game=game), 10).consequences[0]
    assert game.groups.shares("skill:smithing")


def _extreme(end):
    numbers = (s for s in BOOK.settings.values() if type(s.value) is int)
    switches = (s for s in BOOK.settings.values() if type(s.value) is bool)
    return ruled(
        **{s.key: getattr(s, end) for s in numbers}, **{s.key: end == "high" for s in switches}
    )


@pytest.mark.parametrize("game", [GAME, _extreme("low"), _extreme("high")])
@pytest.mark.parametrize("opposed", [False, True])
def test_every_skill_rolls_or_says_why_not_under_any_house_rules(game, opposed):
    names = (skill.name + " (Any)" * bool(skill.subject) for skill in BOOK.skills.values())
    expert, dice, made = someone(", ".join(f"{name} 60" for name in names)), RandomDice(1), 0
    for id_ in expert.state.skills:
        attempt = Attempt(what=f"skill:{id_}", opposed=opposed)
        for other in (None, someone(name="Brutus")):
            try:
                game.offer(expert, attempt.what, opposed=opposed)
                test = game.check(expert, attempt, other)
            except Refusal:
                continue
            made += bool(test.roll(dice).headline and 0 <= test.odds().success <= 1)
    assert made >= 2 * 49
