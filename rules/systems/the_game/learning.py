"""Spending XP on skills and attributes, and the titles that a skill's levels give."""

from collections.abc import Iterator

from rules.catalogue.held import MAX_STAT
from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.catalogue.schema import Chart, Skill
from rules.character.faults import Fault
from rules.character.figures import Figures
from rules.character.learning import Learning
from rules.errors import Refusal
from rules.expressions import formulas
from rules.game import Chapter
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.systems.the_game.figures import ATTRIBUTES
from rules.values import counted

HIGHEST_UNASKED = 20
"""An attribute goes above this only if the DM agrees."""


def rests_on_intelligence(skill: Skill) -> bool:
    """Whether a skill is tagged as Intelligence-based, or its formula reads nothing else."""
    reads = formulas.names(skill.rating_base or "0")
    only_that = bool(reads) and reads <= {"intelligence", "intelligence_bonus"}
    return only_that or "intelligence_based" in skill.tags


def titles(book: Rulebook, skill: Skill) -> Chart | None:
    """The chart `titles_TAG`, for any of its tags."""
    return next(filter(None, (book.charts.get(f"titles_{tag}") for tag in skill.tags)), None)


def steps_from_the_top(figures: Figures) -> dict[int, str]:
    """The character's career skills, by how many titles each has still to gain."""
    found = {}
    for held in figures.skills.values():
        if (chart := titles(figures.rulebook, held.ref.skill)) and chart.band(held.level):
            found[sum(row.number > held.level for row in chart.rows)] = held.ref.name
    return found


def studies(figures: Figures) -> set[str]:
    """The ids of the Intelligence-based skills that the character has put XP into."""
    book, state = figures.rulebook, figures.state
    begun = (id_ for id_, held in state.skills.items() if held.level or held.progress)
    return {id_ for id_ in begun if rests_on_intelligence(book.skill_ref(id_, state.skills).skill)}


def _limit(figures: Figures) -> str:
    most = max(0, figures.totals["intelligence_skills"])
    allows = counted(most, "Intelligence-based skill")
    return f"Intelligence {figures.totals['intelligence']} allows {allows}"


class TheGameLearning(Learning):
    def obstacle(self, figures: Figures, ref: SkillRef, level: int) -> str:
        if rests_on_intelligence(ref.skill):
            begun = studies(figures)
            if ref.id not in begun and len(begun) >= figures.totals["intelligence_skills"]:
                return f"{_limit(figures)}."
        if ref.subject and ref.id not in figures.state.skills and self.book.is_skill(ref.subject):
            return f"{ref.subject} is a skill of its own. Learn it by that name."
        return super().obstacle(figures, ref, level)

    def rank(self, figures: Figures, ref: SkillRef) -> str:
        chart, level = titles(self.book, ref.skill), figures.level(ref)
        title = chart.band(level) if chart and level else None
        return title.name if title else super().rank(figures, ref)


class Improvement(Chapter):
    def operations(self, figures: Figures) -> Iterator[tuple[str, SheetOperation]]:
        for key in (*ATTRIBUTES, "appearance"):
            if figures.state.stats.get(key, MAX_STAT) < MAX_STAT:
                yield f"stat:{key}", self._raising(figures, key)

    def _raising(self, figures: Figures, key: str) -> SheetOperation:
        """The price goes by the score as bought, whatever is lowering it today."""
        state, name = figures.state, self.book.stat_names[key]
        score = state.stats[key] + 1
        price = max(1, self.book.number("attribute_price", score=score))
        approval = f"Above {HIGHEST_UNASKED} needs the DM’s approval, so only a DM can do this."

        def effect(context: Context) -> SheetChange:
            if score > HIGHEST_UNASKED and not context.by_dm:
                raise Refusal(approval)
            if price > state.points:
                raise Refusal(f"That costs {price} XP, and there are {state.points} to spend.")
            raised = state.put("stats", key, score).but(points=state.points - price)
            return SheetChange(f"Raised {name} to {score}", f"{price} XP", raised)

        return Operation(
            f"raise:{key}",
            f"Raise for {price} XP",
            effect,
            title=f"Raise {name} to {score}",
            intro=f"It costs {price} XP, of the {state.points} to spend, and takes no time.",
            warning=approval if score > HIGHEST_UNASKED else "",
            button=f"Spend {price} XP",
            quote=f"{score} for {price}",
        )

    def faults(self, figures: Figures) -> Iterator[Fault]:
        count, most = len(studies(figures)), max(0, figures.totals["intelligence_skills"])
        if count > most:
            yield Fault("intelligence_skills", f"{_limit(figures)}, not {count}.", count - most)
