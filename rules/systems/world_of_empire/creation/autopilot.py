"""Skill choices made for the player. Nothing here refuses: it goes as far as the points do."""

from collections.abc import Iterator

from rules.catalogue.rulebook import SkillRef
from rules.expressions.creation_dice import one_of
from rules.expressions.dice import Dice
from rules.systems.world_of_empire.creation import skills
from rules.systems.world_of_empire.creation.build import WoeBuild
from rules.systems.world_of_empire.creation.goals import Needs
from rules.systems.world_of_empire.creation.skill_prices import DICE, level_offers, obstacle

EVERYDAY = (
    "attentiveness", "climbing", "swimming", "stealth", "persuasion", "cook", "ropes", "scrounging",
    "horsemanship", "weapon_knife", "unarmed_fist", "packing", "recognize_value", "storytelling",
    "tracking", "grooming", "darts", "boating", "singing", "tinker", "lying", "woodcarving",
)  # fmt: skip
USUAL_LEVELS = (2, 3, 4, max(DICE))
"""Every skill is brought to one of these before any goes on to the next."""


def meet_goals(build: WoeBuild, dice: Dice) -> WoeBuild:
    """What has a fixed price is bought first, so that bad dice cannot put it out of reach."""
    for goal in sorted(Needs(build).unmet, key=lambda goal: not goal.among):
        for ref in {ref.id: ref for ref, _ in goal.steps}.values():
            if not obstacle(build, ref):
                build = skills.roll_up(build, ref, goal.needs, dice)
    return build


def use_fees(build: WoeBuild, dice: Dice) -> WoeBuild:
    """Put the fees of an application that failed into the skills that they can still buy."""
    keys = [key for key in build.book.skills if skills.consolation(build, key)]
    for level in DICE:
        for ref in (SkillRef(build.book.skills[key]) for key in keys):
            if not obstacle(build, ref):
                fees = skills.consolation(build, ref.skill.key)
                build = skills.roll_up(build, ref, level, dice, fees)
    return build


def _favourites(build: WoeBuild) -> list[str]:
    return [key for package, _ in build.enrolments for key in package.goes_with]


def _candidates(build: WoeBuild) -> Iterator[list[SkillRef]]:
    """New skills, in groups from the most fitting to the least."""
    known = build.book.skills
    for keys in (_favourites(build), EVERYDAY):
        yield [SkillRef(known[key]) for key in keys]
    plain = [skill for skill in known.values() if not skill.requires and "exotic" not in skill.tags]
    yield [
        SkillRef(skill, subject)
        for skill in plain
        for subject in (skill.subject.suggestions if skill.subject else ("",))
    ]


def _share(build: WoeBuild, needs: Needs) -> int:
    return max(1, build.points_left // needs.skills_short())


def _affordable_new_skills(
    build: WoeBuild, needs: Needs, group: list[SkillRef]
) -> Iterator[SkillRef]:
    """New skills that would count towards the minimum, and cost at most a share of the points."""
    share = _share(build, needs)
    return (
        ref
        for ref in group
        if ref.id not in build.counted
        and not build.figures.level(ref)
        and (offers := level_offers(build, ref))
        and offers[0].price.total <= share
        and not skills.hindrance(build, ref, needs)
    )


def meet_minimum(build: WoeBuild, dice: Dice) -> WoeBuild:
    while (needs := Needs(build)).skills_short():
        groups = (list(_affordable_new_skills(build, needs, group)) for group in _candidates(build))
        if not (fitting := next(filter(None, groups), None)):
            break
        build = skills.roll_up(build, one_of(fitting, dice), 1, dice, _share(build, needs))
    return build


def can_go_on(build: WoeBuild) -> bool:
    """Whether the points left can buy any step towards a required level, or the minimum."""
    needs = Needs(build)
    if any(not skills.hindrance(build, ref, needs) for g in needs.unmet for ref, _ in g.steps):
        return True
    groups = _candidates(build) if needs.skills_short() else ()
    return any(any(_affordable_new_skills(build, needs, group)) for group in groups)


def spend_the_rest(build: WoeBuild, dice: Dice) -> WoeBuild:
    favourites = set(_favourites(build))
    refs = [build.book.skill_ref(id_, build.state.skills) for id_ in sorted(build.counted)]
    # The package's weapons come first, and its City Knowledge ranks with unpackaged skills.
    refs.sort(
        key=lambda ref: (
            "weapon" not in ref.skill.tags or ref.id not in build.packaged,
            ref.id not in build.packaged or ref.skill.key == "city_knowledge",
            ref.skill.key not in favourites,
        )
    )
    core = refs[: len(refs) // 3]
    for level in USUAL_LEVELS:
        for ref in refs:
            if not obstacle(build, ref):
                build = skills.roll_up(build, ref, level + 2 * (ref in core), dice)
    return skills.bank(build)
