"""A game small enough to hold in the head, which uses everything that a panel can show."""

from pathlib import Path

from rules.character.memos import SheetRecord
from rules.checks.rolls import Button
from rules.game import Chapter, Game
from rules.operations.inputs import Input
from rules.operations.operation import Operation, SheetChange
from rules.sheet.panels import Panel, PanelLine
from rules.values import Part, value


class Lamp(SheetRecord):
    kind = "lamp"
    oil: int = 6
    lit_on: int = 0

    @property
    def says(self):
        return f"{self.oil} hours of oil"


def operation(key, effect, **more):
    return Operation(key, key.capitalize(), effect, title=f"{key.capitalize()} the lamp", **more)


class Lamps(Chapter):
    def panels(self, figures):
        state = figures.state
        lamp = Lamp.find(state, "lamp") or Lamp(name="Lamp")

        def leaving(oil, context):
            return SheetChange(
                "Tended the lamp", "", lamp.but(oil=oil, lit_on=context.today).put_in(state)
            )

        hours = Input("hours", "Hours", "number", 1, low=1, high=6, required=True)
        operations = [
            operation("burn", lambda d: leaving(lamp.oil - d.answers["hours"], d), inputs=[hours]),
            operation("fill", lambda d: leaving(d.dice.roll(4), d)),
            operation("smash", lambda d: leaving(0, d), dm_only=True),
        ]
        oil = PanelLine("Oil", gauge=(lamp.oil, 6), alarming=lamp.oil < 2, operations=operations)
        reach = value("The wick", 4).plus(Part("Nerve", figures.totals["nerve"] // 10))
        peer = Button("stat:nerve", "Peer")
        yield Panel(
            "lamp", "Lamp", [oil, PanelLine("Reach", value=reach, rolls=[peer])], leads=True
        )
        lit = [PanelLine("Lit", note="Last on", day=lamp.lit_on)] if lamp.lit_on else []
        yield Panel("nights", "Nights", lit, empty="The lamp has never been lit.")

    def operations(self, figures):
        state = figures.state
        steeled = state.put("stats", "nerve", state.stats.get("nerve", 0) + 1)
        yield "stat:nerve", operation("steel", lambda d: SheetChange("Steeled", "", steeled))
        yield "skill:hunting", operation("boast", lambda d: SheetChange("Boasted", "", state))

    def party_panels(self, party):
        oil = sum(lamp.oil for who in party for lamp in Lamp.all_in(who.state))
        yield Panel("light", "Light", [PanelLine("Oil between them", f"{oil} hours")])


class Vigil(Game):
    data = Path(__file__).parent
    die = 100
    contents = (Lamps,)
