"""A skill's chance: its percentage, and the modifier of its primary attribute."""

from collections.abc import Collection, Iterable

from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.catalogue.schema import Skill, Stat
from rules.character.figures import Figures
from rules.values import Part, Value


def primary_attribute(book: Rulebook, skill: Skill) -> Stat | None:
    """The attribute whose modifier a skill starts from, if it starts from one."""
    base = skill.rating_base or ""
    return book.stats.get(base.removesuffix("_modifier")) if base.endswith("_modifier") else None


class PercentileFigures(Figures):
    as_given = "Base"

    def training(self, ref: SkillRef, level: int | None) -> Part:
        if level is None:
            return self.rulebook.part("Untrained", "untrained_chance")
        return super().training(ref, level)

    def rating(
        self,
        ref: SkillRef,
        situations: Collection[str] = (),
        use: str = "",
        also: Iterable[str] = (),
    ) -> Value | None:
        book, level = self.rulebook, self.level(ref)
        if level is None and not book.is_on("untrained_use"):
            return None
        rating = super().rating(ref, situations, use, also)
        is_typed = level is not None and self.is_typed(f"skill:{ref.id}")
        if rating is None or is_typed or not primary_attribute(book, ref.skill):
            return rating
        modifier, *rest = rating.parts
        skill = self.training(ref, level)
        setting = book.settings["adds_modifier"]
        added = [modifier.under(setting.rule())] if setting.value else []
        return Value((skill,)).plus(*added, *rest[bool(skill.amount) :])
