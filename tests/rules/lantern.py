"""The tiny game of the manual, installed by the manual's own steps."""

import re
import runpy
from pathlib import Path

import pytest

from rules.systems import GAMES

MANUAL = Path(__file__).parents[2] / "docs" / "adding-a-game.md"
BLOCK = re.compile(r"```\w+\n(?:# (rules/\S+)\n)?(.*?)```", re.DOTALL)


@pytest.fixture(scope="session")
def lantern_package(tmp_path_factory):
    root = tmp_path_factory.mktemp("checkout")
    blocks = BLOCK.findall(MANUAL.read_text(encoding="utf-8"))
    registration = next(text for name, text in blocks if not name)
    for name, text in (block for block in blocks if block[0]):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return runpy.run_path(str(root / "rules/systems/lantern/system.py")), registration


@pytest.fixture
def lantern(lantern_package):
    names, registration = lantern_package
    exec(registration, names | {"GAMES": GAMES})
    yield "lantern"
    del GAMES["lantern"]
