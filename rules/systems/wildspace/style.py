"""Style Analysis: the test, and its bonuses on the sheet until they wear off."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from rules.catalogue.rulebook import Rulebook
from rules.catalogue.schema import ChartRow
from rules.character.figures import Figures
from rules.character.memos import MOST_OF_A_KIND
from rules.character.state import State
from rules.downtime.character import WorkingCharacter
from rules.downtime.loop import Today
from rules.errors import Refusal
from rules.names import plain
from rules.operations.inputs import Answers, Input
from rules.operations.operation import Context, Operation, SheetChange
from rules.sheet.panels import Panel, PanelLine
from rules.systems.percentile.rolling.check import Ending
from rules.systems.percentile.rolling.procedure import Tests
from rules.systems.percentile.rolling.roller import Roller
from rules.systems.percentile.rolling.terms import Factor, ForTheResult
from rules.systems.wildspace.slot_tests import SlotTest
from rules.systems.wildspace.weaknesses import Studied
from rules.values import Part, signed

SUBJECT = Input("subject", "Whose style?", help="Their name, or what you call them", required=True)
NEW_FIGHT = Input(
    "new_fight",
    "This is a new fight",
    "switch",
    help="For someone watched earlier today",
    goes_with_name=True,
)
UNNAMED = "An unnamed fighter"


def learned(book: Rulebook, margin: int) -> list[ChartRow]:
    """The rows of the table that a success reaches."""
    rows = sorted(book.charts["style_margins"].rows, key=lambda row: row.number)
    reached = [row for row in rows if row.number <= (margin or book.is_on("exact_style"))]
    return reached if book.is_on("style_cumulative") else reached[-1:]


def _bonus(book: Rulebook, kind: str) -> str:
    return signed(book.charts["style_bonuses"].row(kind).number)


class StyleAnalysis(SlotTest):
    summary = "Watch them fight for at least a round first."
    opposed = False

    def _watched_today(self) -> set[str]:
        studied = Studied.all_in(self.actor.state) if self.book.is_on("style_once_a_fight") else ()
        return {each.id for each in studied if each.watched == self.actor.today}

    def asks(self, *, opposed: bool) -> Sequence[Factor]:
        return [
            ForTheResult(SUBJECT),
            *([ForTheResult(NEW_FIGHT)] if self._watched_today() else []),
        ]

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        """Refuse a second try in one day, unless the player says that it is a new fight."""
        name, state = answers[SUBJECT.key], self.actor.state
        if plain(name) in self._watched_today() and not answers.get(NEW_FIGHT.key):
            again = f"{self.actor.name} has studied {name} today. It takes a new fight."
            raise Refusal(again, field=SUBJECT.key)
        if not Studied.find(state, plain(name)) and len(Studied.all_in(state)) >= MOST_OF_A_KIND:
            raise Refusal(f"A sheet remembers {MOST_OF_A_KIND} styles.", field=SUBJECT.key)
        return ()

    def conclude(self, end: Ending) -> None:
        book, today = self.book, self.actor.today
        name = end.answers[SUBJECT.key] if plain(end.answers[SUBJECT.key]) else UNNAMED
        rows = learned(book, end.margin) if end.won else []
        told = "; ".join(row.name[:1].lower() + row.name[1:] for row in rows)
        end.say(f"Learned of {name}: {told}." if rows else f"Nothing is learned of {name}.")
        known = Studied.find(end.actor.state, plain(name)) or Studied(name=name, watched=today)
        known, found = known.on(today).but(watched=today), {row.key for row in rows}
        if "passing" in found:
            known = known.but(passing_ends=today + 1)
        if "lasting" in found:
            known = known.but(lasting_ends=today + book.number("style_year"))
            bonus = f"{_bonus(book, 'lasting')} to hit, damage and initiative"
            end.say(f"{bonus} against them for a year, or until they gain a level.")
        elif "passing" in found:
            bonus = f"{_bonus(book, 'passing')} to hit"
            end.say(f"{bonus} against them for a day, or until they switch styles.")
        end.actor.state = known.put_in(end.actor.state)


def _end_bonus(state: State, studied: Studied, kind: str, why: str, _: Context) -> SheetChange:
    left = studied.but(**{f"{kind}_ends": None})
    return SheetChange(f"{studied.name} {why}", f"The {kind} weakness is gone", left.put_in(state))


def _lines(book: Rulebook, state: State, studied: Studied) -> Iterator[PanelLine]:
    kinds = [
        ("lasting", studied.lasting_ends, "To hit, damage and initiative", "gained a level"),
        ("passing", studied.passing_ends, "To hit", "switched styles"),
    ]
    is_second = studied.lasting_ends is not None and not book.is_on("style_bonuses_stack")
    for kind, ends, counts, why in kinds:
        if ends is not None:
            operation = Operation(
                f"end-{kind}-{studied.id}",
                why.capitalize(),
                partial(_end_bonus, state, studied, kind, why),
                title=f"{studied.name} {why}",
                intro=f"That ends the bonus for a {kind} weakness.",
                button="End the bonus",
            )
            aside = ", not added to the other" if kind == "passing" and is_second else ""
            note = f"{counts}{aside}. Wears off on"
            yield PanelLine(
                studied.name, _bonus(book, kind), note, day=ends, operations=[operation]
            )


class Styles(Tests):
    tests = {"style_analysis": StyleAnalysis}

    def panels(self, figures: Figures) -> Iterable[Panel]:
        state = figures.state
        lines = [line for each in Studied.all_in(state) for line in _lines(self.book, state, each)]
        if lines:
            yield Panel("weaknesses", "Known weaknesses", lines)

    def pass_day(self, character: WorkingCharacter, today: Today) -> None:
        for before in Studied.all_in(character.state):
            after = before.on(character.day)
            if not after.has_weakness:
                character.state = after.taken_from(character.state)
            elif after != before:
                character.state = after.put_in(character.state)
            if before.has_weakness and not after.has_weakness:
                character.note(f"style:{after.id}", f"The bonus against {after.name} wore off")
