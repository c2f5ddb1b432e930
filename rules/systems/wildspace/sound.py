"""Sound Analysis, and the areas that a character has tried it on."""

from collections.abc import Iterable

from rules.character.figures import Figures
from rules.character.memos import MOST_OF_A_KIND, SheetRecord
from rules.character.state import State
from rules.errors import Refusal
from rules.names import plain
from rules.operations.inputs import Answers, Input, Option
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.sheet.panels import Panel, PanelLine
from rules.systems.percentile.rolling.check import Ending
from rules.systems.percentile.rolling.procedure import Tests
from rules.systems.percentile.rolling.roller import Roller
from rules.systems.percentile.rolling.terms import ForTheResult
from rules.systems.wildspace.slot_tests import SlotTest
from rules.values import Part

LATEST = 5
RESULTS = {"garbled": "Garbled", "size": "Size known", "details": "Known in detail"}
AREA = Input("area", "Which area?", help="Such as the cistern under the docks", required=True)


class AnalysedArea(SheetRecord):
    kind = "area"
    result: str
    day: int

    @property
    def dates(self) -> tuple[str, ...]:
        return ("day",)

    @property
    def says(self) -> str:
        return RESULTS[self.result].lower()


class SoundAnalysis(SlotTest):
    summary = "It takes dead silence, and everything in earshot hears it."
    terms = (ForTheResult(AREA),)
    opposed = False

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        state, area = self.actor.state, plain(answers[AREA.key])
        tried = AnalysedArea.find(state, area)
        if tried and (tried.result == "garbled" or self.book.is_on("one_sounding")):
            again = "There is no second try, though someone else may have one."
            raise Refusal(f"{tried.name}: {tried.says}. {again}", field=AREA.key)
        if area and not tried and len(AnalysedArea.all_in(state)) >= MOST_OF_A_KIND:
            full = f"A sheet remembers {MOST_OF_A_KIND} areas. The DM can strike some off."
            raise Refusal(full, field=AREA.key)
        return ()

    def conclude(self, end: Ending) -> None:
        rows = self.book.charts["echoes"].rows
        learned = {row.key: row.name for row in rows if end.won and end.margin >= row.number}
        name = end.answers[AREA.key]
        if learned:
            end.say(f"Learned of {name or 'the area'}:")
        else:
            end.say(f"The echo is garbled, and {self.actor.name} will never make it out.")
        for told in learned.values():
            end.say(f"{told}.")
        end.say("Every creature in earshot now knows that someone is here.")
        if plain(name):
            result = next((key for key in reversed(RESULTS) if key in learned), "garbled")
            sounded = AnalysedArea(name=name, result=result, day=self.actor.today)
            end.actor.state = sounded.put_in(end.actor.state)


def _striking_off(state: State, areas: list[AnalysedArea]) -> SheetOperation:
    def effect(context: Context) -> SheetChange:
        struck, left = [area for area in areas if area.id in context.answers["areas"]], state
        if not struck:
            raise Refusal("Tick at least one.", field="areas")
        for area in struck:
            left = area.taken_from(left)
        return SheetChange(
            "Struck off sounded areas", ", ".join(area.name for area in struck), left
        )

    options = [Option(area.id, area.name, RESULTS[area.result]) for area in areas]
    return Operation(
        "strike-areas",
        "Strike off",
        effect,
        [Input("areas", "Areas", "several", options=options)],
        title="Strike areas off",
        intro="An area that is struck off can be sounded again.",
        button="Strike off",
        dm_only=True,
    )


class SoundAnalyses(Tests):
    tests = {"sound_analysis": SoundAnalysis}

    def panels(self, figures: Figures) -> Iterable[Panel]:
        areas = sorted(AnalysedArea.all_in(figures.state), key=lambda area: -area.day)
        lines = [
            PanelLine(a.name, RESULTS[a.result], "Sounded on", day=a.day) for a in areas[:LATEST]
        ]
        if earlier := areas[LATEST:]:
            lines.append(
                PanelLine("Earlier", note="; ".join(f"{a.name}: {a.says}" for a in earlier))
            )
        if areas:
            operations = [_striking_off(figures.state, areas)]
            yield Panel("areas", "Sounded areas", lines, operations=operations)
