"""Striking a blow, and the DM's word on what it does."""

from rules.character.conditions import ALL_ROLLS
from rules.checks.procedure import MODIFIER
from rules.checks.rolls import Throw
from rules.checks.under import Test
from rules.encounter.account import Detail
from rules.encounter.protocol import Move, Prospect
from rules.encounter.scene import Scene
from rules.expressions.creation_dice import LowestDice
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.sheet.gear import DICE
from rules.systems.the_game import d20
from rules.systems.the_game.body.fighting.fighter import Habit, TheGameFighter
from rules.systems.the_game.body.fighting.foes import ATTACK, WEAPON, weapon_in
from rules.systems.the_game.body.vitals import Status
from rules.systems.the_game.damage import UNARMED_DIE, Blow, least_damage
from rules.values import Part, Value, counted, signed, value

FELLED = {
    Status.UNCONSCIOUS: "is knocked out",
    Status.COMATOSE: "falls into a coma",
    Status.DEAD: "is killed",
}


class FighterMove(Move):
    def __init__(self, scene: Scene, who: str, fighter: TheGameFighter) -> None:
        super().__init__(scene, who)
        self.fighter = fighter


class Attack(FighterMove):
    key, label, verb = "attack", "Attack", "Roll"
    summary = "The target may dodge. The DM then enters the damage, as Stamina or Critical."
    targeted = rolls = prominent = True

    def _checks(self) -> dict[str, str]:
        own = {"own": ATTACK.label} if self.fighter.typed(ATTACK.key) else {}
        held = (skill.ref for skill in self.fighter.figures.skills.values())
        skills = {r.id: r.name for r in held if r.skill.rating_base and "sense" not in r.skill.tags}
        return {"": "None: the DM says that it hits"} | own | dict(sorted(skills.items()))

    def inputs(self) -> list[Input]:
        habit, checks = self.fighter.habit, self._checks()
        usual = habit.check if habit.check in checks else ""
        options = {key or "none": name for key, name in checks.items()}
        to_hit = [
            Input.choice("check", "Check to hit", options, usual or "none"),
            MODIFIER,
        ]
        return [
            Input(WEAPON.key, WEAPON.label, "line", habit.weapon, WEAPON.help),
            *(to_hit if len(checks) > 1 else []),
            Input("missile", "Shot or thrown, so without the FI Bonus", "switch", habit.missile),
        ]

    def _to_hit(self, answers: Answers) -> d20.D20 | None:
        figures, name, chosen = self.fighter.figures, self.actor.name, answers.get("check", "none")
        if chosen == "none":
            return None
        modifier = Part(MODIFIER.label, answers[MODIFIER.key])
        if not self.actor.numbers:
            return d20.skill_check(figures, name, chosen, modifier)
        score = value(ATTACK.label, int(self.fighter.typed(ATTACK.key)))
        target = score.plus(*figures.effects.parts([ALL_ROLLS]), modifier)
        return d20.D20(Test(name, ATTACK.label, target, d20.SIDES), d20.fumble_range(figures))

    def _damage(self, answers: Answers) -> tuple[str, list[int], Value]:
        """The dice in words, the sides of each, and what is added to them."""
        totals, weapon = self.fighter.figures.totals, weapon_in(answers)
        found = DICE.fullmatch(weapon or f"d{UNARMED_DIE}")
        assert found
        count, _, sides = found["dice"].partition("d")
        strength = Part("Half the FI Bonus", totals["unarmed_damage"])
        if weapon:
            strength = Part("FI Bonus", 0 if answers["missile"] else totals["weapon_damage"])
        bonus = Value().plus(Part("Weapon", int(found["bonus"] or 0)), strength)
        written = found["dice"] + (signed(bonus.total) if bonus.total else "")
        return written, [int(sides)] * int(count or 1), bonus

    def prospect(self, answers: Answers, target: str) -> Prospect:
        written, sides, _ = self._damage(answers)
        terms = f"{written} damage" + ("" if weapon_in(answers) else ", unarmed")
        if not (to_hit := self._to_hit(answers)):
            return Prospect(terms, dice=tuple(sides))
        odds = to_hit.odds()
        chances = {"to hit": odds.success, "to fumble": odds.fumble}
        return Prospect(f"{to_hit.terms}. {terms}", chances, dice=(d20.SIDES, *sides), is_own=True)

    def _strike(self, answers: Answers, dice: Dice) -> Throw:
        _, sides, bonus = self._damage(answers)
        least = least_damage(self.fighter.body.book)
        return Blow(self.actor.name, "Damage", len(sides), sides[0], bonus, least).throw(dice)

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        scene, who, to_hit = self.scene, self.who, self._to_hit(answers)
        outcome = to_hit.roll(dice) if to_hit else None
        habit = Habit(
            weapon=weapon_in(answers), check=answers.get("check", ""), missile=answers["missile"]
        )
        scene.change(who, target=target, way=habit.model_dump_json())
        details = [Detail(whose=(who,), throw=outcome.stages[0].throws[0])] if outcome else []
        result = outcome.result if outcome else "success"
        verdict = {"success": "Hit", "failure": "Miss", "fumble": "Fumble"}[result]
        if result == "success":
            blow, struck = self._strike(answers, dice), TheGameFighter(scene, target)
            remarks = [f"{blow.total} damage", "Critical Number 1" * (not habit.weapon)]
            remarks += [outcome.headline] if outcome else []
            details.append(Detail(whose=(who,), text=" · ".join(filter(None, remarks)), throw=blow))
            if blow.total and struck.body.status != Status.DEAD:
                struck.set_blows([*struck.blows, blow.total])
        text = f"{self.actor.name} attacks {scene[target].name}"
        scene.tell(text, who, target, verdict=verdict, result=result, details=tuple(details))


