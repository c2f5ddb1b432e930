"""What happened in the demo's campaign, evening by evening."""

import tomllib
from pathlib import Path
from typing import Any
from uuid import uuid4

from calendar_app.presets import load_preset
from calendar_app.services import advance
from campaign.models import Campaign, Member, User
from campaign.people import services as people
from characters.conditions import services as conditions
from characters.entry import services as entry
from characters.models import Character
from characters.money import services as money
from characters.points import services as points
from characters.rolls import services as rolls
from characters.sheet import services as sheet
from characters.training.services import add_lesson
from rules import paper
from rules.checks import Answer, Attempt
from rules.conditions import effects_on
from rules.dice import RandomDice
from rules.downtime import PLACES, Lesson, Place
from rules.state import Condition, State, key_of
from tenday.demo import newcomers
from tenday.demo.arms import draw_arms
from tenday.demo.events import fill_calendar

CAST = Path(__file__).with_name("cast.toml")
PARTY = ("lira", "oren", "tamsin", "ysolde")


class Story:
    def __init__(self, users: dict[str, User]) -> None:
        calendar = load_preset("riverish")
        campaign = people.start_campaign(
            users["dm"],
            name="The Ferry at Hovair",
            game="world-of-empire",
            calendar=calendar.model_dump(mode="json"),
            day=calendar.day_number(3031, 68),
            key=uuid4(),
        )
        self.dm = campaign.members.get()
        people.invite(self.dm, uuid4())
        invitation = campaign.invitations.get()
        players = (name for name in users if name.startswith("player"))
        self.seats = {name: people.join(users[name], invitation) for name in players}
        self.system = campaign.system
        self.dice = RandomDice(seed=3031)
        self.cast: dict[str, tuple[Member, Character]] = {}

    def play(self) -> None:
        cast = tomllib.loads(CAST.read_text(encoding="utf-8"))
        for key, written in cast.items():
            self.enter(key, written)
        for key in PARTY:
            self.plan(key, cast[key])
        truth = "Takes bribes from the smugglers, and knows Tamsin's face."
        sheet.write_notes(
            self.dm, uuid4(), character=self.cast["harl"][1], which="dm_notes", text=truth
        )
        self.first_evening()
        fill_calendar(self.dm, self.seats)
        self.advance(20, "town")
        self.second_evening()
        self.advance(4, "road")
        self.advance(12, "town")
        self.third_evening()
        self.newcomers()

    def first_evening(self) -> None:
        self.roll("lira", "Singing", "For supper at the Drowned Rat", difficulty=15)
        self.roll("tamsin", "Pick Pockets", "The toll-keeper's keys", against="harl", difficulty=8)
        self.roll("oren", "Swimming", "After the drifting ferry", difficulty=10)
        self.roll("ysolde", "Physicker", "The ferryman's fever", difficulty=15)
        self.award(14, "Bringing the ferry home")
        self.spend("lira", "Storytelling", 8)
        self.spend("oren", "Swimming", 4)
        self.spend("tamsin", "Traps", 6)
        self.spend("ysolde", "Chirurgeon", 6)

    def second_evening(self) -> None:
        self.roll("tamsin", "Pick Locks", "The customs house door", difficulty=20)
        self.roll("lira", "Persuasion", "Talking Oren out of a fight", against="oren")
        self.roll("oren", "Climbing", "The warehouse wall", difficulty=10)
        self.wound("oren", "Sprained wrist", minus=2, days=9)
        self.wound("tamsin", "Dog bite", minus=1, days=25)
        self.award(10, "The smugglers' ledger")
        self.spend("lira", "Singing", 7)
        self.spend("oren", "Combat Position", 12)
        self.spend("tamsin", "Stealth", 5)
        self.spend("ysolde", "Durshi", 9)
        for who in PARTY:
            member, character = self.cast[who]
            money.transfer(
                member, uuid4(), character=character, amount=45_00, reason="The magistrate's reward"
            )

    def third_evening(self) -> None:
        self.roll("ysolde", "Scholar (River law)", "Who owns a wreck?", difficulty=15)
        self.roll("tamsin", "Stealth", "Slipping past Oren's watch", against="oren", difficulty=12)
        self.roll("oren", "Gambling", "Dice with the bargemen", difficulty=10)
        self.roll("lira", "Storytelling", "The wreck, with improvements", difficulty=15)
        self.award(8, "Wintering at the weir")
        cold = Condition(
            name="Head cold",
            effects=effects_on("skill:singing", -2),
            ends=Campaign.objects.get(pk=self.dm.campaign_id).day + 6,
        )
        conditions.add(self.dm, uuid4(), character=self.cast["lira"][1], condition=cold)

    def newcomers(self) -> None:
        for player, make in (("player2", newcomers.honan), ("player3", newcomers.bard)):
            entry.approve(self.dm, uuid4(), character=make(self.seats[player]))

    def enter(self, key: str, written: dict[str, Any]) -> None:
        member = self.seats.get(written.get("player", ""), self.dm)
        act = entry.enter(
            member,
            uuid4(),
            name=written["name"],
            state=self.state_of(written),
            notes=written.get("notes", ""),
            owner=None if member.is_dm else member.user,
            is_npc=member.is_dm,
        )
        character = act.entries.get().character
        self.cast[key] = member, character
        if key in PARTY:
            entry.approve(self.dm, uuid4(), character=character)
            sheet.set_portrait(
                member, uuid4(), character=character, jpeg=draw_arms(*written["arms"])
            )

    def plan(self, who: str, written: dict[str, Any]) -> None:
        member, character = self.cast[who]
        for place in PLACES:
            for line in written[place]:
                ref = self.system.rulebook.find_skill(line["skill"])
                found: dict[str, Any] = {"skill": key_of(ref.id), "subject": ref.subject}
                if isinstance(teacher := line.get("trainer"), str):
                    found["trainer"] = {"character": self.cast[teacher][1].pk}
                lesson = Lesson(**line | found)
                add_lesson(member, uuid4(), character=character, place=place, lesson=lesson)

    def advance(self, days: int, place: Place) -> None:
        """The demo's DM goes on after every stop."""
        while days:
            days -= advance(self.dm, uuid4(), days=days, place=place, dice=self.dice).advance.days

    def state_of(self, written: dict[str, Any]) -> State:
        book = self.system.rulebook
        state = State(
            stats=dict(zip(book.stats, written["stats"], strict=False)),
            details=written.get("details", {}),
            money=paper.read_money(written.get("money", "0")),
        )
        state = paper.read_traits(book, "\n".join(written["traits"]), state)
        state = paper.read_skills(self.system, "\n".join(written["skills"]), state)
        return paper.read_items("\n".join(written.get("equipment", [])), state)

    def roll(self, who: str, skill: str, note: str, against: str = "", **answers: Answer) -> None:
        member, character = self.cast[who]
        opponent = self.cast[against][1] if against else None
        what = f"skill:{self.system.rulebook.find_skill(skill).id}"
        rolls.roll(
            self.dm if opponent and opponent.is_npc else member,
            uuid4(),
            character=character,
            attempt=Attempt(what=what, opposed=bool(against), answers=answers),
            opponent=opponent,
            note=note,
            dice=self.dice,
        )

    def wound(self, who: str, name: str, *, minus: int, days: int) -> None:
        character = self.cast[who][1]
        conditions.wound(self.dm, uuid4(), character=character, name=name, minus=minus, days=days)

    def award(self, amount: int, reason: str) -> None:
        party = [self.cast[who][1] for who in PARTY]
        points.award(self.dm, uuid4(), characters=party, points=amount, reason=reason)

    def spend(self, who: str, skill: str, amount: int) -> None:
        member, character = self.cast[who]
        ref = self.system.rulebook.find_skill(skill)
        points.spend(member, uuid4(), character=character, ref=ref, points=amount)
