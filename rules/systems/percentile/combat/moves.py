"""What a combatant does: attack, choose a defence, rally their side."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from rules.catalogue.schema import Effect
from rules.character.state import Condition
from rules.checks.procedure import MODIFIER
from rules.checks.rolls import Attempt
from rules.encounter.account import Detail
from rules.encounter.protocol import Move, Prospect
from rules.encounter.scene import Scene
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.systems.percentile.combat.fighter import DEFENCES, PercentileFighter, attack_skills
from rules.systems.percentile.rolling.aided import Aided
from rules.systems.percentile.rolling.check import Ending, SkillCheck
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.percentile.skills.persuading import MARGIN_A_COMBAT_POINT
from rules.systems.percentile.skills.weapons import GUARD, GUARDS, Strike, guards_of
from rules.values import Part, percent, unsigned, value

RALLIED, THE_FIGHT = "rallied", "this fight"
USUAL_DEFENCES = (0, 25, 50, 75)


def _guesses(check: SkillCheck) -> dict[str, Fraction]:
    own = check.own.aided
    usual = {n: Aided(replace(own.test, target=value("Defence", n))) for n in USUAL_DEFENCES}
    return {f"Defence {n}%": check.contest.chance(own, answer) for n, answer in usual.items()}


class CombatMove(Move):
    def __init__(self, scene: Scene, who: str) -> None:
        super().__init__(scene, who)
        self.game, self.book, self.fighter = (
            scene.game,
            scene.game.rulebook,
            PercentileFighter(scene, who),
        )


class RolledMove(CombatMove):
    """A test made in a fight. Its dice go in the account, and its gains on the sheets."""

    verb, rolls = "Roll", True

    @abstractmethod
    def check(self, answers: Answers, target: str) -> SkillCheck: ...

    def settle(
        self, end: Ending, text: str, verdict: str, target: str = "", summary: str = ""
    ) -> None:
        about = (self.who, target) if target else (self.who,)
        details = [
            Detail(
                whose=(self.who if throw.side == "actor" else target,),
                text=f"{throw.label}: {stage.verdict.lower()}",
                throw=throw,
            )
            for stage in end.stages
            for throw in stage.throws
        ]
        details += (
            Detail(whose=about if told in end.telling else (self.who,), text=told.rstrip("."))
            for told in end.consequences
        )
        result = "success" if end.won else "failure"
        self.scene.tell(text, *about, verdict=verdict, result=result, details=tuple(details))
        for who, sheet in zip(about, (end.actor, end.other), strict=False):
            if sheet and sheet.difference:
                self.scene.write(who, sheet.state, summary or "An exact roll in a fight")


class Attack(RolledMove):
    """A supplement adds to `questions`, `situation` and `aftermath`, or changes the `guard`."""

    key, label = "attack", "Attack"
    targeted = prominent = True

    def inputs(self) -> list[Input]:
        fighter = self.fighter
        weapons = {r.id: f"{r.name} {unsigned(fighter.percent(r.id))}%" for r in fighter.weapons}
        unaware = Input("unaware", "They are unaware, and do not defend", "switch")
        return [
            Input.choice("weapon", "With", weapons),
            *[unaware] * self.book.is_on("attacks_are_answered"),
            MODIFIER,
        ]

    def situation(self, answers: Answers, target: str) -> Iterable[Part]:
        """What else bears on the attacker's chance. Their player sees all of it."""
        return ()

    def guard(self, answers: Answers, defender: PercentileFighter) -> str:
        """The key of the defence that answers, or nothing if none does."""
        helpless = answers.get("unaware") or defender.combatant.out
        return defender.guard if self.book.is_on("attacks_are_answered") and not helpless else ""

    def aftermath(self, end: Ending, target: str, dice: Dice) -> None:
        if end.won:
            self.scene.mark(target, hits=self.scene[target].mark("hits") + 1)

    def check(self, answers: Answers, target: str) -> SkillCheck:
        defender = PercentileFighter(self.scene, target)
        guard, what = self.guard(answers, defender), f"skill:{answers['weapon']}"
        strike = Strike(self.game, self.fighter.contestant, what, self.situation(answers, target))
        given = {MODIFIER.key: answers[MODIFIER.key], f"{GUARD}_{guard}": True}
        return strike.check(
            Attempt(what=what, opposed=bool(guard), answers=given), defender.contestant
        )

    def prospect(self, answers: Answers, target: str) -> Prospect:
        check = self.check(answers, target)
        own, theirs = check.own.aided, check.answer.aided.test if check.answer else None
        terms = f"d{own.test.sides}, at or under {unsigned(check.rating.total)}"
        return Prospect(
            terms + ", by more than their defence" * bool(theirs),
            {"to hit": check.odds().success},
            f"Their {theirs.label} is {unsigned(theirs.target.total)}%" if theirs else "",
            _guesses(check) if theirs else {"no defence": own.chance},
            (own.test.sides,),
        )

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        end = self.check(answers, target).ending(dice)
        verdict = "Hit" if end.won else "Stopped" if end.theirs else "Miss"
        self.settle(end, f"{self.actor.name} attacks {self.scene[target].name}", verdict, target)
        self.scene.change(self.who, target=target)
        self.aftermath(end, target, dice)


class Rally(RolledMove):
    key, label = "rally", "Rally"
    summary = (
        "Test Leadership. A tenth of the margin is added to the combat rolls of everyone on this "
        "side until the fight ends. A later rally replaces it."
    )

    def inputs(self) -> list[Input]:
        return [MODIFIER]

    def check(self, answers: Answers, target: str) -> SkillCheck:
        attempt = Attempt(what="skill:leadership", answers=dict(answers))
        return SkillTest(self.game, self.fighter.contestant, attempt.what).check(attempt, None)

    def prospect(self, answers: Answers, target: str) -> Prospect:
        check = self.check(answers, target)
        return Prospect(check.terms, {"to rally": check.odds().success}, dice=(self.game.die,))

    def _condition(self, margin: int) -> Condition:
        bonus = margin // MARGIN_A_COMBAT_POINT
        targets = tuple(f"skill:{key}" for key in (*attack_skills(self.book), *DEFENCES))
        return Condition(
            name="Rallied",
            effects=(Effect(targets=targets, amount=bonus),) if bonus else (),
            note=f"+{margin} morale" + f", +{bonus} in combat" * bool(bonus),
            lasts=THE_FIGHT,
            ends=self.scene.today + 1,
        )

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        scene, end = self.scene, self.check(answers, target).ending(dice)
        rallied = self._condition(end.margin)
        if end.margin:
            end.say(rallied.note)
        verdict = "Rallied" if end.margin else "No effect"
        self.settle(end, f"{self.actor.name} calls on their side", verdict)
        for who in scene.present if end.margin else ():
            if scene[who].side == self.actor.side:
                scene.put(who, RALLIED, rallied, f"{rallied.name}: {rallied.note}")


class Defend(CombatMove):
    key, label, verb, when = "defend", "Defence", "Use it", "any"
    summary = "How to answer attacks from now on. Tenday rolls it for you."

    def inputs(self) -> list[Input]:
        fighter = self.fighter
        names = {
            key: f"{guard.name} ({percent(fighter.defence(key).chance)} to pass)"
            for key, guard in guards_of(fighter.roller).items()
        }
        return [Input.choice(GUARD, "With", names, fighter.guard)]

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        self.scene.change(self.who, way=answers[GUARD])
        text = f"{self.actor.name} defends with {GUARDS[answers[GUARD]].name}"
        self.scene.tell(text, self.who, private=True)
