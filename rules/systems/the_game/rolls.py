"""Skill checks and Resistance Checks, and what the form of every check has in common."""

from collections.abc import Sequence

from rules.catalogue.rulebook import Rulebook
from rules.chapter import Chapter, Procedure
from rules.character.figures import Figures
from rules.checks.groups import Groups
from rules.checks.plain import MODIFIER, Rolled, situations_in, switches_for
from rules.checks.rolls import Attempt, Check, Contestant, Offer
from rules.errors import Refusal
from rules.operations.inputs import Input
from rules.systems.the_game.d20 import RESISTANCES, resistance_check, skill_check
from rules.values import Part, signed


def typed(attempt: Attempt, question: Input = MODIFIER) -> Part:
    return Part(question.label, int(attempt.answers.get(question.key, question.default)))


def chosen(attempt: Attempt, question: Input) -> str:
    answer = str(question.answer_in(attempt.answers))
    if fault := question.fault(answer):
        raise Refusal(fault, field=question.key)
    return answer


def from_chart(book: Rulebook, chart: str, key: str, label: str, usual: str = "") -> Input:
    """A choice among a chart's rows. The first is usual, unless another is named."""
    rows = {row.key: f"{row.name} ({signed(row.number)})" for row in book.charts[chart].rows}
    return Input.choice(key, label, rows, usual if usual in rows else next(iter(rows)))


class Unopposed(Procedure):
    """This game has no contests: the other side makes a Resistance Check of its own."""

    def __init__(self, figures: Figures, actor: Contestant) -> None:
        self.figures, self.book, self.actor = figures, figures.rulebook, actor

    def switches(self, targets: Sequence[str]) -> list[Input]:
        return switches_for(self.figures, targets)

    def offering(self, title: str, inputs: list[Input], summary: str = "") -> Offer:
        return Offer(title, inputs, can_be_opposed=False, summary=summary)


class SkillCheck(Unopposed):
    def __init__(self, figures: Figures, actor: Contestant, skill_id: str) -> None:
        super().__init__(figures, actor)
        self.skill_id = skill_id

    def offer(self, *, opposed: bool) -> Offer:
        rolled = Rolled(self.figures, f"skill:{self.skill_id}")
        rolled.rating()
        return self.offering(rolled.name, [MODIFIER, *rolled.switches])

    def check(self, attempt: Attempt, opponent: Contestant | None) -> Check:
        who, situations = self.actor.name, situations_in(attempt)
        return skill_check(self.figures, who, self.skill_id, typed(attempt), situations=situations)


class ResistanceCheck(Unopposed):
    """Of one kind, or of the one that the form names."""

    def __init__(self, figures: Figures, actor: Contestant, kind: str = "") -> None:
        super().__init__(figures, actor)
        kinds = [kind] if kind else RESISTANCES
        self.kinds = {kind: Rolled(figures, f"stat:resist_{kind}") for kind in kinds}

    @property
    def kind(self) -> Input:
        names = {kind: rolled.name.removeprefix("Resist ") for kind, rolled in self.kinds.items()}
        return Input.choice("against", "Against", names)

    def offer(self, *, opposed: bool) -> Offer:
        first, *others = self.kinds.values()
        targets = [target for rolled in self.kinds.values() for target in rolled.targets]
        inputs = [MODIFIER, *self.switches(targets)]
        if others:
            return self.offering("Resistance Check", [self.kind, *inputs])
        summary = self.book.stats[first.what.removeprefix("stat:")].summary
        return self.offering(first.name, inputs, summary)

    def check(self, attempt: Attempt, opponent: Contestant | None) -> Check:
        who, kind, situations = self.actor.name, chosen(attempt, self.kind), situations_in(attempt)
        return resistance_check(self.figures, who, kind, typed(attempt), situations=situations)


class Checks(Chapter):
    def procedure(self, actor: Contestant, what: str) -> Procedure | None:
        if what.startswith("skill:"):
            return SkillCheck(self.game.figures(actor.state), actor, what.removeprefix("skill:"))
        if (kind := what.removeprefix("stat:resist_")) != what and kind in RESISTANCES:
            return ResistanceCheck(self.game.figures(actor.state), actor, kind)
        return None


class CalledChecks(Groups):
    """A DM who calls for a Feat says how hard it is, and whether anyone is watching."""

    terms = Groups.terms | {"using", "difficulty", "witnessed", "attitude", "weight"}
