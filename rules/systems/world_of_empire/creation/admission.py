"""The roll-offs to be let into Honan training, and what the whole training will cost."""

from fractions import Fraction

from rules.catalogue.packages import Admission, Package
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.operations.operation import Context, Operation
from rules.systems.world_of_empire.creation import packages
from rules.systems.world_of_empire.creation.build import WoeBuild
from rules.systems.world_of_empire.creation.draft import Application
from rules.systems.world_of_empire.creation.goals import Needs
from rules.systems.world_of_empire.creation.legality import can_finish, checked
from rules.systems.world_of_empire.creation.package_choices import enrolled, usual_answers
from rules.systems.world_of_empire.creation.skill_operations import percent

SIDES = 20


def rating(build: WoeBuild, package: Package) -> int:
    return sum(build.natural[key] for key in package.minimums) // len(package.minimums)


def _wins(build: WoeBuild, margin: int) -> bool:
    return margin > 0 or (margin == 0 and build.setting("ties_succeed"))


def chance(build: WoeBuild, package: Package, rule: Admission) -> Fraction:
    lead, faces = rating(build, package) - rule.difficulty, range(1, SIDES + 1)
    wins = sum(_wins(build, lead + own - other) for own in faces for other in faces)
    return Fraction(wins, SIDES**2)


def forecast(build: WoeBuild, package: Package) -> tuple[int, int]:
    """The least and the usual that a package still costs, with the levels that it requires."""
    after = enrolled(build, package, usual_answers(build, package))
    goals = [goal for goal in Needs(after).unmet if goal.source == package.name]
    price = build.points_left - after.points_left
    return price + sum(g.least for g in goals), price + round(sum(g.expected for g in goals))


def apply(build: WoeBuild, package: Package, rule: Admission, dice: Dice) -> WoeBuild:
    so_far = build.draft.applications.get(package.key, Application())
    tried = so_far.but(tries=so_far.tries + 1, fees=so_far.fees + rule.fee, given_up=False)
    can_finish(checked(build, build.put("applications", package.key, tried)))
    own, other, average = dice.roll(SIDES), dice.roll(SIDES), rating(build, package)
    admitted = _wins(build, average + own - rule.difficulty - other)
    after = build.settling(f"The roll-off for {package.name} has been made")
    return after.put("applications", package.key, tried.but(admitted=admitted)).noted(
        f"{'Let into' if admitted else 'Turned away from'} {package.name}",
        f"Try {tried.tries} of {rule.tries}, for {rule.fee}: {average} + {own} = {average + own} "
        f"against {rule.difficulty} + {other} = {rule.difficulty + other}",
    )


def require_open(build: WoeBuild, package: Package) -> None:
    packages.require_qualified(build, package)
    if obstacles := packages.obstacles(build, package):
        raise Refusal(" ".join(problem.text for problem in obstacles))


def is_open(build: WoeBuild, package: Package) -> bool:
    try:
        require_open(build, package)
    except Refusal:
        return False
    return True


def applying(build: WoeBuild, key: str) -> Operation[WoeBuild]:
    package = packages.find(build, key)
    packages.require_qualified(build, package)
    rule, so_far = package.admission, build.draft.applications.get(key, Application())
    if not rule or packages.is_admitted(build, package):
        raise Refusal(f"You need no roll-off to take {package.name}.")
    if so_far.tries >= rule.tries:
        raise Refusal(f"All {rule.tries} tries have failed. The fees go to Personal Training.")
    require_open(build, package)

    def effect(context: Context) -> WoeBuild:
        return apply(build, package, rule, context.dice)

    odds, tries = chance(build, package, rule), rule.tries - so_far.tries
    overall = (
        f", and {percent(float(1 - (1 - odds) ** tries))} in the {tries} left" if tries > 1 else ""
    )
    least, usual = forecast(build, package)
    fixes = " The first try fixes your stats, and the attributes that set skill points and prices."
    short = (
        f" You have {build.points_left} skill points, and graduating takes at least {least} and "
        f"usually about {usual}. The attribute Skill Points adds more, until the first try."
    )
    return Operation(
        "apply",
        f"Try {so_far.tries + 1} of {rule.tries}",
        effect,
        intro=f"Your average of {rating(build, package)} and a d20, against {rule.difficulty} and "
        f"a d20: {percent(float(odds))} a try{overall}. If you get in, every fee goes towards the "
        f"training. If all {rule.tries} fail, the fees go to Personal Training in those stats.",
        warning="A roll is final."
        + fixes * (not build.draft.settled)
        + short * (build.points_left < usual + usual // 10),
        button=f"Pay {rule.fee} and roll",
        quote=str(so_far.tries),
        step="package",
    )


def giving_up(build: WoeBuild, key: str) -> Operation[WoeBuild]:
    package = packages.find(build, key)
    if build.awaited is not package:
        raise Refusal(f"You are not waiting to begin {package.name}.")
    application = build.applications[key]
    after = build.put("applications", key, application.but(given_up=True))
    return Operation(
        "give_up",
        f"Give up {package.name}",
        lambda _: after.noted(f"Gave up {package.name}", f"Fees of {application.fees} are lost"),
        intro="Your skill points and your background are then free for other things. You can "
        "come back to it for as long as you still qualify.",
        warning=f"The {application.fees} points of fees are not refunded. They count only towards "
        "the training, or towards Personal Training once every try has failed.",
        button="Give it up",
        step="package",
    )
