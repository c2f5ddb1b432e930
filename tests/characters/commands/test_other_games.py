"""`rules` and `sheet`, for files as short as a player would write them."""

import json

import pytest

from rules.systems import GAMES
from tests.characters.printing.reading import text_of

PERCENTAGES = dict.fromkeys(
    ("Strength", "Agility", "Stamina", "Intelligence", "Willpower", "Charisma"), "50%"
)
SCORES = {"FI": 16, "DX": 12, "IN": 9, "JU": 10, "PS": 11, "CH": 13}


@pytest.fixture
def written(tmp_path):
    def write(game, **parts):
        path = tmp_path / "someone.json"
        path.write_text(json.dumps({"format": 1, "rulebook": game, "name": "Someone"} | parts))
        return path

    return write


@pytest.mark.parametrize("game", list(GAMES))
def test_the_rules_of_every_game_have_the_fixed_keys(ask, game):
    rules = ask("rules", game)
    assert rules["skills"]
    assert all(s.keys() >= {"name", "aliases", "difficulty", "base_cost"} for s in rules["skills"])
    assert all(t.keys() >= {"name", "aliases", "kind", "costs"} for t in rules["traits"])


@pytest.mark.parametrize("game", ["percentile", "wildspace"])
def test_a_percentile_file_needs_only_its_attributes(ask, written, game):
    sheet = ask("sheet", written(game, stats=PERCENTAGES, skills={"Hunting": "34%"}))
    assert (sheet["stats"]["Strength"], sheet["stats"]["Strength modifier"]) == (50, 0)
    hunting = sheet["skills"]["Hunting"]
    assert (hunting["level"], hunting["rating"], hunting["rank"]) == (34, 34, "Skilled")


def test_a_guild_is_given_by_the_name_of_its_skill(ask, written):
    masons = {"name": "Masons", "skill": "Sculpture", "rank": "journeyman"}
    sheet = ask("sheet", written("percentile", stats=PERCENTAGES, memos={"guild": masons}))
    [line] = sheet["panels"]["Guilds"]
    assert (line["label"], line["shown"]) == ("Masons", "Journeyman")


def test_the_game_works_out_its_bonuses_and_prints_its_renown(ask, written, tmp_path):
    memos = {
        "epithets": ["the Black", {"name": "Wolfsbane", "points": 6}],
        "alignment": {"lawfulness": 3, "ethics": 7},
    }
    file = written("the-game", stats=SCORES, skills={"Physical Training": 2}, memos=memos)
    sheet = ask("sheet", file, "--pdf", pdf := tmp_path / "someone.pdf")
    assert (sheet["stats"]["FI Bonus"], sheet["stats"]["Stamina"]) == (3 + 2, 12 + 11)
    printed = text_of(pdf.read_bytes())
    assert all(line in printed for line in ("Wolfsbane Level 3", "Chaotic Ethical", "23 of 23"))
