"""A combatant's ways to attack and to defend."""

from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.encounter.fighter import Fighter
from rules.encounter.scene import Scene
from rules.systems.percentile.rolling.aided import Aided
from rules.systems.percentile.rolling.roller import Roller
from rules.systems.percentile.skills.weapons import GUARDS, guards_of

DEFENCES = ("dodge", "shield")


def attack_skills(book: Rulebook) -> list[str]:
    """The keys of the Combat group, the DM's own skills too, without the defences."""
    combat = (key for key, skill in book.skills.items() if skill.group.casefold() == "combat")
    return [key for key in combat if key not in DEFENCES and book.skills[key].rating_base]


class PercentileFighter(Fighter):
    def __init__(self, scene: Scene, who: str) -> None:
        super().__init__(scene, who)
        self.roller = Roller(scene.game, self.as_actor)
        self.figures = self.roller.figures

    def percent(self, skill_id: str) -> int:
        return self.roller.resisting(f"skill:{skill_id}").total

    @property
    def weapons(self) -> list[SkillRef]:
        """The combatant's attack skills, best first. Unarmed is always among them."""
        held = [key for key in attack_skills(self.book) if self.roller.has(key)]
        keys = dict.fromkeys([*held, "unarmed_combat"])
        refs = [ref for key in keys for ref in self.roller.specialties(key)]
        return sorted(refs, key=lambda ref: -self.percent(ref.id))

    def defence(self, guard: str) -> Aided:
        rolled = (f"skill:{key}" for key in GUARDS[guard].skills)
        *helpers, own = (self.roller.test(what, self.roller.resisting(what)) for what in rolled)
        return Aided(own, tuple(helpers))

    @property
    def guard(self) -> str:
        """The key of the chosen defence, or else of the best one other than Flight."""
        guards = guards_of(self.roller)
        if self.combatant.way in guards:
            return self.combatant.way
        grounded = (key for key in guards if key != "flight")
        return max(grounded, key=lambda key: self.defence(key).chance)
