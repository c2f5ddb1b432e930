"""A character's skills while days pass, as plain numbers that are cheap to add to."""

from dataclasses import dataclass

from rules.catalogue.held import HeldSkill
from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.character.figures import Figures
from rules.character.state import State
from rules.systems.world_of_empire import learning
from rules.values import Part


@dataclass(slots=True, eq=False)
class SkillProgress:
    """One skill, between one change of level and the next."""

    ref: SkillRef
    id: str
    name: str
    held: HeldSkill
    level: int
    """−1 while untrained, which is below the level 0 that a base cost buys."""
    progress: int
    next_level: int
    price: int
    most_debt: int
    highest: int
    obstacle: str
    aptitude: tuple[Part, ...]
    bonus: int
    is_written: bool
    """Whether the state already holds `held` for this skill."""

    @classmethod
    def of(cls, figures: Figures, state: State, ref: SkillRef) -> "SkillProgress":
        """`figures` may lag behind `state`, but only by levels that affect no other number."""
        prices = learning.WoeLearning(figures.rulebook)
        held = prices.holding(state, ref)
        next_level, price = prices.level_after(ref, held)
        highest, aptitude = figures.highest(ref), figures.aptitude(ref)
        return cls(
            ref=ref,
            id=ref.id,
            name=ref.name,
            held=held,
            level=-1 if held.level is None else held.level,
            progress=held.progress,
            next_level=next_level,
            price=price.total if next_level <= highest else 0,
            most_debt=learning.most_debt(figures.rulebook, ref, held),
            highest=highest,
            obstacle=prices.obstacle(figures, ref, next_level),
            aptitude=aptitude,
            bonus=sum(part.amount for part in aptitude),
            is_written=state.skills.get(ref.id) == held,
        )

    @property
    def is_open(self) -> bool:
        """A skill at its highest level can still work off a debt."""
        return not self.obstacle or self.progress < 0

    def absorbs(self, points: int) -> bool:
        """Whether these points change nothing but its progress."""
        return self.is_written and -self.most_debt <= self.progress + points < self.price

    @property
    def bears_on_nothing_else(self) -> bool:
        """Whether its next change of level leaves the character's other numbers as they are."""
        skill = self.ref.skill
        bears = skill.effects or skill.grants or skill.key == "hunting"
        return self.is_written and self.level >= 0 and not bears


def can_be_forgotten(rulebook: Rulebook, ref: SkillRef, held: HeldSkill) -> bool:
    """Disciplines are never forgotten, nor is any language known at the native level."""
    skill = ref.skill
    if "language" in skill.tags:
        return (held.level or 0) < learning.native_level(rulebook, skill)
    return "discipline" not in skill.tags
