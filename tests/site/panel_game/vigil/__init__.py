"""A game small enough to hold in the head, which uses everything that a panel can show."""

from pathlib import Path

from rules.chapter import Chapter
from rules.character.memos import SheetRecord
from rules.checks.rolls import Button
from rules.creation.protocol import Note
from rules.game import Game
from rules.operations.inputs import Input
from rules.sheet.panels import Deed, Line, Panel
from rules.values import Part, value


class Lamp(SheetRecord):
    kind = "lamp"
    oil: int = 6
    lit_on: int = 0

    @property
    def says(self):
        return f"{self.oil} hours of oil"


def deed(key, act, **more):
    return Deed(key, key.capitalize(), f"{key.capitalize()} the lamp", act, **more)


class Lamps(Chapter):
    def panels(self, figures):
        state = figures.state
        lamp = Lamp.find(state, "lamp") or Lamp(name="Lamp")

        def leaving(oil, doing):
            return Note("Tended the lamp", "", lamp.but(oil=oil, lit_on=doing.today).put_in(state))

        hours = Input("hours", "Hours", "number", 1, low=1, high=6, required=True)
        deeds = [
            deed("burn", lambda d: leaving(lamp.oil - d.answers["hours"], d), asks=[hours]),
            deed("fill", lambda d: leaving(d.dice.roll(4), d)),
            deed("smash", lambda d: leaving(0, d), dm_only=True),
        ]
        oil = Line("Oil", gauge=(lamp.oil, 6), alarming=lamp.oil < 2, deeds=deeds)
        reach = value("The wick", 4).plus(Part("Nerve", figures.totals["nerve"] // 10))
        peer = Button("stat:nerve", "Peer")
        yield Panel("lamp", "Lamp", [oil, Line("Reach", value=reach, rolls=[peer])], leads=True)
        lit = [Line("Lit", note="Last on", day=lamp.lit_on)] if lamp.lit_on else []
        yield Panel("nights", "Nights", lit, empty="The lamp has never been lit.")

    def deeds(self, figures):
        state = figures.state
        steeled = state.put("stats", "nerve", state.stats.get("nerve", 0) + 1)
        yield "stat:nerve", deed("steel", lambda d: Note("Steeled", "", steeled))
        yield "skill:hunting", deed("boast", lambda d: Note("Boasted", "", state))

    def party_panels(self, party):
        oil = sum(lamp.oil for who in party for lamp in Lamp.all_in(who.state))
        yield Panel("light", "Light", [Line("Oil between them", f"{oil} hours")])


class Vigil(Game):
    data = Path(__file__).parent
    die = 100
    contents = (Lamps,)
