"""Exhaustion: what a round's effort costs, and getting it back."""

from abc import abstractmethod

from rules.encounter.account import Detail
from rules.encounter.protocol import Move, Prospect
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.systems.world_of_empire import rollers
from rules.systems.world_of_empire.combat.body import Body
from rules.systems.world_of_empire.procedures.skills.chances import Chance
from rules.systems.world_of_empire.rolloffs import Unopposed
from rules.values import Part, unsigned, value

SPRINT = 2
COMPLETE_SURPRISE = 3
"""The last of the three degrees of an ambush."""


def _paid(body: Body) -> int:
    """This round's cost so far, after what Breath Control saves."""
    return max(0, body.mark("spent") - body.mark("saved"))


def left(body: Body) -> int:
    return body.totals["exhaustion"] - body.mark("used") - _paid(body)


def most(body: Body) -> int:
    usual = body.setting("exhaustion_a_round")
    return usual + body.totals["exhaustion_per_round"] + body.mark("saved")


def is_surprised(body: Body) -> bool:
    return body.scene.round <= 1 and body.mark("ambushed") == COMPLETE_SURPRISE


def hindrance(body: Body) -> str:
    """Why no effort is possible this round, if none is."""
    if is_surprised(body):
        return "Surprised"
    return "Recovering" if body.mark("recovering") else "On Guard" * body.mark("guarding")


def shortfall(body: Body, cost: int = 0) -> str:
    """Why an effort cannot be made in this round, if it cannot."""
    if why := hindrance(body):
        return f"{body.name} can do no more this round: {why.lower()}."
    spent, limit = body.mark("spent"), most(body)
    if cost and spent + cost > limit:
        return f"{body.name} has spent {spent} of the {limit} Exhaustion that this round allows."
    return ""


def afford(body: Body, cost: int = 0) -> None:
    if why := shortfall(body, cost):
        raise Refusal(why)


def spend(body: Body, cost: int) -> None:
    body.scene.mark(body.who, spent=body.mark("spent") + cost)


def breathe(body: Body, dice: Dice) -> None:
    """Breath Control is rolled as the round begins."""
    level = body.figures.level_in("breath_control")
    if not level or is_surprised(body):
        return
    luck = rollers.luck(body.figures, "skill:breath_control")
    [throw] = Chance("Breath Control", 10, level, luck).stage(body.name, dice).throws
    if saved := (throw.total <= level) + (throw.total <= level // 2):
        body.scene.mark(body.who, saved=saved)
        body.scene.tell(
            f"{body.name}: Breath Control saves {saved} Exhaustion this round",
            body.who,
            details=(Detail(whose=(body.who,), throw=throw),),
            private=True,
        )


def _fights_on(body: Body, overspent: int, dice: Dice) -> bool:
    roller = rollers.rollable(body.figures, "stat:fortitude").roller(body.name)
    difficulty = value("Recovering", body.setting("recovery_difficulty"))
    roll_off = Unopposed(roller, difficulty.plus(Part("Overspent", overspent)), needed=body.needed)
    [stage] = roll_off.roll(dice).stages
    body.scene.tell(
        f"{body.name} is exhausted",
        body.who,
        figures=f"Fortitude: {stage.verdict.lower()}",
        verdict="Fights on" if stage.passed else "Must recover",
        result="success" if stage.passed else "failure",
        details=tuple(Detail(whose=(body.who,), throw=throw) for throw in stage.throws),
        private=True,
    )
    return stage.passed


def settle_round(body: Body, dice: Dice) -> None:
    regained = body.setting("recovery_amount") * body.mark("recovering")
    regained += body.mark("saved") * body.mark("guarding")
    overspent = body.totals["recovery_threshold"] - left(body)
    tested = _paid(body) and overspent >= 0 and not body.scene[body.who].out
    body.scene.mark(
        body.who,
        used=max(0, body.mark("used") + _paid(body) - regained),
        recovering=int(bool(tested and not _fights_on(body, overspent, dice))),
        spent=0,
        saved=0,
        guarding=0,
    )


class Exert(Move):
    key, label, verb = "exert", "Spend Exhaustion", "Spend it"
    summary = f"For any effort but an attack. A round of sprinting costs {SPRINT}."

    def inputs(self) -> list[Input]:
        return [
            Input("cost", "Exhaustion", "number", SPRINT, low=1, high=9),
            Input("doing", "On what", "line", help="Such as sprinting to the door"),
        ]

    def prospect(self, answers: Answers, target: str) -> Prospect:
        body = Body(self.scene, self.who)
        afford(body, answers["cost"])
        spent = f"{body.mark('spent')} of {most(body)} spent this round"
        return Prospect(f"{unsigned(left(body))} left, and {spent}")

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        spend(Body(self.scene, self.who), answers["cost"])
        text = f"{self.actor.name}: {answers['doing'] or 'an effort'}"
        self.scene.tell(text, self.who, figures=f"{answers['cost']} Exhaustion")


class Pause(Move):
    """A whole round given to one thing. The slow may declare it before they are attacked."""

    when = "any"
    mark: str
    told: str

    @abstractmethod
    def gain(self, body: Body) -> str: ...

    def prospect(self, answers: Answers, target: str) -> Prospect:
        body = Body(self.scene, self.who)
        afford(body)
        if body.mark("spent") or body.mark("cast") or self.actor.casting:
            raise Refusal(f"That takes the whole round, and {body.name} has begun something else.")
        return Prospect(f"{self.gain(body)}. It takes the place of the turn")

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        self.scene.mark(self.who, **{self.mark: 1})
        self.scene.change(self.who, done=True)
        gain = self.gain(Body(self.scene, self.who))
        self.scene.tell(f"{self.actor.name} {self.told}", self.who, figures=gain)


class Guard(Pause):
    key, label, mark, told = "guard", "Guard", "guarding", "guards"

    def gain(self, body: Body) -> str:
        breath = f", and {body.mark('saved')} Exhaustion back" if body.mark("saved") else ""
        return f"+{body.setting('guard_bonus')} Defense for the rest of the round{breath}"


class Recover(Pause):
    key, label, mark, told = "recover", "Recover", "recovering", "stops for breath"

    def gain(self, body: Body) -> str:
        return f"Up to {body.setting('recovery_amount')} Exhaustion back at the end of the round"
