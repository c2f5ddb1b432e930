"""Climbing checks, and the panel from which they are made."""

from collections.abc import Iterable

from rules.character.figures import Figures
from rules.character.state import State
from rules.checks.core import GameCore
from rules.checks.procedure import Procedure, situations_in
from rules.checks.rolls import Actor, Button
from rules.errors import Refusal
from rules.game import Chapter
from rules.operations.inputs import Answers, Input, Option
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.sheet.panels import Panel, PanelLine
from rules.systems.percentile.rolling.check import Ending
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.wildspace import aloft
from rules.values import Value

KEEP = Button("aloft:keep", "Keep balance")
REGAIN = Button("aloft:regain", "Regain balance")
FALLS = "The DM decides on any damage from the fall."


class ClimbingCheck(SkillTest):
    """A climbing check outside a fight."""

    name = ""
    opposed = practises = False

    def __init__(self, game: GameCore, actor: Actor, place: str = "") -> None:
        super().__init__(game, actor, "skill:climb")
        self.place = place or aloft.place_of(actor.state)
        self.title = self.name or f"Climbing {aloft.PLACES[self.place].lower()}"

    def base(self, answers: Answers) -> Value:
        return aloft.chance(self.figures, self.place, situations_in(answers))


class KeepBalance(ClimbingCheck):
    name = KEEP.label
    summary = "For a climber who is struck by a weapon, or who climbs on during a fight."

    def conclude(self, end: Ending) -> None:
        who = self.actor
        if end.won:
            end.say(f"{who.name} holds on.")
        else:
            end.say(f"{who.name} is off balance, and must spend next round regaining it or fall.")
            end.actor.state = aloft.unbalanced(self.book, who.state, who.today)


class RegainBalance(ClimbingCheck):
    name = REGAIN.label
    summary = "It takes the whole round, and a failure is a fall."

    def conclude(self, end: Ending) -> None:
        who = self.actor
        end.say(f"{who.name} is steady again." if end.won else f"{who.name} falls. {FALLS}")
        end.actor.state = aloft.steadied(who.state) if end.won else aloft.grounded(who.state)


class Climbing(Chapter):
    def procedure(self, actor: Actor, what: str) -> Procedure | None:
        kind, _, asked = what.partition(":")
        if kind != "aloft":
            return None
        if asked in aloft.PLACES:
            return ClimbingCheck(self.game, actor, asked)
        place, is_off = aloft.place_of(actor.state), aloft.is_off_balance(actor.state)
        if what == REGAIN.what and is_off:
            return RegainBalance(self.game, actor)
        if what == KEEP.what and place and not is_off:
            return KeepBalance(self.game, actor)
        raise Refusal(f"{actor.name} has no such check to make now.")

    def panels(self, figures: Figures) -> Iterable[Panel]:
        state, lines = figures.state, []
        here = aloft.place_of(state)
        for place, name in ({here: "Climbing check"} if here else aloft.PLACES).items():
            chance, roll = aloft.chance(figures, place), Button(f"aloft:{place}", "Climb")
            lines.append(PanelLine(name, f"{chance.total}%", value=chance, rolls=[roll]))
        if aloft.is_off_balance(state):
            lines.append(
                PanelLine("Off balance", note="Regain it next round, or fall.", alarming=True)
            )
            rolls, operations = [REGAIN], [self._leaving(state, "Let go", "Let go and fell", FALLS)]
        elif here:
            rows = self.book.charts["climbing_combat"].rows
            modifiers = "; ".join(f"{r.name} {aloft.modifier(self.book, r.key)}" for r in rows)
            lines.append(PanelLine("To hit on the ropes", note=modifiers))
            rolls, operations = [KEEP], [self._leaving(state, "Climb down", "Climbed down")]
        else:
            rolls, operations = [], [self._starting(state)]
        yield Panel(
            "climbing", "Climbing", lines, rolls=rolls, operations=operations, leads=bool(rolls)
        )

    def _starting(self, state: State) -> SheetOperation:
        def effect(context: Context) -> SheetChange:
            place = context.answers["place"]
            aloft_now = aloft.climbing(self.book, state, place, context.today)
            return SheetChange("Began to climb", aloft.PLACES[place], aloft_now)

        options = [Option(*place) for place in aloft.PLACES.items()]
        intro = (
            f"A climber has {aloft.modifier(self.book, 'climbing')} to hit, damage and saving "
            "throws, and risks their balance when they are struck."
        )
        inputs = [Input("place", "Where?", "choice", "rigging", options=options)]
        return Operation(
            "go-aloft",
            "Fight on the ropes",
            effect,
            inputs,
            title="Go aloft",
            intro=intro,
            button="Climb",
        )

    def _leaving(self, state: State, label: str, summary: str, intro: str = "") -> SheetOperation:
        note = SheetChange(summary, "", aloft.grounded(state))
        intro = intro or "That ends the penalties for climbing."
        key = label.lower().replace(" ", "-")
        return Operation(key, label, lambda _: note, intro=intro, button=label)
