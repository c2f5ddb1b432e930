"""What the next level of a skill costs in play, and what points buy."""

import re
from collections.abc import Collection, Iterator

from rules.catalogue.held import MAX_LEVEL, HeldSkill, key_of
from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.catalogue.schema import Requirement, Skill
from rules.character import retirement
from rules.character.grants import grants
from rules.character.state import State
from rules.errors import Refusal
from rules.names import either, plain
from rules.sheet.lines import Step
from rules.systems.world_of_empire.figures import Figures
from rules.values import Part, Value, value

SCHOLAR = "scholar"
SCHOLARLY = (SCHOLAR, "theological_studies")
"""Skills whose second and later subjects come cheaper."""
HONAN_STYLES = ("honan_fighting_style", "honan_archer")
CHEAP_SCHOLAR_LEVELS = 3
SPECIALTY_LEVEL = 4


def _family(skill: Skill) -> str | None:
    return skill.key if skill.key in SCHOLARLY else skill.shares_base


def relatives(rulebook: Rulebook, state: State, ref: SkillRef) -> Iterator[SkillRef]:
    """The character's other skills that make this one cheaper, or that it makes cheaper."""
    if family := _family(ref.skill):
        for id_ in state.skills:
            if id_ != ref.id and _family(rulebook.skills[key_of(id_)]) == family:
                yield rulebook.skill_ref(id_, state.skills)


def granted_level(rulebook: Rulebook, state: State, ref: SkillRef) -> int:
    return max((g.level for g in grants(rulebook, state) if g.ref.id == ref.id), default=0)


def holding(rulebook: Rulebook, state: State, ref: SkillRef) -> HeldSkill:
    """The skill as the character has it, or would start it. Points build on a granted level."""
    held = state.skills.get(ref.id, HeldSkill(subject=ref.subject))
    if (granted := granted_level(rulebook, state, ref)) > (held.level or 0):
        return held.but(level=granted, built_on=granted)
    if held.level is not None:
        return held
    others = (state.skills[other.id] for other in relatives(rulebook, state, ref))
    return held.but(additional=any(other.level is not None for other in others))


def native_level(rulebook: Rulebook, language: Skill) -> int:
    level = rulebook.number("native_level")
    return min(level, language.cap or level)


