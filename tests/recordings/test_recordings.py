from difflib import unified_diff
from itertools import islice
from pathlib import Path

import pytest

from tests.recordings import creation, deeds, fights, rolls, seasons, sheets
from tests.recordings.text import Recording

GAMES = ("world-of-empire", "percentile", "the-game", "wildspace")
SUBJECTS = {
    "creation": creation.record,
    "sheets": sheets.record,
    "rolls": rolls.record,
    "deeds": deeds.record,
    "seasons": seasons.record,
    "fights": fights.record,
}
LINES_OF_A_DIFF = 40


def path_of(game, subject):
    return Path(__file__).parent / "expected" / game / f"{subject}.txt"


def recorded(game, subject):
    out = Recording()
    SUBJECTS[subject](out, game)
    return out.lines


@pytest.mark.parametrize("subject", SUBJECTS)
@pytest.mark.parametrize("game", GAMES)
def test_play_is_as_recorded(game, subject):
    path = path_of(game, subject)
    expected, found = path.read_text(encoding="utf-8").splitlines(), recorded(game, subject)
    if found != expected:
        diff = unified_diff(expected, found, str(path), "now", lineterm="")
        pytest.fail("\n".join(islice(diff, LINES_OF_A_DIFF)), pytrace=False)
