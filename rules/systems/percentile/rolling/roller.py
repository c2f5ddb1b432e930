"""One character's side of a test: their chances before it, and their sheet after it."""

from collections.abc import Collection
from dataclasses import replace

from rules.catalogue.rulebook import SkillRef
from rules.character.changes import Difference
from rules.checks.core import GameCore
from rules.checks.groups import as_held
from rules.checks.plain import Rolled
from rules.checks.rolls import Actor
from rules.checks.under import Test
from rules.errors import Refusal
from rules.expressions.dice import Side
from rules.systems.percentile.figures import primary_attribute
from rules.systems.percentile.learning import raised_attribute, raised_skill
from rules.values import Value, value


def d100(
    game: GameCore, who: str, label: str, chance: Value, side: Side = "actor", what: str = ""
) -> Test:
    return Test(who, label, chance, game.die, side, game.rulebook.is_on("hundred_fails"), what)


class Roller:
    def __init__(self, game: GameCore, who: Actor, side: Side = "actor") -> None:
        self.game, self.book, self.who, self.side = game, game.rulebook, who, side
        self.figures = game.figures(who.state)

    def best(self, what: str) -> str:
        """Their best specialty, if a skill is named without one."""
        return as_held(self.book, self.who.state, what)

    def has(self, skill_key: str) -> bool:
        return self.figures.level_in(skill_key) is not None

    def specialties(self, skill_key: str) -> list[SkillRef]:
        """The character's specialties in a skill, best first, or else the untrained skill."""
        held = [each for each in self.figures.skills.values() if each.ref.skill.key == skill_key]
        held.sort(key=lambda each: (-each.level, each.ref.id))
        return [each.ref for each in held] or [SkillRef(self.book.skills[skill_key])]

    def ref(self, what: str) -> SkillRef | None:
        kind, _, id_ = what.partition(":")
        return self.book.skill_ref(id_, self.who.state.skills) if kind == "skill" else None

    def chance(self, what: str, situations: Collection[str] = ()) -> Value:
        rating = Rolled(self.figures, what).rating(situations)
        if self.ref(what):
            return rating
        attribute = rating.parts[0].amount
        scaled = self.book.part("As a chance", "attribute_chance", attribute=attribute)
        return rating.plus(replace(scaled, amount=scaled.amount - attribute))

    def resisting(self, what: str) -> Value:
        """The chance to resist.

        It is 0 if they cannot try, as a refusal would reveal their sheet.
        """
        try:
            return self.chance(what)
        except Refusal:
            return value("Cannot be tried", 0)

    def test(self, what: str, chance: Value | None = None) -> Test:
        name = Rolled(self.figures, what).name
        chance = chance or (self.chance(what) if self.side == "actor" else self.resisting(what))
        return d100(
            self.game,
            self.who.name,
            name,
            chance,
            self.side,
            what if self.side == "opponent" else "",
        )


class ChangingSheet:
    """A sheet as a roll changes it."""

    def __init__(self, game: GameCore, who: Actor) -> None:
        self.game, self.who, self.state = game, who, who.state

    @property
    def difference(self) -> Difference:
        if self.state is self.who.state:
            return Difference()
        return Difference.between(self.who.state, self.state)

    def practise(self, ref: SkillRef, *, with_attribute: bool = True) -> list[str]:
        """Make the gains of an exact roll, and say what they are."""
        book, before, gains = self.game.rulebook, self.state, []
        self.state = raised_skill(self.game.figures(before), ref, book.number("exact_skill_gain"))
        if self.state is not before:
            gains.append(f"{ref.name} rises to {self.state.skills[ref.id].level}%")
        if with_attribute and (stat := primary_attribute(book, ref.skill)):
            before = self.state
            self.state = raised_attribute(before, stat, book.number("exact_attribute_gain"))
            if self.state is not before:
                gains.append(f"{stat.name} rises to {self.state.stats[stat.key]}%")
        return gains
