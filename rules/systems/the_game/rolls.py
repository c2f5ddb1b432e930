"""Skill checks and Resistance Checks, and what the form of every check has in common."""

from rules.basic.chapter import Chapter, Procedure
from rules.basic.plain import MODIFIER, Rolled, situations_in
from rules.basic.table import Groups
from rules.checks import Attempt, Check, Contestant, Offer, Question
from rules.errors import Refusal
from rules.figures import Figures
from rules.rulebook import Rulebook
from rules.systems.the_game.d20 import RESISTANCES, resistance_check, skill_check
from rules.values import Part, signed


def typed(attempt: Attempt, question: Question = MODIFIER) -> Part:
    return Part(question.label, int(attempt.answers.get(question.key, question.default)))


def chosen(attempt: Attempt, question: Question) -> str:
    answer = str(attempt.answers.get(question.key, question.default))
    if not any(answer in group for group in question.choices.values()):
        raise Refusal("That is not one of the choices.", field=question.key)
    return answer


def from_chart(book: Rulebook, chart: str, key: str, label: str, usual: str = "") -> Question:
    """A choice among a chart's rows. The first is usual, unless another is named."""
    rows = {row.key: f"{row.name} ({signed(row.number)})" for row in book.charts[chart].rows}
    return Question(key, label, usual if usual in rows else next(iter(rows)), choices={"": rows})


class Unopposed(Procedure):
    """This game has no contests: the other side makes a Resistance Check of its own."""

    def __init__(self, figures: Figures, actor: Contestant) -> None:
        self.figures, self.book, self.actor = figures, figures.rulebook, actor

    def offering(self, title: str, questions: list[Question], summary: str = "") -> Offer:
        return Offer(title, questions, can_be_opposed=False, summary=summary)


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
    def __init__(self, figures: Figures, actor: Contestant, kind: str) -> None:
        super().__init__(figures, actor)
        self.kind = kind

    def offer(self, *, opposed: bool) -> Offer:
        key = f"resist_{self.kind}"
        rolled = Rolled(self.figures, f"stat:{key}")
        rolled.rating()
        return self.offering(
            rolled.name, [MODIFIER, *rolled.switches], self.book.stats[key].summary
        )

    def check(self, attempt: Attempt, opponent: Contestant | None) -> Check:
        who, situations = self.actor.name, situations_in(attempt)
        return resistance_check(self.figures, who, self.kind, typed(attempt), situations=situations)


class Checks(Chapter):
    def procedure(self, actor: Contestant, what: str) -> Procedure | None:
        if what.startswith("skill:"):
            return SkillCheck(self.game.figures(actor.state), actor, what.removeprefix("skill:"))
        if (kind := what.removeprefix("stat:resist_")) != what and kind in RESISTANCES:
            return ResistanceCheck(self.game.figures(actor.state), actor, kind)
        return None


class CalledChecks(Groups):
    """A DM who calls for a Feat says how hard it is, and whether anyone is watching."""

    terms = Groups.terms | {"attributes", "difficulty", "witnessed", "attitude", "weight"}
