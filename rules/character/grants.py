"""The level at which a character has each skill: bought, or granted by another skill."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.catalogue.held import key_of
from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.catalogue.schema import Grant
from rules.character.state import State
from rules.expressions import formulas


@dataclass(frozen=True, slots=True)
class SkillLevel:
    ref: SkillRef
    level: int
    granted_by: str = ""
    """The granting skill's name and level. Empty for a level that was bought."""


def choice_key(granter_id: str) -> str:
    """Where the state keeps which of a grant's alternatives was taken."""
    return f"grant:{granter_id}"


def granted_ref(rulebook: Rulebook, state: State, granter_id: str, grant: Grant) -> SkillRef:
    chosen = state.choices.get(choice_key(granter_id))
    key = chosen.value if chosen and chosen.value in grant.instead else grant.skill
    return SkillRef(rulebook.skills[key], grant.subject)


def grants(rulebook: Rulebook, state: State) -> Iterator[SkillLevel]:
    """Only bought levels grant others, so there are no chains to follow."""
    for id_, held in state.skills.items():
        skill = rulebook.skills[key_of(id_)]
        for grant in skill.grants if held.level else ():
            if level := formulas.evaluate(grant.level, {"level": held.level or 0}):
                ref = granted_ref(rulebook, state, id_, grant)
                yield SkillLevel(ref, level, f"{skill.name} {held.level}")


def skill_levels(rulebook: Rulebook, state: State) -> dict[str, SkillLevel]:
    """Every skill that has a level, by id. Levels never add up: the highest counts."""
    found = {
        id_: SkillLevel(rulebook.skill_ref(id_, state.skills), held.level)
        for id_, held in state.skills.items()
        if held.level is not None
    }
    for granted in grants(rulebook, state):
        if granted.level >= found.get(granted.ref.id, granted).level:
            found[granted.ref.id] = granted
    return found
