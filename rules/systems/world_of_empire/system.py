from pathlib import Path

from rules.rulebook import Rulebook


class WorldOfEmpire:
    data = Path(__file__).parent / "data"

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
