"""The demo's campaign of the percentile game: a spring among the guilds of a market town."""

import tomllib
from pathlib import Path
from uuid import uuid4

from campaign.models import User
from downtime.training.services import set_habits
from tenday.demo.campaign import DemoCampaign

CAST = Path(__file__).with_suffix(".toml")


class Spring(DemoCampaign):
    party = ("nicolia", "brutus", "wren", "maud")

    def play(self) -> None:
        cast = tomllib.loads(CAST.read_text(encoding="utf-8"))
        for key, written in cast.items():
            self.enter(key, written)
        for key in self.party:
            self.plan(key, cast[key])
        self.join_guilds()
        self.test("wren", "trick:new", 31, animal="Burr", trick="Heel", intelligence=10)
        self.test("wren", "skill:hunting", 12)
        self.test("nicolia", "skill:lock_picking", 58)
        self.award(6, "The affair of the false seal")
        self.spend("nicolia", "Stealth", 4)
        self.spend("brutus", "Sculpture", 6)
        self.advance(64, "town")
        self.last_evening()

    def join_guilds(self) -> None:
        self.do("brutus", "join-guild", name="Masons", skill="Sculpture", flat="3")
        self.do("brutus", "guild-standing:masons", by_dm=True, rank="journeyman")
        self.do("maud", "join-guild", name="Apothecaries", skill="Herbalism", share=10)
        self.do("maud", "guild-standing:apothecaries", by_dm=True, rank="journeyman")
        self.do("wren", "join-guild", name="Foresters", skill="Hunting", flat="5")
        for who, guild, profit in (("brutus", "masons", 1), ("maud", "apothecaries", 2)):
            member, character = self.cast[who]
            set_habits(member, uuid4(), character=character, answers={f"profit_{guild}": profit})

    def last_evening(self) -> None:
        self.test("brutus", "masterwork:masons", 9, work="The weeping gargoyle")
        self.roll("brutus", "Negotiation", "Ten days’ rations", "quill", price=10, quantity=10)
        self.roll("nicolia", "Stealth", "Past Wren’s watch", against="wren")
        self.test("wren", "animal:burr", 47, trick="Find by scent")
        self.test("wren", "skill:tracking", 22, name="the seal thief", hours=6, ground=20)
        self.award(5, "Following the wax")


def play(users: dict[str, User]) -> None:
    Spring(users, "The Guilds of Marlowe Cross", "percentile", (1372, 60)).play()
