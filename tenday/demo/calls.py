"""A call, a group's roll and a contest. One call still waits, so that it pops up for a player."""

from uuid import uuid4

from rules.checks.rolls import Attempt
from table.calls import groups, services
from table.calls.models import Call
from table.rolls import services as rolls
from tenday.demo.world_of_empire import PARTY, Story


def play(story: Story) -> None:
    party = [story.cast[who][1] for who in PARTY]
    leader, luck = story.cast["lira"][0], Attempt(what="stat:luck")
    note = "Will the ice hold?"
    _answer(story, groups.roll_together(leader, uuid4(), group=party, attempt=luck, note=note).call)

    thief, tamsin = story.cast["tamsin"]
    contest = rolls.challenge(
        thief,
        uuid4(),
        character=tamsin,
        attempt=Attempt(what="skill:stealth", opposed=True, answers={"difficulty": 5}),
        opponents=[story.cast[who][1] for who in ("oren", "ysolde")],
        note="Out of camp before dawn",
        dice=story.dice,
    )
    _answer(story, contest.call)

    watch = services.call_for(
        story.dm,
        uuid4(),
        characters=party,
        attempt=Attempt(what="skill:attentiveness"),
        title="Attentiveness",
        note="Something moves in the reeds",
    )
    _answer(story, watch.call, but="ysolde")


def _answer(story: Story, call: Call, but: str = "") -> None:
    players = {character: member for who, (member, character) in story.cast.items() if who != but}
    for roll_request in call.roll_requests.order_by("pk"):
        if roll_request.is_waiting and roll_request.character in players:
            services.answer(
                players[roll_request.character], uuid4(), roll_request=roll_request, dice=story.dice
            )
