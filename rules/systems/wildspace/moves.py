"""The supplement's moves in a fight: on the ropes, and studying an opponent."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules.checks.procedure import MODIFIER
from rules.checks.rolls import Attempt
from rules.encounter.protocol import Prospect
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.systems.percentile.combat import moves
from rules.systems.percentile.combat.fighter import PercentileFighter
from rules.systems.percentile.rolling.check import Ending, SkillCheck
from rules.systems.wildspace import aloft, attacks
from rules.systems.wildspace.climbing import FALLS, ClimbingCheck, KeepBalance, RegainBalance
from rules.systems.wildspace.style import NEW_FIGHT, SUBJECT, StyleAnalysis
from rules.values import Part, percent

STRUCK, LOST_IN, SEEN = "struck", "lost_balance_in", "rounds_seen"
"""Marks: balance checks that are owed, the round in which one failed, and rounds begun in view."""


class Attack(moves.Attack):
    def inputs(self) -> list[Input]:
        weapon, *rest = super().inputs()
        if not any(aloft.place_of(self.scene.state(who)) for who in self.scene.present):
            return [weapon, *rest]
        return [weapon, attacks.height(self.book), attacks.switch(self.book, attacks.REAR), *rest]

    def _edge(self, answers: Answers, target: str) -> attacks.Edge:
        defender = PercentileFighter(self.scene, target).contestant
        return attacks.Edge(self.book, self.fighter.contestant, answers, defender)

    def situation(self, answers: Answers, target: str) -> Iterable[Part]:
        return self._edge(answers, target).to_hit()

    def guard(self, answers: Answers, defender: PercentileFighter) -> str:
        defenceless = attacks.is_defenceless(self.book, defender.contestant)
        return "" if defenceless else super().guard(answers, defender)

    def check(self, answers: Answers, target: str) -> SkillCheck:
        check, edge = super().check(answers, target), self._edge(answers, target)

        def conclude(end: Ending) -> None:
            check.conclude(end)
            edge.tell_damage(end)

        return replace(check, conclude=conclude)

    def aftermath(self, end: Ending, target: str, dice: Dice) -> None:
        super().aftermath(end, target, dice)
        scene, state = self.scene, self.scene.state(target)
        if end.won and aloft.place_of(state) and not aloft.is_off_balance(state):
            scene.mark(target, **{STRUCK: scene[target].mark(STRUCK) + 1})
            scene.tell(f"{scene[target].name} must make a climbing check", target)


class GoAloft(moves.CombatMove):
    key, label, verb, when = "go-aloft", "Take to the ropes", "Climb", "any"
    summary = "Climbing while the fight is on takes a check at once, to keep your balance."

    def inputs(self) -> list[Input]:
        names = {
            place: f"{name} ({aloft.chance(self.fighter.figures, place).total}%)"
            for place, name in aloft.PLACES.items()
        }
        already = Input("already", "Was up there already, and needs no check", "switch")
        where = Input.choice("place", "Where?", names, "rigging")
        return [where, *[already] * bool(self.scene.round)]

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        scene, who = self.scene, self.who
        state = aloft.climbing(self.book, scene.state(who), answers["place"], scene.today)
        scene.write(who, state, "Began to climb")
        owes = bool(scene.round) and not answers["already"]
        scene.mark(who, **{STRUCK: owes})
        scene.tell(f"{self.actor.name} climbs{', and must make a climbing check' * owes}", who)


class ClimbDown(moves.CombatMove):
    key, label = "climb-down", "Reach firm footing"
    summary = "That ends the penalties for climbing."
    told, written = "is on firm footing", "Climbed down"

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        self.scene.write(self.who, aloft.grounded(self.scene.state(self.who)), self.written)
        self.scene.mark(self.who, **{STRUCK: 0})
        self.scene.tell(f"{self.actor.name} {self.told}", self.who)


class LetGo(ClimbDown):
    key, label, summary, prominent = "let-go", "Let go", f"It takes the round. {FALLS}", True
    told, written = "lets go, and falls", "Let go and fell"

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        super().make(answers, target, dice)
        self.scene.change(self.who, done=True)


class BalanceMove(moves.RolledMove):
    test: ClassVar[type[ClimbingCheck]]
    aim: ClassVar[str]

    def inputs(self) -> list[Input]:
        return [MODIFIER]

    def check(self, answers: Answers, target: str) -> SkillCheck:
        test = self.test(self.game, self.fighter.contestant)
        return test.check(Attempt(what=test.what, answers=dict(answers)), None)

    def prospect(self, answers: Answers, target: str) -> Prospect:
        check = self.check(answers, target)
        return Prospect(check.terms, {self.aim: check.odds().success}, dice=(self.game.die,))


class HoldOn(BalanceMove):
    key, label, when = "keep-balance", KeepBalance.name, "any"
    test, aim, summary = KeepBalance, "to hold on", KeepBalance.summary

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        end = self.check(answers, target).ending(dice)
        verdict = "Holds on" if end.won else "Off balance"
        self.settle(end, f"{self.actor.name} makes a climbing check", verdict, summary=verdict)
        owed = max(0, self.actor.mark(STRUCK) - 1) if end.won else 0
        self.scene.mark(self.who, **{STRUCK: owed, LOST_IN: 0 if end.won else self.scene.round})


class Recover(BalanceMove):
    key, label, prominent = "regain-balance", RegainBalance.name, True
    test, aim, summary = RegainBalance, "to regain it", RegainBalance.summary

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        end = self.check(answers, target).ending(dice)
        verdict = "Steady again" if end.won else "Falls"
        self.settle(end, f"{self.actor.name} fights for balance", verdict, summary=verdict)
        self.scene.change(self.who, done=True)


class Study(moves.RolledMove):
    key, label, targeted, prominent = "study", "Analyse style", True, True
    summary = "Once for each opponent in a fight, after watching them for a round."

    def inputs(self) -> list[Input]:
        return [MODIFIER]

    def check(self, answers: Answers, target: str) -> SkillCheck:
        subject = self.scene[target]
        if subject.mark(SEEN) < 2:
            raise Refusal(f"Watch {subject.name} fight for a whole round first.", field="target")
        if self.actor.mark(f"studied:{target}") and self.book.is_on("style_once_a_fight"):
            again = f"{self.actor.name} has studied {subject.name} in this fight."
            raise Refusal(again, field="target")
        given = {**answers, SUBJECT.key: subject.name, NEW_FIGHT.key: True}
        test = StyleAnalysis(self.game, self.fighter.contestant, "skill:style_analysis")
        return test.check(Attempt(what=test.what, answers=given), None)

    def prospect(self, answers: Answers, target: str) -> Prospect:
        """The chance is in the terms, as it does not depend on the subject's numbers."""
        check = self.check(answers, target)
        terms = f"{percent(check.odds().success)} to succeed: {check.terms}"
        return Prospect(terms, dice=(self.game.die,))

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        end, name = self.check(answers, target).ending(dice), self.scene[target].name
        verdict = "Learns something" if end.won else "Learns nothing"
        text = f"{self.actor.name} studies {name}"
        self.settle(end, text, verdict, target, summary=f"Studied {name}")
        self.scene.mark(self.who, **{f"studied:{target}": 1})
