"""From a sheet to the dice: what one character rolls for a skill or a stat."""

from collections.abc import Collection
from dataclasses import dataclass

from rules.catalogue.rulebook import SkillRef
from rules.catalogue.schema import Stat
from rules.character.figures import Figures
from rules.errors import Refusal
from rules.systems.world_of_empire import picks
from rules.systems.world_of_empire.rolloffs import Roller

HALF = "Half"
"""The `use` of a stat at half its value. Stored rolls hold it among their answers."""


def luck(figures: Figures, what: str, *also: str) -> int:
    """1 if Lucky covers a roll, by any of its names; −1 if Unlucky does; 0 for neither or both."""
    covering = {
        held.key
        for held in figures.state.traits.values()
        if held.key in picks.TWICE
        and any(pick.what in (what, *also) for pick in picks.in_force(figures.rulebook, held))
    }
    return ("lucky" in covering) - ("unlucky" in covering)


@dataclass(frozen=True, slots=True)
class SkillRoll:
    figures: Figures
    ref: SkillRef

    @property
    def title(self) -> str:
        return self.ref.name

    @property
    def targets(self) -> list[str]:
        return [*self.figures.targets(self.ref), "roll:*"]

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
            save_luck=luck(figures, picks.FUMBLE_SAVE),
            clumsiness=physical * figures.totals["fumble_range"],
            what=f"skill:{ref.id}",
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
        formula = f"{self.stat.key} / 2" if use == HALF else self.stat.key
        rating = self.figures.worked_out(formula)
        return Roller(
            name,
            f"Half {self.title}" if use == HALF else self.title,
            rating.plus(*self.figures.effects.parts(self.targets, situations)),
            luck=luck(self.figures, f"stat:{self.stat.key}"),
            fumbles_on=0,
        )


Rollable = SkillRoll | StatRoll


def rollable(figures: Figures, what: str) -> Rollable:
    kind, _, id_ = what.partition(":")
    if kind == "skill":
        return SkillRoll(figures, figures.rulebook.skill_ref(id_, figures.state.skills))
    stat = figures.rulebook.stats.get(id_)
    if kind != "stat" or stat is None or not stat.rollable:
        raise Refusal("That is not something that can be rolled.")
    return StatRoll(figures, stat)


def uses(rolled: Rollable) -> dict[str, str]:
    """The other ways to roll it, if there are any, with the usual one first."""
    if isinstance(rolled, StatRoll):
        return {"": "In full", HALF: "Half"} if rolled.stat.formula is None else {}
    others = rolled.ref.skill.other_bases
    return {"": "As usual", **{use: use for use in others}} if others else {}
