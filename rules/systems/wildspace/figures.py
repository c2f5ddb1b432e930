"""The chance of a slot skill, which comes from an ability and has no percentage of its own."""

from collections.abc import Collection, Iterable

from rules.catalogue.rulebook import SkillRef
from rules.systems.percentile.figures import PercentileFigures
from rules.systems.wildspace.slots import takes_slots
from rules.values import Value, unsigned


class WildspaceFigures(PercentileFigures):
    def rating(
        self,
        ref: SkillRef,
        situations: Collection[str] = (),
        use: str = "",
        also: Iterable[str] = (),
    ) -> Value | None:
        skill = ref.skill
        if not takes_slots(skill):
            return super().rating(ref, situations, use, also)
        if skill.rating_base is None or self.level(ref) is None:
            return None
        [ability] = self.worked_out(skill.other_bases.get(use, skill.rating_base)).parts
        note = f"{unsigned(ability.amount)}, as a chance"
        base = self.rulebook.part(ability.label, "base_chance", note, ability=ability.amount)
        targets = [*self.targets(ref), *also]
        return self._with_effects(f"skill:{ref.id}", Value((base,)), targets, situations)
