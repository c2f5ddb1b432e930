"""Skill choices made for the player. Nothing here refuses: it goes as far as the points do."""

from collections.abc import Iterator

from rules.creation_dice import one_of
from rules.dice import Dice
from rules.rulebook import SkillRef
from rules.systems.world_of_empire.creation import skills
from rules.systems.world_of_empire.creation.build import Build
from rules.systems.world_of_empire.creation.goals import Needs
from rules.systems.world_of_empire.creation.skill_prices import DICE, ladder, obstacle

EVERYDAY = (
    "attentiveness", "climbing", "swimming", "stealth", "persuasion", "cook", "ropes", "scrounging",
    "horsemanship", "weapon_knife", "unarmed_fist", "packing", "recognize_value", "storytelling",
    "tracking", "grooming", "darts", "boating", "singing", "tinker", "lying", "woodcarving",
)  # fmt: skip
USUAL_LEVELS = (2, 3, 4, max(DICE))
"""Every skill is brought to one of these before any goes on to the next."""


def meet_goals(build: Build, dice: Dice) -> Build:
    """What has a fixed price is bought first, so that bad dice cannot put it out of reach."""
    for goal in sorted(Needs(build).unmet, key=lambda goal: not goal.among):
        for ref in {ref.id: ref for ref, _ in goal.steps}.values():
            if not obstacle(build, ref):
                build = skills.roll_up(build, ref, goal.needs, dice)
    return build


def _favourites(build: Build) -> list[str]:
    return [key for package, _ in build.enrolments for key in package.goes_with]


def _candidates(build: Build) -> Iterator[list[SkillRef]]:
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


def _newcomer(build: Build, share: int, dice: Dice) -> SkillRef | None:
    """A skill that starts to count for no more than its share of the points."""
    needs = Needs(build)
    for group in _candidates(build):
        fitting = [
            ref
            for ref in group
            if ref.id not in build.counted
            and not build.figures.level(ref)
            and (rungs := ladder(build, ref))
            and rungs[0].price.total <= share
            and not skills.hindrance(build, ref, needs)
        ]
        if fitting:
            return one_of(fitting, dice)
    return None


def meet_minimum(build: Build, dice: Dice) -> Build:
    while short := Needs(build).skills_short():
        share = max(1, build.points_left // short)
        if not (ref := _newcomer(build, share, dice)):
            break
        build = skills.roll_up(build, ref, 1, dice, share)
    return build


def spend_the_rest(build: Build, dice: Dice) -> Build:
    favourites = set(_favourites(build))
    refs = [build.book.skill_ref(id_, build.state) for id_ in sorted(build.counted)]
    # Nobody needs much of five cities before they can use their own weapon.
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
