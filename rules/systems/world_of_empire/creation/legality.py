"""What is illegal or still missing, and the check that every change has to pass."""

import re
from collections.abc import Iterator

from rules.creation import Option, Problem
from rules.errors import Refusal
from rules.names import either, plain
from rules.packages import Package
from rules.rulebook import SkillRef
from rules.systems.world_of_empire.creation import skill_prices
from rules.systems.world_of_empire.creation.attribute_points import account, taken
from rules.systems.world_of_empire.creation.build import Build
from rules.systems.world_of_empire.creation.gifts import displacing
from rules.systems.world_of_empire.creation.goals import GROOMING_PER_VANITY, Needs
from rules.systems.world_of_empire.figures import targets_of

RULES = {
    "race": "A race other than human takes Non-Human, or a lucky birth",
    "attribute_points": "Attributes cost no more than the points there are",
    "allowance": "The limit on negative attributes",
    "opposites": "Which attributes can be taken together",
    "requirements": "A package's stats, age and background",
    "admission": "The roll-off to enter Honan training",
    "levels": "Required levels and Honan graduation",
    "minimum": "The minimum number of skills",
    "exotic": "The limit on exotic skills",
    "prerequisites": "A skill's prerequisites",
}
"""What a DM can waive."""
NON_HUMAN_FROM = 98
NON_HUMANS = frozenset({"aven", "frodd", "jeopard", "nixie", "pixie", "sottle", "ulvane"})
SETS_PRICES = frozenset(
    {"fast_learner_at_skill", "greedy", "lazy", "linguist", "poor_memory", "slow_learner"}
)


def lacks(build: Build, package: Package) -> list[str]:
    """The requirements of a package that the character does not meet."""
    names = build.book.stat_names
    lacking = [
        f"{names[key]} {least} (you have {build.natural[key]})"
        for key, least in package.minimums.items()
        if build.natural[key] < least
    ]
    if build.age < package.min_age:
        lacking.append(f"age {package.min_age} (you are {build.age})")
    if lacks_background(build, package):
        backgrounds = either(build.book.traits[key].name for key in package.backgrounds)
        spoken_for = any(map(build.has, package.backgrounds))
        lacking.append(f"an {backgrounds}{' of its own' * spoken_for}")
    return lacking


def lacks_background(build: Build, package: Package) -> bool:
    """Each background opens one package."""
    if not package.backgrounds:
        return False
    others = (other for other, _ in build.enrolments if other.backgrounds and other is not package)
    wanted = [package, *others]
    held = {key for each in wanted for key in each.backgrounds if build.has(key)}
    return held.isdisjoint(package.backgrounds) or len(held) < len(wanted)


def tutoring_left(build: Build) -> int:
    used = sum(build.book.skills[pick.skill].difficulty for pick in build.draft.tutored)
    return build.untrained.totals["tutored_difficulty"] - used


def _overdrafts(build: Build) -> Iterator[Problem]:
    points = account(build)
    negatives = points.gained - points.allowance
    exotic = len(skill_prices.exotic_skills(build)) - skill_prices.exotic_slots(build)
    short = "Attribute points fall {} short. Drop something, or take a negative attribute."
    limits = (
        ("attributes", "attribute_points", -points.left, short),
        ("attributes", "allowance", negatives, "Negative attributes go {} over their limit."),
        ("skills", "", -build.points_left, "Skill points fall {} short."),
        ("skills", "", -tutoring_left(build), "The tutor's skills are {} Difficulty too many."),
        ("skills", "exotic", exotic, "Exotic skills outnumber the room for them by {}."),
    )
    for step, rule, over, text in limits:
        if over > 0:
            yield Problem("illegal", step, text.format(over), rule, about=text, size=over)


def _faults(build: Build) -> Iterator[tuple[str, str, str]]:
    """Each with its step and its rule."""
    state = build.state
    of_traits = build.system.faults(state.but(skills={}))
    yield from (("attributes", "opposites", fault) for fault in of_traits)
    for fault in build.system.faults(state):
        if fault not in of_traits:
            yield "skills", "prerequisites", fault
    for key, number in build.natural.items():
        if number < 1:
            yield "attributes", "", f"{build.book.stat_names[key]} cannot go below 1."
    forms = {(held.key, held.variant) for held in state.traits.values()}
    brands = (taken(build, held) for held in state.traits.values() if held.key == "branded")
    if ("outlawed", "branded") in forms and any(brand.origin == "bought" for brand in brands):
        yield "attributes", "opposites", "Outlawed includes Branded, unless taken without a brand."
    for held in displacing(build):
        name = build.book.traits[held.key].name
        text = f"The package includes its own {name}, for no points, so it cannot also be bought."
        yield "attributes", "opposites", text
    grooming = SkillRef(build.book.skills["grooming"])
    needed = GROOMING_PER_VANITY * build.has("vain")
    if needed >= max(skill_prices.DICE) and skill_prices.fails_on(build) > 1:
        why = skill_prices.summit(build, grooming)
        yield "attributes", "levels", f"Vain needs Grooming {needed}. {why}"
    for id_ in sorted({*build.draft.paid, *build.gifts} & state.skills.keys()):
        ref = build.book.skill_ref(id_, state)
        if ban := build.figures.effects.ban(targets_of(ref)):
            yield "skills", "prerequisites", f"{ref.name} is no use. {ban}"


