"""Choose for me: first a package that has been paid towards, and then the skills."""

from contextlib import suppress

from rules.catalogue.packages import Package
from rules.creation.protocol import Prompt
from rules.errors import Refusal
from rules.expressions.creation_dice import LowestDice
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.systems.world_of_empire.creation import admission, autopilot, packages
from rules.systems.world_of_empire.creation.build import Build
from rules.systems.world_of_empire.creation.package_choices import package_inputs
from rules.systems.world_of_empire.creation.skill_prompts import achieving, warning


def _pursued(build: Build, package: Package, answers: Answers, dice: Dice) -> Build:
    # Answers that the package would refuse are refused before any die is thrown.
    packages.enrol(build, package, answers, LowestDice())
    # A try that cannot be paid for must not undo the dice of those before it.
    with suppress(Refusal):
        while package.admission and build.awaited and not packages.is_admitted(build, package):
            build = admission.apply(build, package, package.admission, dice)
    if not packages.is_admitted(build, package):
        return build
    return packages.enrol(build, package, answers, dice)


def filling(build: Build, _: str) -> Prompt[Build]:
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

    def act(answers: Answers, dice: Dice) -> Build:
        after = _pursued(build, package, answers, dice) if package else build
        if after.awaited:
            return achieving(build, after)
        after = autopilot.use_fees(autopilot.meet_goals(after, dice), dice)
        after = autopilot.meet_minimum(after, dice)
        return achieving(build, autopilot.spend_the_rest(after, dice) if answers["rest"] else after)

    return Prompt(
        "Choose for me",
        "Pay and roll",
        "skills",
        act,
        inputs,
        f"Tenday {first}meets any required levels, then adds skills that suit the character until "
        f"there are {build.fewest_skills}." + " Learn the ones you care about first." * (not first),
        warning(build) or "A roll is final.",
        quote=package.key if package else "",
    )
