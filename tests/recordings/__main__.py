"""Record again. Any arguments choose the files whose paths have them all: `percentile rolls`."""

import sys

from tests.recordings.test_recordings import GAMES, SUBJECTS, path_of, recorded

for game in GAMES:
    for subject in SUBJECTS:
        if all(word in f"{game}/{subject}" for word in sys.argv[1:]):
            path = path_of(game, subject)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(recorded(game, subject)) + "\n", encoding="utf-8")
