"""Taking a package, dropping it, and adding its optional skills."""

from contextlib import suppress

from rules.catalogue.package_contents import names, ref_of
from rules.catalogue.packages import Package
from rules.character import retirement
from rules.creation.builder import Problem
from rules.errors import Refusal
from rules.expressions.creation_dice import LowestDice, throw
from rules.expressions.dice import Dice
from rules.names import either, plain
from rules.operations.inputs import Answers, Input, Option
from rules.operations.operation import Context, Operation
from rules.systems.world_of_empire.creation import skills
from rules.systems.world_of_empire.creation.build import WoeBuild
from rules.systems.world_of_empire.creation.draft import Application, Enrolment
from rules.systems.world_of_empire.creation.gifts import following
from rules.systems.world_of_empire.creation.goals import Needs
from rules.systems.world_of_empire.creation.legality import can_finish, checked, lacks, worsened
from rules.systems.world_of_empire.creation.package_choices import (
    chosen_kit,
    enrolled,
    open_to,
    package_inputs,
    unspent_fees,
    usual_answers,
)


def find(build: WoeBuild, key: str) -> Package:
    if key not in build.book.packages:
        raise Refusal("There is no such package.")
    return build.book.packages[key]


def is_admitted(build: WoeBuild, package: Package) -> bool:
    application = build.draft.applications.get(package.key, Application())
    return not package.admission or application.admitted or build.waives("admission")


def _with_bases_paid(build: WoeBuild, package: Package) -> WoeBuild:
    for pick in build.draft.packages[package.key].paid_apart:
        build = skills.roll_up(build, ref_of(build.book, pick), 0, LowestDice())
    return build


def _obstacles_with(build: WoeBuild, package: Package, answers: Answers) -> list[Problem]:
    after = _with_bases_paid(enrolled(build, package, answers), package)
    found = [problem for problem in worsened(build, after) if problem.rule != "requirements"]
    if not (needs := Needs(after)).shortfall:
        return found
    text = (
        f"With the skills that you would still need, {package.name} takes at least "
        f"{build.points_left + needs.shortfall} skill points, and you have {build.points_left}."
    )
    rule = "" if after.points_left < 0 else "levels" if needs.least else "minimum"
    # The skills step's problems are caused by the same shortage of points, so omit them.
    others = (problem for problem in found if problem.step != "skills")
    return [*others, Problem("illegal", "package", text, rule)]


def obstacles(build: WoeBuild, package: Package) -> list[Problem]:
    """What would refuse a package whatever is chosen in it, apart from its requirements."""
    try:
        usual = usual_answers(build, package)
        found = _obstacles_with(build, package, usual)
    except Refusal as refusal:
        return [Problem("illegal", "package", refusal.message)]
    for choice in package.choices if found else ():
        for key in open_to(build, choice) if choice.count == 1 else ():
            with suppress(Refusal):
                if not _obstacles_with(build, package, usual | {choice.key: key}):
                    return []
    return found


def require_qualified(build: WoeBuild, package: Package) -> None:
    if package.key in build.draft.packages:
        raise Refusal(f"You have {package.name} already.")
    retirement.require_on_offer(package)
    if (lacking := lacks(build, package)) and not build.waives("requirements"):
        raise Refusal(f"{package.name} needs {either(lacking, 'and')}.")


def _require_used(
    build: WoeBuild, package: Package, enrolment: Enrolment, answers: Answers
) -> None:
    """Refuse a subject that was typed for a skill that was not chosen."""
    taken = {f"for_{pick.skill}" for pick in enrolment.skills}
    for question in package_inputs(build, package):
        if (
            question.kind == "line"
            and question.key not in taken
            and answers[question.key] not in ("", question.default)
        ):
            name = build.book.skills[question.key.removeprefix("for_")].name
            raise Refusal(
                f"This is for {name}. Choose that above, or clear this.", field=question.key
            )


