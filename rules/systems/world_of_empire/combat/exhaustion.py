"""Exhaustion: what a round's effort costs, and getting it back."""

from rules.encounter.account import AccountDetail
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.operations.operation import Context, FightOperation, Operation, Preview
from rules.systems.world_of_empire import rollers
from rules.systems.world_of_empire.combat.fighter import WoeFighter
from rules.systems.world_of_empire.procedures.skills.chances import Chance
from rules.systems.world_of_empire.rolloffs import Unopposed
from rules.values import Part, unsigned, value

SPRINT = 2
COMPLETE_SURPRISE = 3
"""The last of the three degrees of an ambush."""
EXERTION = (
    Input("cost", "Exhaustion", "number", SPRINT, low=1, high=9),
    Input("doing", "On what", help="Such as sprinting to the door"),
)


def _paid(fighter: WoeFighter) -> int:
    """This round's cost so far, after what Breath Control saves."""
    return max(0, fighter.mark("spent") - fighter.mark("saved"))


def left(fighter: WoeFighter) -> int:
    return fighter.totals["exhaustion"] - fighter.mark("used") - _paid(fighter)


def most(fighter: WoeFighter) -> int:
    usual = fighter.setting("exhaustion_a_round")
    return usual + fighter.totals["exhaustion_per_round"] + fighter.mark("saved")


def is_surprised(fighter: WoeFighter) -> bool:
    return fighter.scene.round <= 1 and fighter.mark("ambushed") == COMPLETE_SURPRISE


def hindrance(fighter: WoeFighter) -> str:
    """Why no effort is possible this round, if none is."""
    if is_surprised(fighter):
        return "Surprised"
    return (
        "Recovering"
        if fighter.mark("recovering")
        else ("On Guard" if fighter.mark("guarding") else "")
    )


def shortfall(fighter: WoeFighter, cost: int = 0) -> str:
    """Why an effort cannot be made in this round, if it cannot."""
    if why := hindrance(fighter):
        return f"{fighter.name} can do no more this round: {why.lower()}."
    spent, limit = fighter.mark("spent"), most(fighter)
    if cost and spent + cost > limit:
        return f"{fighter.name} has spent {spent} of the {limit} Exhaustion that this round allows."
    return ""


def spend(fighter: WoeFighter, cost: int) -> None:
    fighter.scene.mark(fighter.who, spent=fighter.mark("spent") + cost)


def breathe(fighter: WoeFighter, dice: Dice) -> None:
    """Breath Control is rolled as the round begins."""
    level = fighter.figures.level_in("breath_control")
    if not level or is_surprised(fighter):
        return
    luck = rollers.luck(fighter.figures, "skill:breath_control")
    [throw] = Chance("Breath Control", 10, level, luck).stage(fighter.name, dice).throws
    if saved := (throw.total <= level) + (throw.total <= level // 2):
        fighter.scene.mark(fighter.who, saved=saved)
        fighter.scene.tell(
            f"{fighter.name}: Breath Control saves {saved} Exhaustion this round",
            fighter.who,
            details=(AccountDetail(whose=(fighter.who,), throw=throw),),
            private=True,
        )


def _fights_on(fighter: WoeFighter, overspent: int, dice: Dice) -> bool:
    roller = rollers.rollable(fighter.figures, "stat:fortitude").roller(fighter.name)
    difficulty = value("Recovering", fighter.setting("recovery_difficulty"))
    roll_off = Unopposed(
        roller, difficulty.plus(Part("Overspent", overspent)), needed=fighter.needed
    )
    [stage] = roll_off.roll(dice).stages
    fighter.scene.tell(
        f"{fighter.name} is exhausted",
        fighter.who,
        figures=f"Fortitude: {stage.verdict.lower()}",
        verdict="Fights on" if stage.passed else "Must recover",
        result="success" if stage.passed else "failure",
        details=tuple(AccountDetail(whose=(fighter.who,), throw=throw) for throw in stage.throws),
        private=True,
    )
    return stage.passed


def settle_round(fighter: WoeFighter, dice: Dice) -> None:
    regained = fighter.setting("recovery_amount") * fighter.mark("recovering")
    regained += fighter.mark("saved") * fighter.mark("guarding")
    overspent = fighter.totals["recovery_threshold"] - left(fighter)
    tested = _paid(fighter) and overspent >= 0 and not fighter.scene[fighter.who].out
    fighter.scene.mark(
        fighter.who,
        used=max(0, fighter.mark("used") + _paid(fighter) - regained),
        recovering=int(bool(tested and not _fights_on(fighter, overspent, dice))),
        spent=0,
        saved=0,
        guarding=0,
    )


def exert(fighter: WoeFighter) -> FightOperation:
    def forecast(answers: Answers, _: str) -> Preview:
        if why := shortfall(fighter, answers["cost"]):
            raise Refusal(why)
        spent = f"{fighter.mark('spent')} of {most(fighter)} spent this round"
        return Preview(f"{unsigned(left(fighter))} left, and {spent}")

    def effect(context: Context) -> None:
        cost, doing = context.answers["cost"], context.answers["doing"] or "an effort"
        spend(fighter, cost)
        fighter.scene.tell(f"{fighter.name}: {doing}", fighter.who, figures=f"{cost} Exhaustion")

    return Operation(
        "exert",
        "Spend Exhaustion",
        effect,
        EXERTION,
        intro=f"For any effort but an attack. A round of sprinting costs {SPRINT}.",
        button="Spend it",
        forecast=forecast,
        needs_turn=True,
    )


def _pause(fighter: WoeFighter, label: str, mark: str, told: str, gain: str) -> FightOperation:
    """A move that takes the whole round. It can be declared before the combatant's turn."""
    scene, who, obstacle = fighter.scene, fighter.who, shortfall(fighter)
    if not obstacle and (fighter.mark("spent") or fighter.mark("cast") or scene[who].casting):
        obstacle = f"That takes the whole round, and {fighter.name} has begun something else."

    def effect(_: Context) -> None:
        scene.mark(who, **{mark: 1})
        scene.change(who, done=True)
        scene.tell(f"{fighter.name} {told}", who, figures=gain)

    return Operation(
        label.lower(),
        label,
        effect,
        button=label,
        obstacle=obstacle,
        forecast=lambda *_: Preview(f"{gain}. It takes the place of the turn"),
    )


def guard(fighter: WoeFighter) -> FightOperation:
    breath = f", and {fighter.mark('saved')} Exhaustion back" if fighter.mark("saved") else ""
    gain = f"+{fighter.setting('guard_bonus')} Defense for the rest of the round{breath}"
    return _pause(fighter, "Guard", "guarding", "guards", gain)


def recover(fighter: WoeFighter) -> FightOperation:
    gain = f"Up to {fighter.setting('recovery_amount')} Exhaustion back at the end of the round"
    return _pause(fighter, "Recover", "recovering", "stops for breath", gain)
