"""A package's skills and requirements, looked up in its rulebook."""

from collections.abc import Iterable

from rules.catalogue.packages import Alternative, Choice, Package, Pick
from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.names import either


def ref_of(rulebook: Rulebook, pick: Pick) -> SkillRef:
    return SkillRef(rulebook.skills[pick.skill], pick.subject)


def pick_of(ref: SkillRef) -> Pick:
    return Pick(skill=ref.skill.key, subject=ref.subject)


def names(rulebook: Rulebook, picks: Iterable[Pick]) -> str:
    return either([ref_of(rulebook, pick).name for pick in picks] or ["nothing"], "and")


def usual_level(rulebook: Rulebook) -> int:
    """The level at which a package gives a skill, unless it names another."""
    return rulebook.number("package_level") if "package_level" in rulebook.settings else 1


def given_level(rulebook: Rulebook, package: Package, pick: Pick) -> int:
    is_bought, cap = rulebook.catalogue.package_levels_are_bought, rulebook.skills[pick.skill].cap
    level = (not is_bought and package.must_reach.get(pick.skill)) or usual_level(rulebook)
    return min(level, cap or level)


def teaching(rulebook: Rulebook, package: Package) -> str:
    """Its skills with the levels that it gives: Hunting 30% and Ride 5%."""
    unit, taught = rulebook.words.level_unit, []
    for pick in package.skills:
        ref, level = ref_of(rulebook, pick), given_level(rulebook, package, pick)
        taught.append(ref.name if ref.skill.cap == 0 else f"{ref.name} {level}{unit}")
    return either(taught or ["nothing"], "and")


def alternatives(rulebook: Rulebook, choice: Choice) -> dict[str, Alternative]:
    """A choice's alternatives, by the key of each one's first skill. Blank names are filled in."""
    tagged = (
        Alternative(skills=(Pick(skill=skill.key),))
        for skill in rulebook.skills.values()
        if choice.admits(skill)
    )
    return {
        each.skills[0].skill: each.model_copy(
            update={"name": each.name or names(rulebook, each.skills)}
        )
        for each in (*choice.among, *tagged)
    }


def requirements(rulebook: Rulebook, package: Package) -> list[str]:
    stats = [f"{rulebook.stat_names[key]} {least}" for key, least in package.minimums.items()]
    age = [f"age {package.min_age}"] if package.min_age else []
    backgrounds = [rulebook.traits[key].name for key in package.backgrounds]
    return [*stats, *age, *([either(backgrounds)] if backgrounds else [])]


def skill_keys(rulebook: Rulebook, package: Package) -> list[str]:
    """Every skill that the package can give."""
    offered = (each for c in package.choices for each in alternatives(rulebook, c).values())
    picks = [*package.skills, *(pick for each in offered for pick in each.skills)]
    picks += package.extras.skills if package.extras else ()
    return list(dict.fromkeys(pick.skill for pick in picks))
