"""A campaign whose things are made when a case first asks for them.

Whatever can be owned belongs to `player`: Lira, the drafts, the roll, the page and the event.
"""

from functools import cached_property
from uuid import uuid4

from calendar_app.events import services as events
from campaign.audience import Audience
from campaign.models import Role
from characters.creation import services as creation
from journal.pages import services as pages
from rules.checks.rolls import Attempt
from rules.expressions.dice import FixedDice
from table.calls.services import call_for
from table.rolls import services as rolls
from tests.factories import make_campaign, make_character, seat
from tests.table.encounters.support import Evening

CLIMBING = Attempt(what="skill:climbing", answers={"difficulty": 10})
STEALTH = Attempt(what="skill:stealth", opposed=True, answers={"difficulty": 10})


def do(service, member, /, **arguments):
    return service(member, uuid4(), **arguments)


class Scene:
    def __init__(self, name, game="world-of-empire"):
        self.campaign = make_campaign(name, game=game)
        self.dm = seat(self.campaign, f"{name}-dm", Role.DM)
        self.player = seat(self.campaign, f"{name}-player", Role.PLAYER)
        self.other = seat(self.campaign, f"{name}-other", Role.PLAYER)
        self.spectator = seat(self.campaign, f"{name}-spectator", Role.SPECTATOR)

    def seat(self, role):
        return seat(self.campaign, uuid4().hex, role)

    @cached_property
    def lira(self):
        return make_character(self.player, points=50, money=1000)

    @cached_property
    def oren(self):
        return make_character(self.other, "Oren", skills="Climbing 9")

    @cached_property
    def npc(self):
        """Not shown to the players."""
        return make_character(self.dm, "Harl")

    @cached_property
    def pending(self):
        """Unknown to the other players, as is a draft."""
        return make_character(self.player, "Pending", approved=False)

    def draft(self, **how):
        act = do(creation.start, self.player, name="Draft", **how)
        return act.entries.earliest("pk").character

    def failed_roll(self, **how):
        how = {"character": self.lira, "attempt": CLIMBING, "dice": FixedDice(2, 7), **how}
        return do(rolls.roll, self.player, **how).rolls.get()

    def call(self, **how):
        asked = {"attempt": CLIMBING, "title": "Climbing", **how}
        return do(call_for, self.dm, characters=[self.lira], **asked).call

    def contest(self, **how):
        """Lira's dice have succeeded, and wait for Oren's."""
        sides = {"character": self.lira, "opponents": [self.oren]}
        how = {"attempt": STEALTH, "dice": FixedDice(15, 3), **sides, **how}
        return do(rolls.challenge, self.player, **how).call

    @cached_property
    def fight(self):
        """Lira has the turn."""
        return Evening(self, self.lira, foe="Rat", numbers={"melee_initiative": 0})

    def fighter(self, name="Lira"):
        return {"encounter": self.fight.encounter, "who": self.fight[name].id}

    def page(self, by=None, **content):
        return self.version(by, **content).page

    def version(self, by=None, **content):
        return do(pages.write, by or self.player, title="Hovair", **content).versions.get()

    def details(self, audience=Audience.EVERYONE):
        return events.Details("Market", self.campaign.day, visibility=audience)

    def event(self, audience=Audience.EVERYONE):
        do(events.add, self.player, details=self.details(audience))
        return self.campaign.events.latest("pk")
