import json

import pytest

from rules.catalogue.references import broken_references
from rules.catalogue.rulebook import SkillRef
from rules.character.state import State
from rules.creation.builder import Circumstances
from rules.errors import Refusal
from rules.expressions.dice import FixedDice, RandomDice
from rules.formats.paper import read_skills
from rules.systems import get_system, with_house_rules
from tests.campaign.games.house_rules.support import Editor
from tests.rules.systems.wildspace.support import GAME, check, done, lines, roll, ruled, someone


def used(who):
    return [written for _, written in lines(who, "slots")[:2]]


def test_it_adds_three_skills_to_the_percentile_games():
    book = GAME.rulebook
    added = book.skills.keys() - get_system("percentile").rulebook.skills.keys()
    assert added == {"sound_analysis", "spacemanship", "style_analysis"}
    assert (len(book.skills), list(broken_references(book.catalogue))) == (56, [])


@pytest.mark.parametrize(
    ("traits", "choice", "filled"),
    [
        ("", "style_analysis:mental", ["1 of 2", "0 of 2"]),
        ("", "style_analysis:physical", ["0 of 2", "1 of 2"]),
        ("", "sound_analysis:mental:physical", ["1 of 2", "1 of 2"]),
        ("Everdark", "sound_analysis:physical", ["0 of 2", "1 of 2"]),
        ("Wildspace Experience", "spacemanship:mental:physical", ["1 of 2", "1 of 2"]),
    ],
)
def test_or_takes_either_slot_and_a_comma_takes_both(traits, choice, filled):
    taken = done(someone(traits=traits), "fill-slot", skill=choice)
    assert used(taken) == filled
    assert used(done(taken, "free-slot", skill=choice.split(":")[0])) == ["0 of 2", "0 of 2"]


@pytest.mark.parametrize(
    ("skills", "choice", "why"),
    [
        ("", "sound_analysis:mental", "not one of the choices"),
        ("", "spacemanship:mental:physical", "experience in Wildspace"),
        ("Sound Analysis, Spacemanship", "style_analysis:mental", "No Mental slot is free"),
    ],
)
def test_what_cannot_be_taken_says_why(skills, choice, why):
    with pytest.raises(Refusal, match=why):
        done(someone(skills), "fill-slot", skill=choice)


def test_a_sheet_from_paper_puts_each_skill_where_there_is_room():
    dwarf = someone(
        "Sound Analysis, Style Analysis, Spacemanship", "Everdark, Wildspace Experience"
    )
    assert (used(dwarf), GAME.faults(dwarf.state)) == (["2 of 2", "2 of 2"], [])
    [fault] = GAME.faults(done(dwarf, "origins", everdark_native=False).state)
    assert fault.text == "Too few Mental slots: 3 needed, of 2."
    [fault] = GAME.faults(done(dwarf, "origins", wildspace_experience=False).state)
    assert fault.text == "Spacemanship: It needs experience in Wildspace."


def test_the_dm_sizes_the_pools_or_leaves_them_to_the_level():
    sized = done(someone(), "size-slots", level_reached=8, physical_slots=0)
    assert used(sized) == ["0 of 4", "0 of 0"]
    assert used(done(sized, "size-slots", physical_slots=None)) == ["0 of 4", "0 of 4"]


@pytest.mark.parametrize(
    ("skill", "traits", "answers", "chance"),
    [
        ("sound_analysis", "Balishe", {}, 60),
        ("style_analysis", "", {}, 55),
        ("style_analysis", "Balishe", {}, 60),
        ("spacemanship", "", {}, 45),
        ("spacemanship", "", {"ability": "Balance"}, 80),
    ],
)
def test_a_chance_is_five_times_the_modified_ability(skill, traits, answers, chance):
    skills = "Sound Analysis, Style Analysis, Spacemanship"
    rating = check(
        someone(skills, traits, observation=12, knowledge=8, balance=15), skill, **answers
    )
    assert rating.rating.total == chance
    assert rating.rating.parts[0].house_rule


def test_a_chance_can_be_typed_or_ruled_otherwise():
    who = someone("Sound Analysis")
    typed = done(who, "chance-sound_analysis", chance=72)
    assert check(typed, "sound_analysis").rating.total == 72
    assert done(typed, "chance-sound_analysis", chance=None).state == who.state
    generous = ruled(base_chance="20 + ability * 4")
    assert check(who, "sound_analysis", game=generous).rating.total == 60


def test_neither_points_nor_an_exact_roll_raise_a_slot_skill():
    with pytest.raises(Refusal, match="not bought with points"):
        GAME.credit(someone().state, SkillRef(GAME.rulebook.skills["spacemanship"]), 10)
    with pytest.raises(Refusal, match="untrained"):
        check(someone(), "spacemanship")
    outcome, _ = roll(someone("Spacemanship"), "spacemanship", 55)
    assert (outcome.headline, bool(outcome.difference)) == ("Made exactly", False)


def test_a_player_chooses_origins_in_the_builder_but_not_the_size_of_the_pools():
    builder = GAME.builder({}, someone().state, Circumstances(days=[]))
    made = builder.operation("deed:origins").perform({"balishe_human": True}, FixedDice())
    assert list(made.state.traits) == ["balishe_human"]
    with pytest.raises(Refusal):
        builder.operation("deed:size-slots")


def test_an_origin_that_the_dm_has_priced_is_paid_for_and_refunded():
    priced = {"balishe_human": {"costs": [20]}, "everdark_native": {"costs": [301]}}
    game = with_house_rules("wildspace", json.dumps({"traits": priced}))

    def choose(draft, state, **origins):
        builder = game.builder(draft, state, Circumstances(days=[]))
        return builder.operation("deed:origins").perform(origins, FixedDice())

    made = choose({}, someone().state, balishe_human=True)
    assert made.points_left == 280
    assert choose(made.draft.model_dump(), made.state, balishe_human=False).points_left == 300
    with pytest.raises(Refusal, match="takes 301"):
        choose({}, someone().state, everdark_native=True)


def test_a_skill_of_the_dms_own_can_take_slots():
    added = {"name": "Star Lore", "group": "Slot skills", "rating_base": "knowledge + 2"}
    rules = {"skills": {"star_lore": added | {"tags": ["mental_slot"]}}}
    game = with_house_rules("wildspace", json.dumps(rules))
    operation = game.sheet(someone().state).operation("fill-slot")
    state = operation.perform({"skill": "star_lore:mental"}, FixedDice()).state
    [line] = game.sheet(state).skills
    assert (line.rank, line.rating.total) == ("Mental 1", 60)
    assert line.ref.skill.cap == 0
    assert read_skills(game, "Star Lore", State()).skills == state.skills


@pytest.mark.parametrize("game", ["wildspace"])
def test_a_skill_that_stops_taking_a_slot_can_be_bought_again(table):
    editor = Editor(table)
    editor.save("skills", name="Star Lore", group="Lore", rating_base="10", tags=["mental_slot"])
    key = editor.book.find_skill("Star Lore").skill.key
    editor.save("skills", key, summary="Of the constellations")
    assert editor.book.skills[key].cap == 0
    editor.save("skills", key, tags=[])
    assert editor.book.skills[key].cap is None


def test_a_percentage_typed_after_a_slot_skill_is_questioned():
    with pytest.raises(Refusal, match="Give only its name"):
        read_skills(GAME, "Sound Analysis 70%", State())


def test_a_generated_character_is_legal():
    builder = GAME.builder({}, State(), Circumstances(days=[], by_dm=True))
    assert GAME.faults(builder.generate("", RandomDice(3)).state) == []