def _illegal(build: Build) -> Iterator[Problem]:
    yield from _overdrafts(build)
    for step, rule, text in _faults(build):
        yield Problem("illegal", step, text, rule, about=text)
    for key, package in build.book.packages.items():
        applied = key in build.draft.packages or key in build.draft.applications
        if applied and (lacking := _lacks_now(build, package)):
            text = f"{package.name} needs {either(lacking, 'and')}."
            yield Problem("illegal", "package", text, "requirements", key, len(lacking))


def _lacks_now(build: Build, package: Package) -> list[str]:
    """Having only applied, a character keeps the background but may use it for another package."""
    applicant = package.key not in build.draft.packages
    return lacks(build.but(packages={}) if applicant else build, package)


def _origins(build: Build) -> Iterator[Problem]:
    details, remedy = build.state.details, Option("origins", "Fill in")
    wanted = {
        "a race": details.get("race"),
        "a native language": build.draft.native,
        "a Mortal Fear": details.get("mortal_fear")
        or build.has("fearless")
        or not build.setting("mortal_fear_needed"),
    }
    if missing := [name for name, given in wanted.items() if not given]:
        yield Problem("missing", "origins", f"Choose {either(missing, 'and')}.", remedy=remedy)
    words = {plain(word).removesuffix("s") for word in re.split(r"\W+", details.get("race", ""))}
    entitled = build.has("non_human") or build.draft.origin >= NON_HUMAN_FROM
    if words & NON_HUMANS and not entitled:
        text = f"{details['race']} is not a human race, so it takes the attribute Non-Human."
        yield Problem(
            "missing", "origins", text, "race", remedy=Option("take:non_human", "Take it")
        )


def _missing(build: Build) -> Iterator[Problem]:
    yield from _origins(build)
    unmet = Needs(build).unmet
    for source in dict.fromkeys(goal.source for goal in unmet):
        goals = [goal for goal in unmet if goal.source == source]
        wanted = [
            f"{goal.name} {goal.needs}" if goal.ref else f"{goal.needs} {goal.name.lower()}"
            for goal in goals
        ]
        text = f"{source} needs {either(wanted, 'and')}."
        yield Problem("missing", "skills", text, "levels", remedy=Option("qualify", "Roll for it"))
    if (short := build.fewest_skills - len(build.counted)) > 0:
        text = f"Learn {short} more skill{'s' * (short > 1)}, to make {build.fewest_skills}."
        yield Problem("missing", "skills", text, "minimum", remedy=Option("fill", "Choose for me"))


def _advice(build: Build) -> Iterator[Problem]:
    if (left := account(build).left) > 0:
        yield Problem("advice", "attributes", f"Unspent attribute points are lost: {left} left.")
    for key, application in build.draft.applications.items():
        if application.admitted and key not in build.draft.packages:
            text = f"You were let into {build.book.packages[key].name}, and have not begun it."
            yield Problem("advice", "package", text, remedy=Option(f"enrol:{key}", "Begin"))
    if (left := tutoring_left(build)) > 1:
        yield Problem(
            "advice", "skills", f"Your tutor can still teach {left} Difficulty of skills."
        )
    if (left := build.points_left) > 0 and not Needs(build).reserve:
        text = f"Unspent skill points are lost, unless banked: {left} left."
        yield Problem("advice", "skills", text, remedy=Option("bank", "Bank them"))


def problems(build: Build) -> list[Problem]:
    if not build.started:
        return [Problem("missing", "stats", "Roll your stats.")]
    found = (*_illegal(build), *_missing(build), *_advice(build))
    return [problem for problem in found if not build.waives(problem.rule)]


def _terms(build: Build) -> object:
    """Everything that the skill points, their prices and their dice depend on."""
    pricing = {held.id for held in build.state.traits.values() if held.key in SETS_PRICES}
    forgetting = build.has("poor_memory") and build.draft.forgetting
    traded = build.untrained.totals["starting_skill_points"]
    return build.natural, build.age, traded, pricing, forgetting


def objection(before: Build, after: Build) -> str:
    """Why a change cannot be made, if it cannot."""
    if before.fixed and _terms(before) != _terms(after):
        return before.fixed
    for id_, gift in before.gifts.items():
        kept = after.gifts.get(id_)
        if id_ in after.draft.paid and (kept is None or kept.level < gift.level):
            return f"Points have been spent on {gift.ref.name}, on top of the level that this gave."
    stood = {(problem.rule, problem.about): problem.size for problem in _illegal(before)}
    for problem in _illegal(after):
        worse = problem.size > stood.get((problem.rule, problem.about), 0)
        if worse and not after.waives(problem.rule):
            return problem.text
    return ""


def checked(before: Build, after: Build) -> Build:
    if reason := objection(before, after):
        raise Refusal(reason)
    return after


def can_finish(build: Build) -> Build:
    """Refuse a purchase that leaves too little for a legal character."""
    needs = Needs(build)
    if build.points_left < needs.reserve:
        raise Refusal(f"That leaves too little. {needs.reason}")
    return build
