"""Stats and ratings, with everything that modifies them."""

from collections.abc import Collection, Iterable
from typing import Self

from rules.catalogue.held import MAX_LEVEL
from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.character.effects import Effects
from rules.character.state import Condition, State
from rules.expressions import formulas
from rules.values import Part, Value, unsigned, value


class Figures:
    """One character's numbers. A game says what it does differently in a subclass."""

    as_given = "As rolled"

    def __init__(self, rulebook: Rulebook, state: State) -> None:
        self.rulebook = rulebook
        self.state = state
        self.effects = Effects(rulebook, state)
        self.skills = self.effects.skills
        """The skills that have a level, bought or granted, by id."""
        for burden in self.burdens():
            self.effects.add_condition(burden)
        self.stats: dict[str, Value] = {}
        self.totals: dict[str, int] = {}
        for key, stat in rulebook.stat_order.items():
            if stat.formula is None:
                start = value(self.as_given, state.stats.get(key, 0))
            elif stat.formula == "0":
                start = Value()
            else:
                start = self.worked_out(stat.formula, stat.rule())
            self.stats[key] = self._with_effects(f"stat:{key}", start, [f"stat:{key}"])
            self.totals[key] = self.stats[key].total

    def of(self, state: State) -> Self:
        """Another sheet's numbers, in the same game."""
        return type(self)(self.rulebook, state)

    def burdens(self) -> Iterable[Condition]:
        """Conditions that are worked out and never stored, such as armour's."""
        return ()

    def targets(self, ref: SkillRef) -> list[str]:
        """Every way in which an effect can name this skill."""
        tags = (f"tag:{tag}" for tag in ref.skill.tags)
        return [f"skill:{ref.id}", f"skill:{ref.skill.key}", *tags, "skill:*"]

    def stat_targets(self, key: str) -> list[str]:
        """The effect targets whose situations are shown beside a stat."""
        return [f"stat:{key}", f"roll:{key}"]

    def extra_dice(self, ref: SkillRef) -> str:
        """What a roll of this skill adds to the game's die, such as `2d6`."""
        return ""

    def other_ratings(self, ref: SkillRef) -> dict[str, Value]:
        """By name, the other uses of a skill that the sheet shows a rating for."""
        return {}

    def training(self, ref: SkillRef, level: int | None) -> Part:
        """What a level adds to a skill's base."""
        words = self.rulebook.words
        label = "Skill" if words.level_unit else words.a_level(level or 0).capitalize()
        return Part(label, (level or 0) * ref.skill.per_level)

    def is_typed(self, what: str) -> bool:
        return what in self.state.ratings

    def _with_effects(
        self, what: str, start: Value, targets: list[str], situations: Collection[str] = ()
    ) -> Value:
        """`start` plus its effects.

        A rating that the DM typed replaces `start` and the permanent effects, so only conditions
        and situations are added to it.
        """
        if is_typed := self.is_typed(what):
            start = value("Set by the DM", self.state.ratings[what].rating)
        return start.plus(*self.effects.parts(targets, situations, only_temporary=is_typed))

    def worked_out(self, formula: str, rule: str = "") -> Value:
        """A formula of stats, noted with the numbers that went into it.

        It is marked with the house rule `rule`, or else with the first among its stats.
        """
        inherited = (self.stats[name].rule for name in sorted(formulas.names(formula)))
        rule = rule or next(filter(None, inherited), "")
        numbers = {name: unsigned(self.totals[name]) for name in formulas.names(formula)}
        working = "" if formula in numbers else formulas.spell(formula, numbers)
        rounded = ", rounded down" if "/" in formula else ""
        amount = formulas.evaluate(formula, self.totals)
        return value(self.rulebook.spell(formula), amount, working + rounded).under(rule)

    def level(self, ref: SkillRef) -> int | None:
        """The higher of the level bought and the level granted."""
        held = self.skills.get(ref.id)
        return held.level if held else None

    def level_in(self, skill_key: str) -> int | None:
        """The best level in a skill, bought or granted, whatever its subject."""
        levels = (held.level for held in self.skills.values() if held.ref.skill.key == skill_key)
        return max(levels, default=None)

    def highest(self, ref: SkillRef) -> int:
        """The level at which a skill stops. Of several `cap:` effects, only the best counts."""
        skill, lower = ref.skill, ref.skill.conditional_cap
        if lower and not self.state.is_described(lower.detail, lower.unless):
            return lower.level
        if skill.cap is None:
            return MAX_LEVEL
        raised = max((part.amount for part in self.effects.parts([f"cap:{skill.key}"])), default=0)
        return max(0, min(skill.cap + raised, MAX_LEVEL))

    def aptitude(self, ref: SkillRef) -> tuple[Part, ...]:
        """What `learn:` effects do for learning a skill."""
        names = (ref.id, ref.skill.key, *ref.skill.tags)
        return tuple(self.effects.parts([f"learn:{name}" for name in names]))

    def rating(
        self,
        ref: SkillRef,
        situations: Collection[str] = (),
        use: str = "",
        also: Iterable[str] = (),
    ) -> Value | None:
        """None if the skill has no rating, or cannot be tried untrained.

        Effects on the targets in `also` count as well.
        """
        skill, level = ref.skill, self.level(ref)
        if skill.rating_base is None or (level is None and skill.trained_only):
            return None
        rule = skill.rule("other_bases" if use in skill.other_bases else "rating_base")
        base = self.worked_out(skill.other_bases.get(use, skill.rating_base), rule)
        what = "" if level is None else f"skill:{ref.id}"
        training = self.training(ref, level)
        trained = base.plus(training.under(skill.rule("per_level")) if level else training)
        return self._with_effects(what, trained, [*self.targets(ref), *also], situations)
