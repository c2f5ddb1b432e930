"""The demo's Wildspace campaign: a hollow asteroid, and then boarders in the rigging."""

import tomllib
from pathlib import Path
from typing import Any
from uuid import uuid4

from campaign.models import User
from rules.expressions.dice import TypedDice
from table.encounters import play as rounds
from table.encounters import services
from table.encounters.models import Encounter
from tenday.demo.campaign import DemoCampaign

CAST = Path(__file__).with_suffix(".toml")
BOARDER = {"attack": 35, "dodge": 25, "shield": 0, "agility": 45}


class Voyage(DemoCampaign):
    party = ("isaude", "dorrik", "pell")

    def play(self) -> None:
        for key, written in tomllib.loads(CAST.read_text(encoding="utf-8")).items():
            self.enter(key, written)
        self.do("isaude", "fill-slot", skill="style_analysis:mental")
        self.do("isaude", "fill-slot", skill="spacemanship:mental:physical")
        self.do("dorrik", "fill-slot", skill="sound_analysis:physical")
        self.do("pell", "fill-slot", skill="spacemanship:mental:physical")
        self.test("dorrik", "skill:sound_analysis", 31, area="The hollow under the landing")
        self.test("dorrik", "skill:sound_analysis", 88, area="The north shaft")
        self.test("isaude", "skill:style_analysis", 40, subject="The harbour champion")
        self.award(5, "Charting the hollow rock")
        self.advance(12, "road")
        self.test("pell", "skill:spacemanship", 52, ability="Balance")
        self.boarding()

    def boarding(self) -> None:
        cast = [character for _, character in self.cast.values()]
        newcomers = services.Newcomers(cast, "Boarder", 2, BOARDER)
        act = services.prepare(
            self.dm, uuid4(), name="Boarded off the rock", newcomers=newcomers, dice=self.dice
        )
        fight = Encounter.objects.get(steps__action=act)
        ids = {combatant.name.split()[0]: combatant.id for combatant in fight.fight.order()}

        def move(who: str, key: str, *faces: int, target: str = "", **answers: Any) -> None:
            dice, at = TypedDice(faces, self.dice), ids.get(target, "")
            given: dict[str, Any] = {"who": ids[who], "key": key, "answers": answers, "target": at}
            rounds.move(self.dm, uuid4(), encounter=fight, dice=dice, **given)

        move("Pell", "go-aloft")
        rounds.next_round(self.dm, uuid4(), encounter=fight, seen=0, dice=self.dice)
        move("Pell", "attack", 71, target="Captain", height="above")
        move("Captain", "attack", 83, target="Isaude")
        move("Boarder", "attack", 12, target="Pell", height="below")
        move("Pell", "damage", damage=3, name="Gaffed in the calf")
        move("Pell", "keep-balance", 81)
        rounds.next_round(self.dm, uuid4(), encounter=fight, seen=1, dice=self.dice)
        move("Isaude", "study", 19, target="Captain")


def play(users: dict[str, User]) -> None:
    Voyage(users, "The Voyage of the Petrel", "wildspace", (1490, 200)).play()
