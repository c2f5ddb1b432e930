"""The supplement's moves in a fight: on the ropes, and studying an opponent."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from rules.checks.procedure import MODIFIER
from rules.checks.rolls import Attempt
from rules.encounter.fighter import Fighter
from rules.errors import Refusal
from rules.operations.inputs import Answers, Input, LazyInputs
from rules.operations.operation import Context, FightOperation, Operation, Preview
from rules.systems.percentile.combat import moves
from rules.systems.percentile.combat.fighter import PercentileFighter
from rules.systems.percentile.rolling.check import Ending, PercentileCheck
from rules.systems.wildspace import aloft, attacks
from rules.systems.wildspace.climbing import FALLS, ClimbingCheck, KeepBalance, RegainBalance
from rules.systems.wildspace.style import NEW_FIGHT, SUBJECT, StyleAnalysis
from rules.values import Part, percent

STRUCK, LOST_IN, SEEN = "struck", "lost_balance_in", "rounds_seen"
"""Marks: balance checks that are owed, the round in which one failed, and rounds begun in view."""
KEEP_BALANCE, REGAIN_BALANCE, STUDY = "keep-balance", "regain-balance", "study"


class WildspaceAttack(moves.Attack):
    def inputs(self) -> list[Input]:
        weapon, *rest = super().inputs()
        if not any(aloft.place_of(self.scene.state(who)) for who in self.scene.present):
            return [weapon, *rest]
        return [weapon, attacks.height(self.book), attacks.switch(self.book, attacks.REAR), *rest]

    def _edge(self, answers: Answers, target: str) -> attacks.AttackModifiers:
        defender = PercentileFighter(self.scene, target).as_actor
        return attacks.AttackModifiers(self.book, self.fighter.as_actor, answers, defender)

    def situation(self, answers: Answers, target: str) -> Iterable[Part]:
        return self._edge(answers, target).to_hit()

    def guard(self, answers: Answers, defender: PercentileFighter) -> str:
        defenceless = attacks.is_defenceless(self.book, defender.as_actor)
        return "" if defenceless else super().guard(answers, defender)

    def check(self, answers: Answers, target: str) -> PercentileCheck:
        check, edge = super().check(answers, target), self._edge(answers, target)

        def conclude(end: Ending) -> None:
            check.conclude(end)
            edge.tell_damage(end)

        return replace(check, conclude=conclude)

    def aftermath(self, end: Ending, target: str) -> None:
        super().aftermath(end, target)
        scene, state = self.scene, self.scene.state(target)
        if end.won and aloft.place_of(state) and not aloft.is_off_balance(state):
            scene.mark(target, **{STRUCK: scene[target].mark(STRUCK) + 1})
            scene.tell(f"{scene[target].name} must make a climbing check", target)


def go_aloft(fighter: PercentileFighter) -> FightOperation:
    scene, who = fighter.scene, fighter.who

    def inputs() -> list[Input]:
        names = {
            place: f"{name} ({aloft.chance(fighter.figures, place).total}%)"
            for place, name in aloft.PLACES.items()
        }
        already = Input("already", "Was up there already, and needs no check", "switch")
        where = Input.choice("place", "Where?", names, "rigging")
        return [where, already] if scene.round else [where]

    def effect(context: Context) -> None:
        state = aloft.climbing(fighter.book, fighter.state, context.answers["place"], scene.today)
        scene.write(who, state, "Began to climb")
        owes = bool(scene.round) and not context.answers["already"]
        scene.mark(who, **{STRUCK: owes})
        check = ", and must make a climbing check" if owes else ""
        scene.tell(f"{fighter.name} climbs{check}", who)

    return Operation(
        "go-aloft",
        "Take to the ropes",
        effect,
        LazyInputs(inputs),
        intro="Climbing while the fight is on takes a check at once, to keep your balance.",
        button="Climb",
    )


def _ground(fighter: PercentileFighter, written: str, told: str) -> None:
    fighter.scene.write(fighter.who, aloft.grounded(fighter.state), written)
    fighter.scene.mark(fighter.who, **{STRUCK: 0})
    fighter.scene.tell(f"{fighter.name} {told}", fighter.who)


def climb_down(fighter: PercentileFighter) -> FightOperation:
    return Operation(
        "climb-down",
        "Reach firm footing",
        lambda _: _ground(fighter, "Climbed down", "is on firm footing"),
        intro="That ends the penalties for climbing.",
        button="Reach firm footing",
        needs_turn=True,
    )


def let_go(fighter: PercentileFighter) -> FightOperation:
    def effect(_: Context) -> None:
        _ground(fighter, "Let go and fell", "lets go, and falls")
        fighter.scene.change(fighter.who, done=True)

    return Operation(
        "let-go",
        "Let go",
        effect,
        intro=f"It takes the round. {FALLS}",
        button="Let go",
        needs_turn=True,
        prominent=True,
    )


def _balance(fighter: Fighter, kind: type[ClimbingCheck], answers: Answers) -> PercentileCheck:
    test = kind(fighter.scene.game, fighter.as_actor)
    return test.check(Attempt(what=test.what, answers=dict(answers)), None)


def hold_on(fighter: PercentileFighter) -> FightOperation:
    check = partial(_balance, fighter, KeepBalance)

    def effect(context: Context) -> None:
        scene, end = fighter.scene, check(context.answers).ending(context.dice)
        verdict = "Holds on" if end.won else "Off balance"
        text = f"{fighter.name} makes a climbing check"
        moves.settle(fighter, end, text, verdict, summary=verdict)
        owed = max(0, fighter.mark(STRUCK) - 1) if end.won else 0
        scene.mark(fighter.who, **{STRUCK: owed, LOST_IN: 0 if end.won else scene.round})

    return Operation(
        KEEP_BALANCE,
        KeepBalance.name,
        effect,
        [MODIFIER],
        intro=KeepBalance.summary,
        button="Roll",
        forecast=lambda answers, _: moves.chance_of(check(answers), "to hold on"),
        rolls=True,
        prominent=bool(fighter.mark(STRUCK)),
    )


def regain_balance(fighter: PercentileFighter) -> FightOperation:
    check = partial(_balance, fighter, RegainBalance)

    def effect(context: Context) -> None:
        end = check(context.answers).ending(context.dice)
        verdict = "Steady again" if end.won else "Falls"
        moves.settle(fighter, end, f"{fighter.name} fights for balance", verdict, summary=verdict)
        fighter.scene.change(fighter.who, done=True)

    return Operation(
        REGAIN_BALANCE,
        RegainBalance.name,
        effect,
        [MODIFIER],
        intro=RegainBalance.summary,
        button="Roll",
        forecast=lambda answers, _: moves.chance_of(check(answers), "to regain it"),
        needs_turn=True,
        rolls=True,
        prominent=True,
    )


def _style_check(fighter: PercentileFighter, answers: Answers, target: str) -> PercentileCheck:
    subject = fighter.scene[target]
    if subject.mark(SEEN) < 2:
        raise Refusal(f"Watch {subject.name} fight for a whole round first.", field="target")
    if fighter.mark(f"studied:{target}") and fighter.book.is_on("style_once_a_fight"):
        again = f"{fighter.name} has studied {subject.name} in this fight."
        raise Refusal(again, field="target")
    given = {**answers, SUBJECT.key: subject.name, NEW_FIGHT.key: True}
    test = StyleAnalysis(fighter.scene.game, fighter.as_actor, "skill:style_analysis")
    return test.check(Attempt(what=test.what, answers=given), None)


def study(fighter: PercentileFighter) -> FightOperation:
    scene = fighter.scene

    def forecast(answers: Answers, target: str) -> Preview:
        """The chance is in the terms, as it does not depend on the subject's numbers."""
        check = _style_check(fighter, answers, target)
        terms = f"{percent(check.odds().success)} to succeed: {check.terms}"
        return Preview(terms, dice=(scene.game.die,))

    def effect(context: Context) -> None:
        target, name = context.target, scene[context.target].name
        end = _style_check(fighter, context.answers, target).ending(context.dice)
        verdict = "Learns something" if end.won else "Learns nothing"
        text = f"{fighter.name} studies {name}"
        moves.settle(fighter, end, text, verdict, target, summary=f"Studied {name}")
        scene.mark(fighter.who, **{f"studied:{target}": 1})

    return Operation(
        STUDY,
        "Analyse style",
        effect,
        [MODIFIER],
        intro="Once for each opponent in a fight, after watching them for a round.",
        button="Roll",
        forecast=forecast,
        needs_turn=True,
        targeted=True,
        rolls=True,
        prominent=True,
    )
