"""Lore: one question at a penalty, or a margin that is kept and spent on answers."""

from collections.abc import Iterable
from functools import partial

from rules.character.figures import Figures
from rules.character.memos import MOST_OF_A_KIND, SheetRecord
from rules.character.state import State
from rules.errors import Refusal
from rules.game import Chapter
from rules.operations.inputs import Answers, Input
from rules.operations.operation import Context, Operation, SheetChange
from rules.sheet.panels import Panel, PanelLine
from rules.systems.percentile.rolling.check import Ending
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.percentile.rolling.roller import Roller
from rules.systems.percentile.rolling.terms import ForTheResult, Penalty, TypedNumber
from rules.values import Part, counted

PRICES = "lore_obscurity"


class Research(SheetRecord):
    """What is left of a margin. Another test of the same skill replaces it."""

    kind = "research"
    points: int

    @property
    def says(self) -> str:
        return f"{counted(self.points, 'point')} for answers"


class Lore(SkillTest):
    opposed = False
    terms = (
        Penalty("obscurity", "Obscurity", "Of the one thing asked", presets=PRICES),
        TypedNumber("library", "Library’s rating", "In this subject", low=0),
        ForTheResult(Input("buying", "Keep the margin, to buy answers with", "switch")),
    )

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        if answers["buying"] and answers["obscurity"]:
            raise Refusal(
                "A test to buy answers has no obscurity: each answer has its price.",
                field="obscurity",
            )
        if answers["buying"] and len(Research.all_in(self.actor.state)) >= MOST_OF_A_KIND:
            raise Refusal("Spend or let go some of the margins on the sheet first.")
        return ()

    def conclude(self, end: Ending) -> None:
        if not end.answers["buying"]:
            return
        research = Research(name=self.title, points=end.margin)
        if not end.margin:
            end.headline = "Nothing to buy answers with"
            return
        end.headline, end.actor.state = research.says, research.put_in(end.actor.state)
        end.say("Spend them under Research, on the sheet.")


class AnimalLore(Lore):
    helpers = ("tracking",)


class Toxicology(Lore):
    helpers = ("herbalism", "mineralogy")


def _buy(state: State, research: Research, context: Context) -> SheetChange:
    price = context.answers["price"]
    left = research.but(points=research.points - price)
    state = left.put_in(state) if left.points else left.taken_from(state)
    summary = f"Bought an answer from {research.name} for {counted(price, 'point')}"
    return SheetChange(summary, context.answers["question"], state)


def _let_go(state: State, context: Context) -> SheetChange:
    for research in Research.all_in(state):
        state = research.taken_from(state)
    return SheetChange("Let go what was left for answers", "", state)


class Researches(Chapter):
    def panels(self, figures: Figures) -> Iterable[Panel]:
        state = figures.state
        if lines := [self._line(state, research) for research in Research.all_in(state)]:
            title = "Let go every margin that is left"
            let_go = Operation(
                "end-research", "Let go", partial(_let_go, state), title=title, button="Let go"
            )
            yield Panel("research", "Research", lines, operations=[let_go])

    def _line(self, state: State, research: Research) -> PanelLine:
        rows = self.book.charts[PRICES].rows
        prices = ", ".join(f"{row.name.lower()} {row.number}" for row in rows)
        usual = max(1, min(rows[0].number, research.points))
        buy = Operation(
            f"answer-{research.id}",
            "Ask",
            partial(_buy, state, research),
            [
                Input("question", "Question", help="Kept in the history."),
                Input(
                    "price", "Price", "number", usual, low=1, high=research.points, required=True
                ),
            ],
            title=f"Buy an answer from {research.name}",
            intro=f"There are {research.says}. The DM names the price: {prices}.",
            button="Buy",
        )
        return PanelLine(
            research.name, str(research.points), "Margin to spend on answers", operations=[buy]
        )
