"""Where a character stands: in alignment, and in Social Level and Class."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from rules.catalogue.rulebook import Rulebook
from rules.character.faults import Fault
from rules.character.figures import Figures
from rules.character.memos import SingleRecord
from rules.checks.rolls import Actor, Button
from rules.downtime.character import WorkingCharacter
from rules.downtime.loop import Today
from rules.game import Chapter
from rules.operations.inputs import Input, Option
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.sheet.panels import Panel, PanelLine
from rules.systems.the_game.alignment import Alignment, alignment_line, party_alignment
from rules.systems.the_game.learning import steps_from_the_top
from rules.values import Part, Value, value

LEVELS = range(1, 11)
COMMON_FREEMAN = 3


class SocialLevel(SingleRecord):
    """The Social Level that comes of birth, land or rank."""

    kind = "social_level"
    name: str = "Social Level"
    level: int = Field(ge=LEVELS[0], le=LEVELS[-1])

    @property
    def says(self) -> str:
        return str(self.level)


def social_class(book: Rulebook, level: int) -> str:
    found = book.charts["social_classes"].band(level)
    return found.name if found else "No class"


def station(figures: Figures) -> Value:
    if held := SocialLevel.of(figures.state):
        return value("By birth, land or rank", held.level)
    return Value((figures.rulebook.part("The usual for an adventurer", "usual_social_level"),))


def social_level(figures: Figures) -> Value:
    """Mastering a career raises a common Freeman by one level."""
    level, mastered = station(figures), steps_from_the_top(figures).get(0)
    if mastered and level.total == COMMON_FREEMAN:
        return level.plus(Part(f"Master of {mastered}", 1))
    return level


class Society(Chapter):
    def panels(self, figures: Figures) -> Iterator[Panel]:
        level = social_level(figures)
        enlightened = level.total == COMMON_FREEMAN and 1 in steps_from_the_top(figures)
        note = social_class(self.book, level.total) + (
            ", enlightened by a career" if enlightened else ""
        )
        social = PanelLine(
            "Social Level", str(level.total), note, level, operations=[self._placing(figures)]
        )
        lines = [alignment_line(figures.state, self.book.number("special_alignment_days")), social]
        yield Panel("standing", "Standing", lines, rolls=[Button("feat:reaction", "Reaction")])

    def _placing(self, figures: Figures) -> SheetOperation:
        def effect(context: Context) -> SheetChange:
            level = int(context.answers["level"])
            state = SocialLevel(level=level).put_in(figures.state)
            summary = f"Social Level {level}, {social_class(self.book, level)}"
            return SheetChange(summary, context.answers["reason"], state)

        options = [Option(str(n), f"{n}, {social_class(self.book, n)}") for n in LEVELS]
        inputs = [
            Input("level", "Social Level", "choice", str(station(figures).total), options=options),
            Input("reason", "Why", help="Freedom, land, rank or a title."),
        ]
        intro = "A Freeman at 3 who masters a career counts as 4. Most adventurers are Freemen."
        return Operation(
            "social-level",
            "Change",
            effect,
            inputs,
            title="Social Level",
            intro=intro,
            dm_only=True,
            at_creation=True,
            free_at_creation=True,
        )

    def faults(self, figures: Figures) -> Iterator[Fault]:
        if Alignment.of(figures.state) is None:
            yield Fault("alignment", "No alignment is chosen.")

    def pass_day(self, character: WorkingCharacter, today: Today) -> None:
        Alignment.pass_day(character)

    def party_panels(self, party: Sequence[Actor]) -> Iterator[Panel]:
        yield party_alignment(party, self.book.number("alignment_spread"))
