import json
import re

import pytest

from tests.characters.commands.sample import RANGER, ranger
from tests.characters.printing.reading import paper_of, text_of
from tests.tenday.processes import complaint, tenday


def test_stats_are_numbers_by_name_with_the_derived_ones(ask):
    stats = ask("sheet", RANGER)["stats"]
    assert stats["Dexterity"] == 16
    assert stats["Presence"] == (9 + 15) // 4


def test_skills_have_a_level_and_a_finished_rating(ask):
    skills = ask("sheet", RANGER)["skills"]
    found = {name: (skill["level"], skill["rating"]) for name, skill in skills.items()}
    presence, very_good_voice = 6, 2
    assert found["Singing"] == (3, presence + 3 * 2 + very_good_voice)
    assert found["Juggling"] == (0, 16 // 2)
    assert found["Durshi"] == (2, None)
    assert found["Swimming"][0] is None
    assert "Musician (Reed pipe)" in found


def test_a_trait_is_named_with_its_subject_only_when_it_is_held_twice(ask, tmp_path):
    traits = ask("sheet", RANGER)["traits"]
    assert traits["Good Voice"]["points"] == 6
    assert traits["Lazy"]["points"] == 5 - (15 - 11) // 2
    assert traits["Gifted at Skill (Tracking)"]["points"] == 3
    assert traits["Gifted at Skill (Hunting)"]["points"] == 1

    (file := tmp_path / "once.json").write_bytes(ranger(traits=["Gifted at Skill (Tracking)"]))
    assert list(ask("sheet", file)["traits"]) == ["Gifted at Skill"]


def test_a_person_gets_tables(say):
    text = say("sheet", RANGER)
    assert text.startswith("Maren Oakhollow, World of Empire\n")
    assert re.search(r"^Singing +14 +3 +Beginner +1 of 8$", text, re.MULTILINE)


def test_a_sheet_that_breaks_the_rules_is_worked_out_and_says_so(ask, say, tmp_path):
    (file := tmp_path / "both.json").write_bytes(ranger(traits=["Good Voice", "Lousy Voice"]))
    [fault] = ask("sheet", file)["faults"]
    assert "exclude each other" in fault
    assert fault in say("sheet", file)


@pytest.mark.slow
def test_one_process_gives_json_and_a_pdf_with_no_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TENDAY_DATA", str(tmp_path / "data"))
    out = tmp_path / "maren.pdf"
    result = tenday("sheet", RANGER, "--pdf", out, "--paper", "Letter", "--json")
    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads(result.stdout)["name"] in text_of(out.read_bytes())
    assert paper_of(out.read_bytes()) == {"letter"}
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.json", "No such file"),
        ("bad.json", "bad.json: There is no skill called “Singign”"),
        ("good.json --pdf good.json", "would overwrite"),
        ("good.json --pdf nowhere/out.pdf", "No such file"),
        ("good.json --paper letter", "--paper needs --pdf"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.json").write_bytes(ranger())
    (tmp_path / "bad.json").write_bytes(ranger(skills={"Singign": 1}))
    assert cause in complaint("sheet", *arguments.split())
