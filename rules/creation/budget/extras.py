"""Packages and traits, which are paid for from the same points as skills."""

from dataclasses import replace

from rules.catalogue.package_contents import given_level, ref_of, teaching
from rules.catalogue.packages import Package
from rules.catalogue.rulebook import SkillRef
from rules.catalogue.schema import Trait
from rules.character import retirement
from rules.character.learning import trait_price
from rules.character.state import Payment, State
from rules.creation.budget import skills
from rules.creation.budget.build import BudgetBuild, BudgetEnrolment, without
from rules.errors import Refusal
from rules.names import either
from rules.operations.inputs import Answers, Input, Option
from rules.operations.operation import Context, Operation


def unmet(build: BudgetBuild, package: Package) -> str:
    """A sentence that names the package's unmet stat minimums, or "" if there are none."""
    totals, named = build.figures.totals, build.book.stat_names
    short = [f"{named[key]} {low}" for key, low in package.minimums.items() if totals[key] < low]
    if not short or build.waives("minimums"):
        return ""
    return f"{package.name} needs {either(short, 'and')}."


def _at(build: BudgetBuild, state: State, ref: SkillRef, level: int) -> State:
    if level:
        return build.game.learning.written(state, ref, level, 0)
    return state.put("skills", ref.id, None)


def enrol(build: BudgetBuild, package: Package, subjects: Answers) -> BudgetBuild:
    """Levels that were bought, and that the package gives too, are refunded."""
    state, levels, bought = build.state, dict[str, int](), dict(build.draft.levels)
    for number, pick in enumerate(package.skills):
        ref, key = ref_of(build.book, pick), f"subject_{number}"
        if key in subjects:
            ref = skills.with_subject(build, ref.skill, subjects[key], key)
        level = levels[ref.id] = given_level(build.book, package, pick)
        if paid := bought.pop(ref.id, ())[max(0, level - skills.given(build, ref)) :]:
            bought[ref.id] = paid
        state = _at(build, state, ref, max(level, skills.level_of(build, ref)))
    packages = build.draft.packages | {
        package.key: BudgetEnrolment(paid=package.price, levels=levels)
    }
    return build.then(state, f"Took the {package.name} package", packages=packages, levels=bought)


def enrolling(build: BudgetBuild, key: str) -> Operation[BudgetBuild]:
    package = build.book.packages.get(key)
    if package is None or key in build.draft.packages:
        raise Refusal("That package cannot be taken.")
    retirement.require_on_offer(package)
    if why_not := unmet(build, package):
        raise Refusal(why_not)
    build.require_points(package.price)
    refs = (ref_of(build.book, pick) for pick in package.skills)
    inputs = [
        replace(skills.subject_input(f"subject_{number}", ref.skill), help=f"For {ref.name}.")
        for number, ref in enumerate(refs)
        if ref.skill.subject and not ref.subject
    ]
    return Operation(
        "enrol",
        package.name,
        lambda context: enrol(build, package, context.answers),
        inputs,
        intro=f"{package.summary} It teaches {teaching(build.book, package)}.".strip(),
        button=f"Take it for {package.price}",
        quote=str(package.price),
        step="extras",
    )


def leaving(build: BudgetBuild, key: str) -> Operation[BudgetBuild]:
    if not (enrolment := build.draft.packages.get(key)):
        raise Refusal("That package has not been taken.")
    name = build.book.packages[key].name

    def effect(_: Context) -> BudgetBuild:
        """Levels bought on top of the package are refunded too, as their prices assumed it."""
        state, others = build.state, without(build.draft.packages, key)
        for id_ in enrolment.levels:
            left = max((other.levels.get(id_, 0) for other in others.values()), default=0)
            state = _at(build, state, build.book.skill_ref(id_, build.state.skills), left)
        kept = {
            id_: paid for id_, paid in build.draft.levels.items() if id_ not in enrolment.levels
        }
        return build.then(state, f"Gave back the {name} package", packages=others, levels=kept)

    intro = "You get its price back, and whatever else you spent on its skills."
    return Operation(
        "leave", f"Give back {name}", effect, intro=intro, button="Give it back", step="extras"
    )


def price_in_words(trait: Trait, level: int) -> str:
    price = trait_price(trait, level)
    return f"gives {-price}" if price < 0 else f"costs {price or 'nothing'}"


def trait_prices(build: BudgetBuild, state: State) -> dict[str, int]:
    """The price of each trait after a sheet operation. Those already held keep theirs."""
    paid = {id_: price for id_, price in build.draft.traits.items() if id_ in state.traits}
    gained = {
        id_: trait_price(build.book.traits[held.key], held.level)
        for id_, held in state.traits.items()
        if id_ not in build.state.traits
    }
    build.require_points(sum((paid | gained).values()) - sum(build.draft.traits.values()))
    return paid | gained


def payments(build: BudgetBuild) -> dict[str, Payment]:
    return {
        held.source: Payment(
            name=build.book.trait_name(held),
            kind=build.book.traits[held.key].kind,
            points=abs(build.draft.traits.get(id_, 0)),
        )
        for id_, held in build.state.traits.items()
    }


def taking(build: BudgetBuild, key: str) -> Operation[BudgetBuild]:
    if not (trait := build.book.traits.get(key)):
        raise Refusal(f"The rules have no such {build.book.words.trait}.")
    retirement.require_on_offer(trait)
    levels = [
        Option(str(level), f"Level {level}", price_in_words(trait, level))
        for level in range(1, trait.max_level + 1)
    ]
    inputs = [Input("level", "Level", "choice", "1", options=levels)] if len(levels) > 1 else []
    if trait.subject:
        inputs.append(Input("subject", trait.subject.label, required=trait.subject.required))

    def effect(context: Context) -> BudgetBuild:
        level, state = int(context.answers.get("level", 1)), build.state
        held = build.book.find_trait(trait.name, level, context.answers.get("subject", ""))
        if held.id in state.traits or (state.trait_level(key) and not trait.repeatable):
            raise Refusal(f"{trait.name} is on the sheet already.")
        build.require_points(price := trait_price(trait, level))
        summary = f"Took {build.book.trait_name(held)}"
        traits = build.draft.traits | {held.id: price}
        return build.then(state.put("traits", held.id, held), summary, traits=traits)

    intro = trait.summary if levels[1:] else f"{trait.summary} It {levels[0].note}.".strip()
    return Operation(
        "take",
        trait.name,
        effect,
        inputs,
        intro=intro,
        button="Take it",
        quote=str(trait.costs),
        step="extras",
    )


def dropping(build: BudgetBuild, id_: str) -> Operation[BudgetBuild]:
    if not (held := build.state.traits.get(id_)):
        raise Refusal("That is not on the sheet.")
    name, state = build.book.trait_name(held), build.state.put("traits", id_, None)
    dropped = build.then(state, f"Dropped {name}", traits=without(build.draft.traits, id_))
    return Operation("drop", f"Drop {name}", lambda _: dropped, button="Drop it", step="extras")