def enrol(build: WoeBuild, package: Package, answers: Answers, dice: Dice) -> WoeBuild:
    after = enrolled(build, package, answers)
    enrolment = after.draft.packages[package.key]
    _require_used(build, package, enrolment, answers)
    fees = package.price - enrolment.paid
    detail = f"The {fees} points of fees went towards it" if fees else ""
    after = after.noted(f"Took {package.name}, for {package.price}", detail)
    after = _with_bases_paid(after, package)
    can_finish(checked(build, after))
    if formula := chosen_kit(package, answers).gold:
        gold = throw(formula, dice, after.natural)
        money = after.state.money + gold.total * after.setting("package_gold") * 100
        after = after.settling(f"{package.name} has paid out").but(after.state.but(money=money))
        return after.noted(f"Paid off from {package.name}", f"Gold {gold}")
    return after


def enrolling(build: WoeBuild, key: str) -> Operation[WoeBuild]:
    package = find(build, key)
    require_qualified(build, package)
    if not is_admitted(build, package):
        raise Refusal(f"{package.name} begins with a roll-off to be let in.")
    intro = f"Level 1, with no dice, in {names(build.book, package.skills)}."
    button = f"Take it for {package.price}"
    if any(choice.paid_apart for choice in package.choices):
        due = package.price - unspent_fees(build, package)
        button = f"Take it for {due} and the base cost"
        intro += (
            f" That costs {package.price}, and after the fees {due}. What you choose here is paid"
            " for like any other skill, beginning now with its base cost."
        )
    elif package.choices:
        intro += " The same goes for what you choose here."
    return Operation(
        "enrol",
        package.name,
        lambda context: enrol(build, package, context.answers, context.dice),
        list(package_inputs(build, package)),
        intro=intro,
        warning="It cannot be dropped afterwards." if build.draft.settled else "",
        button=button,
        step="package",
    )


def _own(build: WoeBuild, key: str) -> tuple[Package, Enrolment]:
    package = find(build, key)
    if key not in build.draft.packages:
        raise Refusal(f"The character does not have {package.name}.")
    return package, build.draft.packages[key]


def leaving(build: WoeBuild, key: str) -> Operation[WoeBuild]:
    package, enrolment = _own(build, key)
    if build.draft.settled:
        raise Refusal(f"{build.draft.settled}, so the package stays.")

    def effect(_: Context) -> WoeBuild:
        after = build
        for pick in enrolment.paid_apart:
            id_ = ref_of(build.book, pick).id
            after = after.but(after.state.put("skills", id_, None)).put("paid", id_, None)
        state = after.state
        for id_ in map(plain, enrolment.items):
            if item := state.items.get(id_):
                fewer = item.but(quantity=item.quantity - 1) if item.quantity > 1 else None
                state = state.put("items", id_, fewer)
        after = following(build, after.but(state).put("packages", key, None))
        return checked(build, after).noted(f"Dropped {package.name}")

    return Operation("leave", f"Drop {package.name}", effect, button="Drop it", step="package")


def adding_extras(build: WoeBuild, key: str) -> Operation[WoeBuild]:
    package, enrolment = _own(build, key)
    if not (extras := package.extras):
        raise Refusal(f"{package.name} has no optional skills.")
    offered = {ref_of(build.book, pick).id: pick for pick in extras.skills}
    singly = build.setting("extras_priced_singly")

    def effect(context: Context) -> WoeBuild:
        picks = tuple(pick for id_, pick in offered.items() if id_ in context.answers["extras"])
        paid = extras.price * (len(picks) if singly else bool(picks))
        after = build.put("packages", key, enrolment.but(extras=picks, extras_paid=paid))
        after = checked(build, following(build, after))
        if paid > enrolment.extras_paid:
            can_finish(after)
        return after.noted(f"Optional skills, for {paid}", names(build.book, picks))

    refs = [ref_of(build.book, pick) for pick in extras.skills]
    usual = enrolment.extras or (() if singly else extras.skills)
    ticked = [id_ for id_, pick in offered.items() if pick in usual]
    price = f"{extras.price} points {'each' if singly else 'for as many as you like'}"
    return Operation(
        "extras",
        "Optional skills",
        effect,
        [
            Input(
                "extras",
                "At level 1",
                "several",
                ticked,
                options=[Option(r.id, r.name) for r in refs],
            )
        ],
        intro=f"{price}. They count towards the minimum number of skills.",
        quote=price,
        step="package",
    )
