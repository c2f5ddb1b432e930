"""The two pools of slots, and which skills fill them."""

from rules.catalogue.rulebook import SkillRef
from rules.catalogue.schema import Skill
from rules.character.figures import Figures
from rules.character.memos import SheetRecord
from rules.names import either

POOLS = {"mental": "Mental", "physical": "Physical"}
EITHER = "either_slot"
Way = tuple[str, ...]
"""The pools from which a skill takes a slot each."""


class ChosenPool(SheetRecord):
    """The pool that a player chose for a skill that may take either."""

    kind = "slot"
    skill: str
    pool: str

    @property
    def id(self) -> str:
        return self.skill

    @property
    def says(self) -> str:
        return worded((self.pool,))


def worded(way: Way) -> str:
    return f"{either([f'a {POOLS[pool]}' for pool in way], 'and')} slot"


def takes_slots(skill: Skill) -> bool:
    return any(tag in skill.tags for tag in (EITHER, *(f"{pool}_slot" for pool in POOLS)))


class Slots:
    """The slots that a character's skills fill. Never stored, so it follows a change of race."""

    def __init__(self, figures: Figures) -> None:
        self.figures, self.state = figures, figures.state
        self.held = [held.ref for held in figures.skills.values() if takes_slots(held.ref.skill)]
        self.filled: dict[str, Way] = {}
        """The pools that each skill fills, by the skill's id."""
        # A sheet copied from paper names no pool. Such a skill goes last, where there is room.
        for ref in sorted(self.held, key=lambda ref: (len(self._chosen(ref)), ref.id)):
            self.filled[ref.id] = max(self._chosen(ref), key=lambda way: self.free(way[0]))

    def ways(self, skill: Skill) -> list[Way]:
        if EITHER not in skill.tags:
            return [tuple(pool for pool in POOLS if f"{pool}_slot" in skill.tags)]
        if "everdark" in skill.tags and not self.state.trait_level("everdark_native"):
            return [tuple(POOLS)]
        return [(pool,) for pool in POOLS]

    def _chosen(self, ref: SkillRef) -> list[Way]:
        ways, choice = self.ways(ref.skill), ChosenPool.find(self.state, ref.id)
        return [(choice.pool,)] if choice and (choice.pool,) in ways else ways

    def size(self, pool: str) -> int:
        return max(0, self.figures.totals[f"{pool}_slots"])

    def used(self, pool: str) -> int:
        return sum(pool in way for way in self.filled.values())

    def free(self, pool: str) -> int:
        return self.size(pool) - self.used(pool)

    def unmet(self, skill: Skill) -> str:
        for wanted in skill.requires:
            has_skill = any(self.figures.level_in(key) is not None for key in wanted.skills)
            if not has_skill and not any(map(self.state.trait_level, wanted.traits)):
                return wanted.reason
        return ""

    def obstacle(self, skill: Skill, way: Way) -> str:
        """Why a skill cannot be taken in this way, if it cannot."""
        full = [POOLS[pool] for pool in way if self.free(pool) < 1]
        return self.unmet(skill) or (f"No {either(full)} slot is free." if full else "")
