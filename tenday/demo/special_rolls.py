"""Rolls that not everyone sees, one with an NPC in the open, and one with real dice."""

from uuid import uuid4

from campaign.audience import Audience
from campaign.people import services as people
from rules.checks.rolls import Attempt
from table.checks.roll_mode import RollMode
from table.rolls import services as rolls
from tenday.demo.world_of_empire import Story


def play(story: Story) -> None:
    campaign = story.dm.campaign
    people.configure(
        story.dm, uuid4(), name=campaign.name, open_sheets=campaign.open_sheets, physical_dice=True
    )

    def roll(who: str, skill: str, note: str, mode: RollMode, against: str = "") -> None:
        member, character = story.cast[who]
        rolls.roll(
            story.dm if against else member,
            uuid4(),
            character=character,
            attempt=Attempt(what=f"skill:{skill}", opposed=bool(against)),
            opponent=story.cast[against][1] if against else None,
            note=note,
            mode=mode,
            dice=story.dice,
        )

    roll("tamsin", "pick_locks", "Ysolde's medicine chest", RollMode(Audience.CHOSEN))
    roll("lira", "attentiveness", "Is anyone following us?", RollMode(Audience.DM))
    roll("lira", "lying", "“Only turnips, sir.”", RollMode(Audience.EVERYONE), against="harl")
    roll("oren", "climbing", "Up the weir", RollMode(faces=(17,)))
