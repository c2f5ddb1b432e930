"""From a sheet to the dice: what one character rolls for a skill or a stat."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from rules.effects import Switch
from rules.errors import Refusal
from rules.names import plain
from rules.rulebook import SkillRef
from rules.schema import Stat
from rules.systems.world_of_empire.figures import Figures, targets_of
from rules.systems.world_of_empire.rolloffs import Roller

FUMBLE_SAVE = "save"


def _rolled_twice(figures: Figures, key: str) -> set[str]:
    """The rolls that Lucky or Unlucky covers: Luck, and one more for each level past the first."""
    held = next((trait for trait in figures.state.traits.values() if trait.key == key), None)
    if held is None:
        return set()
    covered = {"stat:luck"}
    names = filter(plain, re.split(r"[,;]", held.subject))
    for name in islice(names, held.level - 1):
        if "fumble" in plain(name):
            covered.add(FUMBLE_SAVE)
        with suppress(Refusal):
            covered.add(f"skill:{figures.rulebook.find_skill(name).id}")
        with suppress(Refusal):
            covered.add(f"stat:{figures.rulebook.find_stat(name).key}")
    return covered


def luck(figures: Figures, what: str) -> int:
    return (what in _rolled_twice(figures, "lucky")) - (what in _rolled_twice(figures, "unlucky"))


@dataclass(frozen=True, slots=True)
class SkillRoll:
    figures: Figures
    ref: SkillRef

    @property
    def title(self) -> str:
        return self.ref.name

    @property
    def targets(self) -> list[str]:
        return [*targets_of(self.ref), "roll:*"]

    def roller(self, name: str, situations: Collection[str] = (), use: str = "") -> Roller:
        figures, ref = self.figures, self.ref
        if ban := figures.effects.ban(self.targets, situations):
            raise Refusal(ban)
        if ref.skill.rating_base is None:
            raise Refusal(f"{ref.name} has no rating, so it is never rolled.")
        rating = figures.rating(ref, situations, use)
        if rating is None:
            raise Refusal(f"{name} cannot try {ref.name}: it is starred, so it takes training.")
        physical = "physical" in ref.skill.tags
        return Roller(
            name,
            f"{ref.name}: {use}" if use else ref.name,
            rating.plus(*figures.effects.parts(["roll:*"], situations)),
            level=figures.level(ref) or 0,
            reaction="reaction" in ref.skill.tags,
            luck=luck(figures, f"skill:{ref.id}"),
            fumbles_on=1 + physical * figures.totals["fumble_range"],
            save_bonus=physical * figures.totals["fumble_save"],
            save_luck=luck(figures, FUMBLE_SAVE),
        )


@dataclass(frozen=True, slots=True)
class StatRoll:
    figures: Figures
    stat: Stat

    @property
    def title(self) -> str:
        return self.stat.name

    @property
    def targets(self) -> list[str]:
        return [f"roll:{self.stat.key}", "roll:*"]

    def roller(self, name: str, situations: Collection[str] = (), use: str = "") -> Roller:
        formula = f"{self.stat.key} / 2" if use == "Half" else self.stat.key
        rating = self.figures.worked_out(formula)
        return Roller(
            name,
            f"Half {self.title}" if use == "Half" else self.title,
            rating.plus(*self.figures.effects.parts(self.targets, situations)),
            luck=luck(self.figures, f"stat:{self.stat.key}"),
            fumbles_on=0,
        )


Rollable = SkillRoll | StatRoll


def rollable(figures: Figures, what: str) -> Rollable:
    kind, _, id_ = what.partition(":")
    if kind == "skill":
        return SkillRoll(figures, figures.rulebook.skill_ref(id_, figures.state))
    stat = figures.rulebook.stats.get(id_)
    if kind != "stat" or stat is None or not stat.rollable:
        raise Refusal("That is not something that can be rolled.")
    return StatRoll(figures, stat)


def uses(rolled: Rollable) -> dict[str, str]:
    """The other ways to roll it, if there are any, with the usual one first."""
    if isinstance(rolled, StatRoll):
        return {"": "In full", "Half": "Half"} if rolled.stat.formula is None else {}
    others = rolled.ref.skill.other_bases
    return {"": "As usual", **{use: use for use in others}} if others else {}


def switches(rolled: Rollable) -> list[Switch]:
    return rolled.figures.effects.switches(rolled.targets)
