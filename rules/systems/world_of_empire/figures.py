"""What World of Empire adds to stats and ratings."""

from collections.abc import Iterable

from rules.catalogue.rulebook import SkillRef
from rules.character import figures
from rules.character.state import Condition, State
from rules.systems.world_of_empire import gear
from rules.values import Part, Value

UNTRAINED = -2
NEVER_GIFTED = frozenset({"weapon", "discipline"})
FIGHTING_STATS = frozenset({"attack", "defense", "melee_initiative", "missile_initiative"})


def natural_stats(state: State) -> dict[str, int]:
    """The rolled stats after Better and Worse Statistic, and before any training."""
    level = state.trait_level
    return {
        key: rolled + 2 * level("better_statistic", key) - level("worse_statistic", key)
        for key, rolled in state.stats.items()
    }


class WoeFigures(figures.Figures):
    def burdens(self) -> Iterable[Condition]:
        for worn in gear.in_use(self.state, "armour"):
            yield Condition(name=worn.name, effects=tuple(gear.burdens(worn)))

    def targets(self, ref: SkillRef) -> list[str]:
        targets = super().targets(ref)
        if not NEVER_GIFTED.isdisjoint(ref.skill.tags):
            targets.remove("skill:*")
        return targets

    def stat_targets(self, key: str) -> list[str]:
        """The situations that change Attack and the like are shown with the ways of fighting."""
        return [] if key in FIGHTING_STATS else super().stat_targets(key)

    def extra_dice(self, ref: SkillRef) -> str:
        return "2d6" if "reaction" in ref.skill.tags else ""

    def other_ratings(self, ref: SkillRef) -> dict[str, Value]:
        ratings = ((use, self.rating(ref, use=use)) for use in ref.skill.other_bases)
        return {use: rating for use, rating in ratings if rating}

    def training(self, ref: SkillRef, level: int | None) -> Part:
        if level is None:
            return Part("Untrained", UNTRAINED)
        return Part(f"Level {level} × {ref.skill.per_level}", level * ref.skill.per_level)
