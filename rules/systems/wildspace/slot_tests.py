"""The test of any slot skill."""

from collections.abc import Iterator, Sequence

from rules.catalogue.held import key_of
from rules.catalogue.rulebook import SkillRef
from rules.character.figures import Figures
from rules.checks.procedure import Procedure, situations_in
from rules.checks.rolls import Actor
from rules.game import Chapter
from rules.operations.inputs import Answers, Input
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.percentile.rolling.terms import Factor, ForTheResult
from rules.systems.wildspace.slots import takes_slots
from rules.values import Value

USUAL = "usual"


class SlotTest(SkillTest):
    """A skill with several abilities is rolled with the one that fits the task."""

    practises = False

    def asks(self, *, opposed: bool) -> Sequence[Factor]:
        ref = self.roller.ref(self.what)
        assert ref
        uses = ((use, self.figures.rating(ref, use=use)) for use in (USUAL, *ref.skill.other_bases))
        names = {
            use: f"{chance.parts[0].label} ({chance.total}%)" for use, chance in uses if chance
        }
        if len(names) < 2 or self.figures.is_typed(self.what):
            return self.terms
        return [ForTheResult(Input.choice("ability", "Ability", names, USUAL)), *self.terms]

    def base(self, answers: Answers) -> Value:
        usual, ref = super().base(answers), self.roller.ref(self.what)
        assert ref
        use = answers.get("ability", USUAL)
        return self.figures.rating(ref, situations_in(answers), use, ["roll:*"]) or usual


class SlotTests(Chapter):
    def skill_notes(self, figures: Figures, refs: Sequence[SkillRef]) -> Iterator[tuple[str, str]]:
        for ref in refs:
            if takes_slots(ref.skill):
                uses = ((use, figures.rating(ref, use=use)) for use in ref.skill.other_bases)
                told = (f"By {use}: {chance.total}%." for use, chance in uses if chance)
                yield ref.id, " ".join(told)

    def procedure(self, actor: Actor, what: str) -> Procedure | None:
        kind, _, id_ = what.partition(":")
        skill = self.book.skills.get(key_of(id_)) if kind == "skill" else None
        return SlotTest(self.game, actor, what) if skill and takes_slots(skill) else None
