import json
from pathlib import Path

RANGER = Path(__file__).with_name("ranger.json")


def ranger(**changes):
    """The sample character's file, with some of its keys replaced."""
    return json.dumps(json.loads(RANGER.read_bytes()) | changes).encode()
