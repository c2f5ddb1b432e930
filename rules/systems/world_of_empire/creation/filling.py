"""Choose for me: first a package that has been paid towards, and then the skills."""

from contextlib import suppress

from rules.catalogue.packages import Package
from rules.errors import Refusal
from rules.expressions.creation_dice import LowestDice
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.operations.operation import Context, Operation
from rules.systems.world_of_empire.creation import admission, autopilot, packages
from rules.systems.world_of_empire.creation.build import WoeBuild
from rules.systems.world_of_empire.creation.package_choices import package_inputs
from rules.systems.world_of_empire.creation.skill_operations import achieving, warning


def _pursued(build: WoeBuild, package: Package, answers: Answers, dice: Dice) -> WoeBuild:
    # Answers that the package would refuse are refused before any die is thrown.
    packages.enrol(build, package, answers, LowestDice())
    # A try that cannot be paid for must not undo the dice of those before it.
    with suppress(Refusal):
        while package.admission and build.awaited and not packages.is_admitted(build, package):
            build = admission.apply(build, package, package.admission, dice)
    if not packages.is_admitted(build, package):
        return build
    return packages.enrol(build, package, answers, dice)


def filling(build: WoeBuild, _: str) -> Operation[WoeBuild]:
    inputs = [Input("rest", "Then spend what is left on higher levels", "switch", True)]
    first = ""
    if package := build.awaited:
        admission.require_open(build, package)
        inputs = [*package_inputs(build, package), *inputs]
        first = (
            f"begins {package.name}, "
            if packages.is_admitted(build, package)
            else f"pays for your remaining tries at {package.name}, begins it if you get in, "
        )

    def effect(context: Context) -> WoeBuild:
        after = _pursued(build, package, context.answers, context.dice) if package else build
        if after.awaited:
            return achieving(build, after)
        after = autopilot.use_fees(autopilot.meet_goals(after, context.dice), context.dice)
        after = autopilot.meet_minimum(after, context.dice)
        return achieving(
            build,
            autopilot.spend_the_rest(after, context.dice) if context.answers["rest"] else after,
        )

    return Operation(
        "fill",
        "Choose for me",
        effect,
        inputs,
        intro=f"Tenday {first}meets any required levels, then adds skills that suit the "
        f"character until there are {build.fewest_skills}."
        + " Learn the ones you care about first."
        * (not first),
        warning=warning(build) or "A roll is final.",
        button="Pay and roll",
        quote=package.key if package else "",
        step="skills",
    )
