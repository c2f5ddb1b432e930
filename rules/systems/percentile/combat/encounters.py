"""The percentile game's part in a fight."""

from typing import ClassVar

from rules.character.conditions import ALL_ROLLS
from rules.character.state import Condition, State
from rules.encounter.effects import MAX_ROUNDS
from rules.encounter.scene import Encounters, FighterSummary, Gauge, Initiative, RoundCount, Scene
from rules.errors import Refusal
from rules.expressions import formulas
from rules.expressions.dice import DM, Dice
from rules.operations.inputs import Answers, Input
from rules.operations.operation import FightOperation
from rules.systems.percentile.combat.fighter import DEFENCES, PercentileFighter, attack_skills
from rules.systems.percentile.combat.moves import (
    THE_FIGHT,
    Attack,
    correct,
    damage,
    defend,
    foe_inputs,
    numbered,
    rally,
)
from rules.systems.percentile.injuries import damage_taken
from rules.systems.percentile.skills.weapons import GUARDS, guards_of
from rules.values import Part

INITIATIVE_DICE = {"d10": 10, "d100": 100}


class PercentileEncounters(Encounters):
    attack_class: ClassVar[type[Attack]] = Attack

    @property
    def foe_inputs(self) -> list[Input]:
        return foe_inputs(self.game.rulebook)

    @property
    def effect_targets(self) -> dict[str, tuple[str, ...]]:
        attacks = tuple(f"skill:{key}" for key in attack_skills(self.game.rulebook))
        defences = tuple(f"skill:{key}" for key in DEFENCES)
        return {"All rolls": (ALL_ROLLS,), "Attacks": attacks, "Dodge and Shield": defences}

    @property
    def order_rule(self) -> Part:
        book = self.game.rulebook
        setting = book.settings["initiative"]
        return Part(f"{book.spell(str(setting.value))}, highest first", 0).under(setting.rule())

    def foe(self, answers: Answers) -> State:
        return numbered(self.game.average(), answers)

    def score(self, scene: Scene, who: str) -> int:
        """A combatant's initiative for this round, from the game's formula."""
        totals = self.game.figures(scene.state(who)).totals
        dice = {name: scene[who].mark(name) for name in INITIATIVE_DICE}
        try:
            return self.game.rulebook.number("initiative", **totals | dice)
        except Refusal:  # A DM's formula may divide by a die that has not been thrown yet.
            return 0

    def initiative(self, scene: Scene, who: str) -> Initiative:
        typed = scene[who].set_initiative
        score = self.score(scene, who) if typed is None else typed
        return Initiative(score, (-score,))

    def standing(self, scene: Scene, who: str) -> FighterSummary:
        fighter, damage = PercentileFighter(scene, who), damage_taken(scene.state(who))
        guard = GUARDS[fighter.guard]
        defence = guard.skills[-1]
        gauges = [
            Gauge("Attack", fighter.percent(fighter.weapons[0].id)),
            Gauge(self.game.rulebook.skills[defence].name, fighter.percent(defence)),
            Gauge("Damage", damage),
        ]
        helped = guard.name if len(guard.skills) > 1 else ""
        return FighterSummary(gauges, helped, evident=["Injured"] if damage else [])

    def moves(self, scene: Scene, who: str) -> list[FightOperation]:
        fighter, combatant, found = PercentileFighter(scene, who), scene[who], []
        if scene.round and not combatant.out:
            found.append(self.attack_class(fighter).operation())
            if fighter.figures.level_in("leadership"):
                found.append(rally(fighter))
        if len(guards_of(fighter.roller)) > 1 and fighter.book.is_on("attacks_are_answered"):
            found.append(defend(fighter))
        if scene.round:
            found.append(damage(fighter))
        if combatant.numbers:
            found.append(correct(fighter))
        return found

    def span(self, condition: Condition) -> RoundCount | None:
        return RoundCount(MAX_ROUNDS) if condition.lasts == THE_FIGHT else None

    def begin_round(self, scene: Scene, who: str, dice: Dice) -> None:
        used = formulas.names(str(self.game.rulebook.settings["initiative"].value))
        thrown = {name: sides for name, sides in INITIATIVE_DICE.items() if name in used}
        scene.mark(who, **{name: dice.roll(sides, DM) for name, sides in thrown.items()})
