"""What World of Empire adds to stats and ratings."""

from collections.abc import Iterable
from functools import cached_property

from rules.catalogue.rulebook import SkillRef
from rules.character import figures
from rules.character.state import Condition
from rules.systems.world_of_empire import gear
from rules.values import Part

UNTRAINED = -2
RANKS = {10: "Master", 7: "Expert", 4: "Competent", 1: "Beginner", 0: "Rudimentary"}
NEVER_GIFTED = frozenset({"weapon", "discipline"})


def rank(level: int | None) -> str:
    return "Untrained" if level is None else next(RANKS[low] for low in RANKS if level >= low)


def targets_of(ref: SkillRef) -> list[str]:
    """Every way in which an effect can name this skill."""
    skill = ref.skill
    everything = ["skill:*"] if NEVER_GIFTED.isdisjoint(skill.tags) else []
    tags = [f"tag:{tag}" for tag in skill.tags]
    return [f"skill:{ref.id}", f"skill:{skill.key}", *tags, *everything]


class Figures(figures.Figures):
    def burdens(self) -> Iterable[Condition]:
        for worn in gear.in_use(self.state, "armour"):
            yield Condition(name=worn.name, effects=tuple(gear.burdens(worn)))

    def targets(self, ref: SkillRef) -> list[str]:
        return targets_of(ref)

    def training(self, ref: SkillRef, level: int | None) -> Part:
        if level is None:
            return Part("Untrained", UNTRAINED)
        return Part(f"Level {level} × {ref.skill.per_level}", level * ref.skill.per_level)

    @cached_property
    def natural(self) -> dict[str, int]:
        """The rolled stats after Better and Worse Statistic, and before any training."""
        level = self.state.trait_level
        return {
            key: rolled + 2 * level("better_statistic", key) - level("worse_statistic", key)
            for key, rolled in self.state.stats.items()
        }
