"""Lawfulness and Ethics, and how far apart a party is in each."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from rules.character.memos import SingleRecord
from rules.character.state import State
from rules.checks.rolls import Actor
from rules.errors import Refusal
from rules.operations.inputs import Input
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.sheet.panels import Panel, PanelLine
from rules.systems.the_game.lapsing import Lapsing, days_input

LOWEST, MIDDLE, HIGHEST = 1, 5, 9
DIVINE = (LOWEST - 1, HIGHEST + 1)
"""The values just outside the usual range. A Special Alignment has one in both aspects."""
ASPECTS = {
    "lawfulness": ("Chaotic", "Neutral", "Lawful"),
    "ethics": ("Unethical", "Neutral", "Ethical"),
}


class Alignment(Lapsing, SingleRecord):
    """Only a Special Alignment lapses."""

    kind = "alignment"
    name: str = "Alignment"
    lawfulness: int = Field(ge=DIVINE[0], le=DIVINE[1])
    ethics: int = Field(ge=DIVINE[0], le=DIVINE[1])

    @property
    def numbers(self) -> dict[str, int]:
        return {"lawfulness": self.lawfulness, "ethics": self.ethics}

    @property
    def is_special(self) -> bool:
        return self.lawfulness in DIVINE and self.ethics in DIVINE

    @property
    def title(self) -> str:
        words = (ASPECTS[aspect][(n > 3) + (n > 6)] for aspect, n in self.numbers.items())
        return " ".join(dict.fromkeys(words))

    @property
    def says(self) -> str:
        return f"{self.title} ({self.lawfulness}, {self.ethics}){self.lasts}"

    def lapsed(self, state: State) -> tuple[State, str]:
        nearest = {aspect: min(HIGHEST, max(LOWEST, n)) for aspect, n in self.numbers.items()}
        mortal = self.but(days_left=0, **nearest)
        return mortal.put_in(state), f"The Special Alignment lapsed, to {mortal.says}"


def _choosing(state: State, special_days: int) -> SheetOperation:
    held = Alignment.of(state)

    def effect(context: Context) -> SheetChange:
        new = Alignment(**context.answers)
        outside = next((aspect for aspect, n in new.numbers.items() if n in DIVINE), None)
        if outside and not new.is_special:
            raise Refusal(f"Give a number from {LOWEST} to {HIGHEST}.", field=outside)
        if outside and not context.by_dm:
            raise Refusal("Only a DM can give a Special Alignment.", field=outside)
        if outside:
            new = held if held and held.numbers == new.numbers else new.but(days_left=special_days)
        return SheetChange(f"Alignment: {new.says}", "", new.put_in(state))

    inputs = [
        Input(
            aspect,
            aspect.capitalize(),
            "number",
            held.numbers[aspect] if held else MIDDLE,
            f"1–3 {low.lower()}, 4–6 {middle.lower()}, 7–9 {high.lower()}",
            low=DIVINE[0],
            high=DIVINE[1],
            required=True,
        )
        for aspect, (low, middle, high) in ASPECTS.items()
    ]
    intro = (
        "Lawfulness is how much society’s rules matter, and Ethics how much other people do. "
        "The four corners, where both are 0 or 10, are for the DM to give."
    )
    label = "Change" if held else "Choose"
    return Operation(
        "alignment", label, effect, inputs, title="Alignment", intro=intro, at_creation=True
    )


def _timing(state: State, held: Alignment) -> SheetOperation:
    def effect(context: Context) -> SheetChange:
        new = held.but(days_left=context.answers["days"] or 0)
        return SheetChange(f"Alignment: {new.says}", "", new.put_in(state))

    question = days_input(held.days_left, "Leave it empty for a god, who keeps it for good.")
    title = "How long the Special Alignment lasts"
    return Operation("alignment-days", "How long", effect, [question], title=title, dm_only=True)


def alignment_line(state: State, special_days: int) -> PanelLine:
    operations = [_choosing(state, special_days)]
    if (held := Alignment.of(state)) is None:
        return PanelLine("Alignment", "Not chosen", operations=operations)
    note = f"Lawfulness {held.lawfulness}, Ethics {held.ethics}."
    if held.is_special:
        note += f" A Special Alignment{held.lasts}."
        operations.append(_timing(state, held))
    return PanelLine("Alignment", held.title, note, operations=operations)


def _spreads(known: list[tuple[Actor, Alignment]], widest: int) -> Iterator[PanelLine]:
    for aspect in ASPECTS:
        ranked = sorted((held.numbers[aspect], who.name) for who, held in known)
        (low, lowest), (high, highest) = ranked[0], ranked[-1]
        too_wide = high - low > widest
        note = f"From {lowest} at {low} to {highest} at {high}." if high > low else f"All at {low}."
        warning = f" More than {widest} apart, they may not work well together." if too_wide else ""
        yield PanelLine(
            f"Spread in {aspect.capitalize()}", str(high - low), note + warning, alarming=too_wide
        )


def party_alignment(party: Sequence[Actor], widest: int) -> Panel:
    known = [(who, held) for who in party if (held := Alignment.of(who.state))]
    lines = [PanelLine(who.name, held.says, about=who.id) for who, held in known]
    spreads = _spreads(known, widest) if len(known) > 1 else ()
    return Panel("standing", "Alignment", [*spreads, *lines], "Nobody has chosen an alignment.")
