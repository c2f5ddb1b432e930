"""Throws of the dice box and chat messages, to fill the log and the fairness page."""

from typing import TYPE_CHECKING
from uuid import uuid4

from campaign.audience import Audience
from table.checks.roll_mode import RollMode
from table.dicebox.services import say, throw

if TYPE_CHECKING:
    from tenday.demo.world_of_empire import Story


def play(story: "Story") -> None:
    def throws(who: str, expression: str) -> None:
        member, character = story.cast[who]
        throw(member, uuid4(), expression=expression, character=character, dice=story.dice)

    say(story.cast["oren"][0], uuid4(), text="My d20 is cursed, and I can prove it.")
    throw(story.cast["oren"][0], uuid4(), expression="120d20 # the proof", dice=story.dice)
    throws("tamsin", "4d6kh3 # knucklebones with the bargemen")
    throws("oren", "3d6! # the same, for higher stakes")
    throws("lira", "d20 + Singing # drowning out the losers")
    secretly = RollMode(Audience.DM)
    throw(story.dm, uuid4(), expression="d% # the ice", mode=secretly, dice=story.dice)
    say(story.dm, uuid4(), text="Something knocks on the hull. Twice.")
