"""Skill checks and Resistance Checks, and what the form of every check has in common.

The game has no contests: the other side makes a Resistance Check of its own.
"""

from rules.catalogue.rulebook import Rulebook
from rules.character.figures import Figures
from rules.checks.groups import Groups
from rules.checks.plain import Rolled
from rules.checks.procedure import MODIFIER, Procedure, situations_in, switches_for, typed
from rules.checks.rolls import Actor, Attempt, Check
from rules.errors import Refusal
from rules.game import Chapter
from rules.operations.inputs import Input
from rules.systems.the_game.d20 import RESISTANCES, resistance_check, skill_check
from rules.values import signed


def chosen(attempt: Attempt, question: Input) -> str:
    answer = str(question.answer_in(attempt.answers))
    if fault := question.fault(answer):
        raise Refusal(fault, field=question.key)
    return answer


def from_chart(book: Rulebook, chart: str, key: str, label: str, usual: str = "") -> Input:
    """A choice among a chart's rows. The first is usual, unless another is named."""
    rows = {row.key: f"{row.name} ({signed(row.number)})" for row in book.charts[chart].rows}
    return Input.choice(key, label, rows, usual if usual in rows else next(iter(rows)))


class SkillCheck(Procedure):
    def __init__(self, figures: Figures, actor: Actor, skill_id: str) -> None:
        super().__init__(figures, actor)
        self.skill_id, self.rolled = skill_id, Rolled(figures, f"skill:{skill_id}")
        self.title = self.rolled.name

    def require_possible(self) -> None:
        self.rolled.rating()

    def inputs(self) -> list[Input]:
        return [MODIFIER, *self.rolled.switches]

    def check(self, attempt: Attempt, opponent: Actor | None) -> Check:
        who, situations = self.actor.name, situations_in(attempt.answers)
        return skill_check(
            self.figures, who, self.skill_id, typed(attempt.answers), situations=situations
        )


class ResistanceCheck(Procedure):
    """A Resistance Check of a given kind, or of the one chosen in the form."""

    def __init__(self, figures: Figures, actor: Actor, kind: str = "") -> None:
        super().__init__(figures, actor)
        kinds = [kind] if kind else RESISTANCES
        self.kinds = {kind: Rolled(figures, f"stat:resist_{kind}") for kind in kinds}
        self.title = "Resistance Check"
        if kind:
            stat = self.book.stats[f"resist_{kind}"]
            self.title, self.summary = stat.name, stat.summary

    @property
    def kind(self) -> Input:
        names = {kind: rolled.name.removeprefix("Resist ") for kind, rolled in self.kinds.items()}
        return Input.choice("against", "Against", names)

    def inputs(self) -> list[Input]:
        targets = [target for rolled in self.kinds.values() for target in rolled.targets]
        inputs = [MODIFIER, *switches_for(self.figures, targets)]
        return [self.kind, *inputs] if len(self.kinds) > 1 else inputs

    def check(self, attempt: Attempt, opponent: Actor | None) -> Check:
        who, kind, situations = (
            self.actor.name,
            chosen(attempt, self.kind),
            situations_in(attempt.answers),
        )
        return resistance_check(
            self.figures, who, kind, typed(attempt.answers), situations=situations
        )


class Checks(Chapter):
    def procedure(self, actor: Actor, what: str) -> Procedure | None:
        if what.startswith("skill:"):
            return SkillCheck(self.game.figures(actor.state), actor, what.removeprefix("skill:"))
        if (kind := what.removeprefix("stat:resist_")) != what and kind in RESISTANCES:
            return ResistanceCheck(self.game.figures(actor.state), actor, kind)
        return None


class CalledChecks(Groups):
    """A DM who calls for a Feat says how hard it is, and whether anyone is watching."""

    terms = Groups.terms | {"using", "difficulty", "witnessed", "attitude", "weight"}
