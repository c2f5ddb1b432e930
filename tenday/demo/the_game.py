"""The demo's campaign of The Game: a fight at a toll bridge, and the weeks of getting over it."""

import tomllib
from pathlib import Path
from uuid import uuid4

from campaign.models import User
from rules.expressions.dice import TypedDice
from rules.operations.inputs import Answer
from table.encounters import play as moves
from table.encounters import services as encounters
from tenday.demo.campaign import DemoCampaign

CAST = Path(__file__).with_suffix(".toml")
THUG = {"stamina": 12, "critical_hit_points": 9, "weapon": "d6", "speed": 2}


class Ford(DemoCampaign):
    party = ("hedda", "corvin", "ilse", "tobin")

    def play(self) -> None:
        for key, written in tomllib.loads(CAST.read_text(encoding="utf-8")).items():
            self.enter(key, written)
            lawfulness, ethics = written["alignment"]
            self.do(key, "alignment", by_dm=True, lawfulness=lawfulness, ethics=ethics)
            self.do(key, "epithet", name=written["epithet"])
        self.test("tobin", "skill:sight", 6)
        self.fight()
        self.test("ilse", "body:treat", 4, on="corvin")
        self.test("corvin", "body:revival", 8)
        self.do("corvin", "body-bed", bonus=1)
        self.do("ilse", "renown", by_dm=True, points=3, reason="Brought Corvin back from the dead")
        self.award(8, "Opening the bridge")
        self.spend("ilse", "Doctor", 5)
        self.spend("tobin", "Athletics", 2)
        self.advance(17, "town")
        self.last_evening()

    def fight(self) -> None:
        cast = [character for _, character in self.cast.values()]
        newcomers = encounters.Newcomers(cast, "Thug", 2, THUG)
        encounters.prepare(
            self.dm, uuid4(), name="The toll bridge", newcomers=newcomers, dice=self.dice
        )
        self.encounter = self.dm.campaign.encounters.get()
        self.ids = {
            c.name.removeprefix("Thug ").split()[0].lower(): c.id
            for c in self.encounter.fight.order()
        }
        moves.next_round(self.dm, uuid4(), encounter=self.encounter, seen=0, dice=self.dice)
        self.move("hedda", "attack", 5, 7, at="1", check="fitness_skill:axe", weapon="d8")
        self.move("1", "damage")
        self.move("garrick", "attack", 3, 8, at="corvin", check="fitness_skill:mace", weapon="d8")
        self.move("corvin", "dodge", 17)
        self.move("corvin", "damage", critical=True)
        moves.next_round(self.dm, uuid4(), encounter=self.encounter, seen=1, dice=self.dice)
        self.move(
            "tobin",
            "attack",
            9,
            5,
            at="garrick",
            check="dexterity_skill:archery",
            weapon="d8",
            missile=True,
        )
        self.move("garrick", "damage", critical=True)
        encounters.end(self.dm, uuid4(), encounter=self.encounter)

    def last_evening(self) -> None:
        self.do("hedda", "load", load=45)
        self.test("hedda", "stat:fitness", 1, difficulty="challenging", witnessed=True)
        self.test("hedda", "body:activity", 19, level="hard")
        self.do("hedda", "henchman", name="Pim", about="Works the bellows")
        self.test("tobin", "stat:dexterity", 16, difficulty="difficult")
        self.do("tobin", "body-damage", amount=9)
        self.do("tobin", "body-awake", hours=15)
        self.award(3, "Rebuilding the toll house")

    def move(self, who: str, key: str, *faces: int, at: str = "", **answers: Answer) -> None:
        """The DM acts for everyone. Quick foes go by their numbers."""
        moves.move(
            self.dm,
            uuid4(),
            encounter=self.encounter,
            who=self.ids[who],
            key=key,
            answers=answers,
            target=self.ids.get(at, ""),
            dice=TypedDice(faces, self.dice),
        )


def play(users: dict[str, User]) -> None:
    Ford(users, "The Toll at Harrow Ford", "the-game", (1214, 130)).play()