class Damage(FighterMove):
    key, label, verb, when = "damage", "Damage", "Enter it", "dm"

    def __init__(self, scene: Scene, who: str, fighter: TheGameFighter) -> None:
        super().__init__(scene, who, fighter)
        blows = fighter.blows
        self.prominent = bool(blows)
        self.summary = f"{fighter.body.standing}."
        if blows:
            self.summary += (
                f" {counted(len(blows), 'blow')} to enter: {', '.join(map(str, blows))}."
            )

    def inputs(self) -> list[Input]:
        rolled = next(iter(self.fighter.blows), 0)
        asked = [
            Input("amount", "Points", "number", rolled, "After any armour. 0 is no harm.", low=0)
        ]
        if not self.fighter.body.is_critical(critical=False):
            asked.append(
                Input("critical", "Critical damage, which comes off Stamina too", "switch")
            )
        return asked

    def prospect(self, answers: Answers, target: str) -> Prospect:
        body = TheGameFighter(self.scene, self.who).body
        if not answers["amount"]:
            return Prospect("No harm")
        body.hurt(answers["amount"], LowestDice(), critical=answers.get("critical", False))
        return Prospect(": ".join(filter(None, [body.status.value, body.standing])))

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        fighter, body, amount = self.fighter, self.fighter.body, answers["amount"]
        fighter.set_blows(fighter.blows[1:])
        self.scene.mark(self.who, undodged=max(0, fighter.mark("undodged") - 1))
        if not amount:
            self.scene.tell(f"{fighter.name} takes no harm", self.who)
            return
        was, critical = body.status, body.is_critical(critical=answers.get("critical", False))
        taken = f"{amount} {'Critical' if critical else 'Stamina'} damage"
        told = body.hurt(amount, dice, critical=critical)
        fighter.save(f"Took {taken}")
        if body.status == Status.DEAD:
            fighter.set_blows([])
        what = FELLED.get(body.status, "is hurt") if body.status != was else "is hurt"
        self.scene.tell(f"{fighter.name} {what}", self.who, figures=f"{taken}. {told}")


class Correct(FighterMove):
    key, label, verb, when = "correct", "Correct hit points", "Save", "dm"
    summary = "No Stamina is unconscious. No Critical Hit Points is a coma, and fewer is death."

    def inputs(self) -> list[Input]:
        body = self.fighter.body
        return [
            Input("stamina", "Stamina left", "number", body.stamina, low=0, high=body.full_stamina),
            Input("critical", "Critical left", "number", body.critical, high=body.full_critical),
        ]

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        fighter, body = self.fighter, self.fighter.body
        if (answers["stamina"], answers["critical"]) != (body.stamina, body.critical):
            body.set_points(answers["stamina"], answers["critical"], dice)
        fighter.save("Corrected by the DM")
        text = f"{fighter.name}: corrected by the DM"
        self.scene.tell(text, self.who, figures=body.standing, private=True)
