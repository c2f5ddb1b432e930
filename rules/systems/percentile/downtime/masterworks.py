"""The test with which a journeyman makes a masterwork."""

from collections.abc import Iterable

from rules.character.state import State
from rules.checks.core import GameCore
from rules.checks.rolls import Contestant
from rules.errors import Refusal
from rules.names import plain
from rules.operations.inputs import Answers, Input
from rules.systems.percentile.membership import Guild, Masterwork
from rules.systems.percentile.rolling.check import Ending
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.percentile.rolling.roller import Roller
from rules.systems.percentile.rolling.terms import ForTheResult
from rules.values import Part


def obstacle(state: State, guild: Guild) -> str:
    """Why this member cannot make a masterwork now, if they cannot."""
    if guild.rank != "journeyman":
        return "Only a journeyman makes a masterwork."
    if (work := Masterwork.find(state, guild.id)) and work.verdict == "waiting":
        return f"The masters have yet to judge {work.name}."
    if guild.subject and f"{guild.skill}:{plain(guild.subject)}" not in state.skills:
        return "The guild’s skill is not on the sheet."
    return ""


class MakingMasterwork(SkillTest):
    summary = "If the test succeeds, the work goes before the masters, whose verdict the DM gives."
    terms = (ForTheResult(Input("work", "What is it?", help="Such as a silver chalice.")),)
    opposed = False

    def __init__(self, game: GameCore, actor: Contestant, guild: Guild) -> None:
        if reason := obstacle(actor.state, guild):
            raise Refusal(reason)
        super().__init__(game, actor, f"skill:{guild.ref(game.rulebook).id}")
        self.guild = guild
        self.title = f"Masterwork of {self.rolled.name}"

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        return [self.book.part("A masterwork", "masterwork_modifier")]

    def conclude(self, end: Ending) -> None:
        if not end.won:
            end.say("The work is not fit to show to the masters.")
            return
        name = end.answers["work"] or f"A work of {self.rolled.name}"
        work = Masterwork(name=name, guild=self.guild.id, margin=end.margin)
        end.actor.state = work.put_in(end.actor.state)
        end.say(f"{name} goes before the masters of {self.guild.name}.")
