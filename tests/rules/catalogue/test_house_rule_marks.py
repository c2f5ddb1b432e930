"""Which parts of a number say that they rest on a house rule."""

import pytest

from rules.catalogue.catalogue import Catalogue
from rules.catalogue.held import HeldSkill, HeldTrait
from rules.catalogue.house_rules import HouseRules
from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.character.figures import Figures
from rules.character.state import Rated, State


def ruled(*gives):
    return {"standing": "invented", "reason": "The text is silent.", "gives": gives}


def skill(key, base, **more):
    return {"key": key, "name": key, "group": "Skills", "rating_base": base, **more}


def trait(key, **more):
    effects = [{"targets": ["skill:run", "skill:swim"], "amount": 1}]
    return {"key": key, "name": key, "kind": "positive", "costs": [1], "effects": effects, **more}


def stat(key, formula=None, ruling=None):
    return {"key": key, "name": key, "group": "Stats", "formula": formula, "ruling": ruling}


ROWS = [{"key": key, "name": key, "number": -1} for key in ("mud", "ice")]
BOOK = Rulebook(
    Catalogue.model_validate(
        {
            "key": "tiny",
            "name": "Tiny",
            "revision": 1,
            "calendar": "riverish",
            "words": {"trait": "trait"},
            "stats": [
                stat("might", ruling=ruled()),
                stat("lift", "might * 2"),
                stat("pace", "might / 2", ruled()),
                stat("march", "pace * 3"),
            ],
            "skills": [
                skill("run", "might"),
                skill("swim", "might", ruling=ruled("base_cost")),
                skill("climb", "might", ruling=ruled("rating_base")),
                skill("hike", "march"),
            ],
            "charts": [{"key": "ground", "name": "Ground", "rows": ROWS}],
            "traits": [
                trait("fit", ruling=ruled("costs")),
                trait("lithe", ruling=ruled("effects")),
                trait("buoyant", ruling=ruled("skill:swim")),
            ],
        }
    )
)


def figures(*traits, **more):
    held = {key: HeldTrait(key=key, level=1) for key in traits}
    return Figures(BOOK, State(stats={"might": 10}, traits=held, **more))


def marks(value):
    return {part.label: part.rule for part in value.parts if part.house_rule}


def rating(key, *traits):
    return figures(*traits, skills={key: HeldSkill(level=1)}).rating(SkillRef(BOOK.skills[key]))


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("might", {}),
        ("lift", {}),
        ("pace", {"might ÷ 2": "stat-pace"}),
        ("march", {"pace × 3": "stat-pace"}),
    ],
)
def test_a_stat_is_marked_for_our_formula_or_one_that_it_is_figured_from(key, expected):
    assert marks(figures().stats[key]) == expected


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("run", {}),
        ("swim", {}),
        ("climb", {"might": "skill-climb"}),
        ("hike", {"march": "stat-pace"}),
    ],
)
def test_a_rating_is_marked_for_its_base_and_not_for_its_price(key, expected):
    assert marks(rating(key)) == expected


def test_only_the_effects_that_are_ours_are_marked():
    traits = "fit", "lithe", "buoyant"

    assert marks(rating("run", *traits)) == {"lithe": "trait-lithe"}
    assert marks(rating("swim", *traits)) == {"lithe": "trait-lithe", "buoyant": "trait-buoyant"}


def test_a_number_that_the_dm_typed_passes_no_mark_on():
    typed = figures(ratings={"stat:pace": Rated(name="pace", rating=4)})

    assert not typed.stats["march"].house_rule


def under(**rules):
    return Rulebook(HouseRules(**rules).laid_over(BOOK.catalogue))


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({"skills": {"run": {"name": "Jog", "base_cost": 3}}}, {}),
        ({"skills": {"run": {"rating_base": "lift"}}}, {"lift": "skill-run"}),
        ({"skills": {"run": {"per_level": 3}}}, {"Level 1": "skill-run"}),
        (
            {"traits": {"fit": {"effects": [{"targets": ["skill:run"], "amount": 2}]}}},
            {"fit": "trait-fit"},
        ),
    ],
)
def test_of_the_dms_changes_only_those_in_the_number_are_marked(rules, expected):
    book, state = under(**rules), figures("fit", skills={"run": HeldSkill(level=1)}).state

    assert marks(Figures(book, state).rating(SkillRef(book.skills["run"]))) == expected


def test_only_the_row_that_the_dm_changed_is_marked():
    book = under(charts={"ground": {"ice": {"number": -5}}})

    assert [book.row_part("ground", row).rule for row in ("mud", "ice")] == ["", "chart-ground"]