def base_cost(ref: SkillRef, held: HeldSkill) -> Value:
    base = value("Base cost", ref.skill.base_cost).under(ref.skill.rule("base_cost"))
    if not held.additional:
        return base
    if ref.skill.key in SCHOLARLY:
        return base.plus(Part("Half, for a scholar already", -(base.total // 2)))
    return base.plus(Part("Paid already for this language", -base.total))


def difficulty(ref: SkillRef, held: HeldSkill, level: int) -> int:
    cheap = ref.skill.key in SCHOLARLY and held.additional and level <= CHEAP_SCHOLAR_LEVELS
    return 1 if cheap else ref.skill.difficulty


def level_cost(ref: SkillRef, held: HeldSkill, level: int) -> Value:
    rate = difficulty(ref, held, level)
    return value(f"Difficulty {rate} × level {level}", rate * level).under(
        ref.skill.rule("difficulty")
    )


def _is_race(state: State, race: str) -> bool:
    """Whether the sheet's race has this word in it: "Wild Jeopard" does, and "Raven" is no Aven."""
    words = map(plain, re.split(r"\W+", state.details.get("race", "")))
    return any(word in (plain(race), f"{plain(race)}s") for word in words)


def cap(figures: Figures, ref: SkillRef) -> int:
    skill = ref.skill
    if skill.racial_cap and not _is_race(figures.state, skill.racial_cap.unless_race):
        return skill.racial_cap.level
    if skill.cap is None:
        return MAX_LEVEL
    raises = (part.amount for part in figures.effects.parts([f"cap:{skill.key}"]))
    return skill.cap + max(raises, default=0)


def _is_met(state: State, requirement: Requirement, granted: Collection[str]) -> bool:
    return (
        any(state.trait_level(key) for key in requirement.traits)
        or any(key in granted or state.level_in(key) is not None for key in requirement.skills)
        or (bool(requirement.race) and _is_race(state, requirement.race))
    )


def unmet(state: State, ref: SkillRef, granted: Collection[str] = ()) -> str:
    """The first prerequisite that the character lacks, in words."""
    return next((r.reason for r in ref.skill.requires if not _is_met(state, r, granted)), "")


def _lacks(figures: Figures, ref: SkillRef) -> str:
    return unmet(figures.state, ref, {key_of(id_) for id_ in figures.skills})


def _takes_a_slot(figures: Figures, ref: SkillRef) -> bool:
    """What a style grants, and what the Honan teach their own, needs no room in a background."""
    tags = set(ref.skill.tags)
    if "exotic" not in tags or granted_level(figures.rulebook, figures.state, ref):
        return False
    is_honan = any(style in figures.skills for style in HONAN_STYLES)
    return not is_honan or tags.isdisjoint({"honan", "honan_taught"})


def _no_slot(figures: Figures, ref: SkillRef) -> str:
    """Slots limit only what is started in play, so nothing on a sheet becomes illegal."""
    state, slots = figures.state, figures.totals["exotic_skills"]
    if not _takes_a_slot(figures, ref):
        return ""
    teacher = "a teacher, for whom the DM grants level 0."
    if not slots:
        return f"{ref.name} is exotic: it takes an Unusual or Exotic Background, or {teacher}"
    held = (figures.rulebook.skill_ref(id_, state.skills) for id_ in state.skills)
    taken = sorted(other.name for other in held if _takes_a_slot(figures, other))
    if ref.id in state.skills or len(taken) < slots:
        return ""
    return (
        f"{ref.name} is exotic, and the background’s room for {slots} is taken by "
        f"{either(taken, 'and')}. It takes {teacher}"
    )


def _stops(ref: SkillRef, highest: int) -> str:
    return f"{ref.name} stops at level {highest}." if highest else f"{ref.name} has no levels."


def obstacle_to(figures: Figures, ref: SkillRef, held: HeldSkill, level: int) -> str:
    if level > (highest := cap(figures, ref)):
        return _stops(ref, highest)
    if held.level is not None:
        return ""
    retired = retirement.obstacle(figures.rulebook, figures.state, ref)
    return retired or _lacks(figures, ref) or _no_slot(figures, ref)


def step_from(ref: SkillRef, held: HeldSkill) -> tuple[int, Value]:
    base = base_cost(ref, held)
    if held.level is None and base.total:
        return 0, base
    level = (held.level or 0) + 1
    return level, level_cost(ref, held, level)


def next_step(figures: Figures, ref: SkillRef) -> Step:
    held = holding(figures.rulebook, figures.state, ref)
    level, price = step_from(ref, held)
    # A price that has fallen below what was paid leaves one point to pay, and loses none.
    paid = min(held.progress, price.total - 1)
    return Step(level, price, paid, obstacle_to(figures, ref, held, level))


def settle(ref: SkillRef, held: HeldSkill, highest: int) -> HeldSkill:
    """Turn progress into every level that it pays for."""
    if held.level is None and held.progress > 0 and not base_cost(ref, held).total:
        held = held.but(level=0)
    while True:
        level, price = step_from(ref, held)
        if level > highest or held.progress < price.total:
            return held
        held = held.but(level=level, progress=held.progress - price.total)


def _store(rulebook: Rulebook, state: State, ref: SkillRef, held: HeldSkill) -> State:
    """Put a skill on the sheet. Paying a base may be all that a relative was waiting for."""
    if (wanted := ref.skill.subject) and wanted.required and not ref.subject:
        raise Refusal(f"Name the {wanted.label.lower()} that {ref.name} is for.")
    state = state.put("skills", ref.id, held)
    if held.level is None or held.additional:
        return state
    for other in list(relatives(rulebook, state, ref)):
        if (waiting := state.skills[other.id]).level is None:
            # Part of a base cost never reaches a cap.
            settled = settle(other, waiting.but(additional=True), MAX_LEVEL)
            state = state.put("skills", other.id, settled)
    return state


def credit(figures: Figures, ref: SkillRef, points: int) -> State:
    if points < 1:
        raise Refusal("Put in at least 1 point.", field="points")
    if obstacle := next_step(figures, ref).obstacle:
        raise Refusal(obstacle)
    highest = cap(figures, ref)
    held = holding(figures.rulebook, figures.state, ref)
    held = settle(ref, held.but(progress=held.progress + points), highest)
    if held.level == highest and held.progress > 0:
        room = points - held.progress
        raise Refusal(f"{_stops(ref, highest)} It can take only {room} more.", field="points")
    return _store(figures.rulebook, figures.state, ref, held)


def with_skill(
    rulebook: Rulebook, state: State, ref: SkillRef, level: int | None, progress: int
) -> State:
    held = holding(rulebook, state, ref).but(subject=ref.subject, level=level, progress=progress)
    held = held.but(built_on=min(state.skills.get(ref.id, HeldSkill()).built_on, level or 0))
    if progress:
        wanted, price = step_from(ref, held)
        if progress >= price.total:
            raise Refusal(
                f"Level {wanted} of {ref.name} costs {price.total}, "
                f"so progress towards it is at most {price.total - 1}."
            )
        if level is None and wanted:
            held = held.but(level=0)
    return _store(rulebook, state, ref, held)


def skill_faults(figures: Figures) -> Iterator[str]:
    rulebook, state = figures.rulebook, figures.state
    for id_, held in state.skills.items():
        ref = rulebook.skill_ref(id_, state.skills)
        if held.level is None:
            continue
        highest = cap(figures, ref)
        if (held.level, held.progress) > (highest, 0):
            yield _stops(ref, highest)
        if ref.skill.key == SCHOLAR and held.level >= SPECIALTY_LEVEL and not ref.subject:
            yield f"From level {SPECIALTY_LEVEL}, {ref.name} needs a specialty."
        if held.built_on > granted_level(rulebook, state, ref):
            yield f"{ref.name} was built on a granted level {held.built_on}, which is missing."
        if reason := _lacks(figures, ref):
            yield f"{ref.name}: {reason}"
        others = (state.skills[other.id] for other in relatives(rulebook, state, ref))
        if held.additional and all(other.level is None for other in others):
            yield f"{ref.name} came cheaper because of a related skill, which is missing."


def can_fall(held: HeldSkill) -> bool:
    """Only a level that was paid for can be lost, so only such a level can be in debt."""
    return (held.level or 0) > held.built_on


def most_debt(rulebook: Rulebook, ref: SkillRef, held: HeldSkill) -> int:
    """The points that a skill can owe and keep its level."""
    if not can_fall(held) or rulebook.settings["strict_skill_loss"].value:
        return 0
    return level_cost(ref, held, held.level or 0).total - 1


def practised(rulebook: Rulebook, state: State, ref: SkillRef, points: int, highest: int) -> State:
    """After a day's points, gained or lost. Those that a skill has no room for are wasted."""
    before = holding(rulebook, state, ref)
    held = settle(ref, before.but(progress=before.progress + points), highest)
    while can_fall(held) and -held.progress > most_debt(rulebook, ref, held):
        level = held.level or 0
        held = held.but(
            level=level - 1, progress=held.progress + level_cost(ref, held, level).total
        )
    if held.progress < 0 and not can_fall(held):
        held = held.but(progress=0)
    if held.progress > 0 and held.level is not None and held.level >= highest:
        held = held.but(progress=0)
    state = _store(rulebook, state, ref, held)
    if ref.skill.grants and (held.level or 0) < (before.level or 0):
        return _regrounded(rulebook, state)
    return state


def _regrounded(rulebook: Rulebook, state: State) -> State:
    """What was built on a granted level stands, when the skill that granted it falls."""
    for id_, held in state.skills.items():
        granted = granted_level(rulebook, state, rulebook.skill_ref(id_, state.skills))
        if held.built_on > granted:
            state = state.put("skills", id_, held.but(built_on=granted))
    return state
