"""Stats and ratings, with everything that modifies them."""

from collections.abc import Collection
from functools import cached_property

from rules import formulas
from rules.effects import Effects
from rules.rulebook import Rulebook, SkillRef
from rules.state import State
from rules.values import Part, Value, unsigned, value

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


class Figures:
    """One character's numbers."""

    def __init__(self, rulebook: Rulebook, state: State) -> None:
        self.rulebook = rulebook
        self.state = state
        self.effects = Effects(rulebook, state)
        self.skills = self.effects.skills
        """Those with a level, bought or granted, by id."""
        self.stats: dict[str, Value] = {}
        self.totals: dict[str, int] = {}
        for key, stat in rulebook.stats.items():
            if stat.formula is None:
                start = value("As rolled", state.stats.get(key, 0))
            else:
                start = Value() if stat.formula == "0" else self.worked_out(stat.formula)
            self.stats[key] = start.plus(*self.effects.parts([f"stat:{key}"]))
            self.totals[key] = self.stats[key].total

    def worked_out(self, formula: str) -> Value:
        """A formula of stats, noted with the numbers that went into it."""
        numbers = {name: unsigned(self.totals[name]) for name in formulas.names(formula)}
        working = "" if formula in numbers else formulas.spell(formula, numbers)
        rounded = ", rounded down" if "/" in formula else ""
        amount = formulas.evaluate(formula, self.totals)
        return value(self.rulebook.spell(formula), amount, working + rounded)

    @cached_property
    def natural(self) -> dict[str, int]:
        """The rolled stats after Better and Worse Statistic, and before any training."""
        level = self.state.trait_level
        return {
            key: rolled + 2 * level("better_statistic", key) - level("worse_statistic", key)
            for key, rolled in self.state.stats.items()
        }

    def level(self, ref: SkillRef) -> int | None:
        """The higher of the level bought and the level granted."""
        held = self.skills.get(ref.id)
        return held.level if held else None

    def level_in(self, skill_key: str) -> int | None:
        """The best level in a skill, bought or granted, whatever its subject."""
        levels = (held.level for held in self.skills.values() if held.ref.skill.key == skill_key)
        return max(levels, default=None)

    def rating(
        self, ref: SkillRef, situations: Collection[str] = (), use: str = ""
    ) -> Value | None:
        """None if the skill has no rating, or cannot be tried untrained."""
        skill, level = ref.skill, self.level(ref)
        if skill.rating_base is None or (level is None and skill.trained_only):
            return None
        if level is None:
            training = Part("Untrained", UNTRAINED)
        else:
            training = Part(f"Level {level} × {skill.per_level}", level * skill.per_level)
        base = self.worked_out(skill.other_bases.get(use, skill.rating_base))
        return base.plus(training, *self.effects.parts(targets_of(ref), situations))
