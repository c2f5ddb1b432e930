"""Being quick enough: the speed of an action, a dodge, and surprise."""

from dataclasses import replace

from rules.checks.procedure import MODIFIER
from rules.checks.rolls import Attempt, Check
from rules.encounter.account import Detail
from rules.encounter.order import arrange
from rules.encounter.protocol import Prospect
from rules.encounter.scene import Scene
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.systems.the_game import d20
from rules.systems.the_game.body.fighting.blows import FighterMove
from rules.systems.the_game.body.fighting.fighter import TheGameFighter
from rules.systems.the_game.body.fighting.foes import SPEED
from rules.values import Part

DEXTERITY_FEAT = "stat:dexterity"


class Speed(FighterMove):
    key, label, verb, when, prominent = "speed", "Speed", "Declare it", "any", True
    summary = "The DM says how slow an action is. It holds, round after round, until it is changed."

    def inputs(self) -> list[Input]:
        return [replace(SPEED, default=self.fighter.speed)]

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        speed = answers[SPEED.key]
        self.scene.mark(self.who, speed=speed, declared=1)
        self.scene.tell(
            f"{self.actor.name} declares an action",
            self.who,
            figures=f"Speed {speed}",
            private=True,
        )
        arrange(self.scene)


class Dodge(FighterMove):
    key, label, verb, when, rolls = "dodge", "Dodge", "Roll", "any", True
    summary = (
        "A Dexterity Feat, at the difficulty that the DM sets. A success avoids the last blow."
    )

    def __init__(self, scene: Scene, who: str, fighter: TheGameFighter) -> None:
        super().__init__(scene, who, fighter)
        self.pressing = len(fighter.blows) > fighter.mark("undodged")

    def inputs(self) -> list[Input]:
        feat = self.scene.game.offer(self.fighter.contestant, DEXTERITY_FEAT, opposed=False)
        return [question for question in feat.inputs if question.key != "using"]

    def _feat(self, answers: Answers) -> Check:
        attempt = Attempt(what=DEXTERITY_FEAT, answers=dict(answers))
        return self.scene.game.check(self.fighter.contestant, attempt, None)

    def prospect(self, answers: Answers, target: str) -> Prospect:
        feat = self._feat(answers)
        odds = feat.odds()
        chances = {"to dodge": odds.success, "to fumble": odds.fumble}
        return Prospect(feat.terms, chances, dice=(d20.SIDES,))

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        scene, who, blows = self.scene, self.who, self.fighter.blows
        outcome = self._feat(answers).roll(dice)
        dodged = outcome.result == "success"
        if self.pressing and dodged:
            self.fighter.set_blows(blows[:-1])
        elif self.pressing:
            scene.mark(who, undodged=self.fighter.mark("undodged") + 1)
        if outcome.difference:
            state = outcome.difference.applied_to(scene.state(who))
            scene.write(who, state, f"Dodge: {outcome.headline}")
        scene.tell(
            f"{self.actor.name} tries to dodge",
            who,
            figures=" ".join(outcome.consequences) or outcome.headline,
            verdict="Dodged" if dodged else "Fumble" if outcome.result == "fumble" else "Too slow",
            result=outcome.result,
            details=tuple(Detail(whose=(who,), throw=t) for s in outcome.stages for t in s.throws),
        )


class Surprise(FighterMove):
    key, label, verb, when = "surprise", "Surprise", "Roll for it", "dm"
    summary = "Whoever fails to Resist Surprise loses their turn, and cannot dodge."

    def inputs(self) -> list[Input]:
        return [MODIFIER, Input("everyone", "For everyone on their side", "switch", True)]

    def _checks(self, answers: Answers) -> dict[str, d20.D20]:
        side = (c for c in self.scene.fight.order() if c.side == self.actor.side and not c.out)
        modifier = Part(MODIFIER.label, answers[MODIFIER.key])
        return {
            c.id: d20.resistance_check(
                TheGameFighter(self.scene, c.id).figures, c.name, "surprise", modifier
            )
            for c in (side if answers["everyone"] else [self.actor])
        }

    def prospect(self, answers: Answers, target: str) -> Prospect:
        checks = self._checks(answers).values()
        return Prospect(chances={f"that {c.test.who} reacts": c.odds().success for c in checks})

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        scene = self.scene
        through = max(1, scene.round) - 1 + scene.game.rulebook.number("surprise_rounds")
        for who, check in self._checks(answers).items():
            result = check.throw(dice)
            if not result.passed:
                scene.mark(who, surprised_through=through)
                scene.change(who, done=bool(scene.round))
            scene.tell(
                f"{scene[who].name}: Resist Surprise",
                who,
                figures=result.verdict,
                verdict="Reacts" if result.passed else "Surprised",
                result="success" if result.passed else "failure",
                details=(Detail(whose=(who,), throw=result.stage.throws[0]),),
            )
