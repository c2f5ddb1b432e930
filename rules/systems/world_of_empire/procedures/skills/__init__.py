"""The skills whose rolls have rules of their own."""

from collections.abc import Iterator

from rules.catalogue.schema import Skill
from rules.character.figures import Figures
from rules.checks.rolls import Actor
from rules.systems.world_of_empire.procedures.base import RollOff
from rules.systems.world_of_empire.procedures.skills import (
    behind,
    combat,
    everyday,
    lore,
    reflexes,
    sneaking,
    social,
)
from rules.systems.world_of_empire.procedures.skills.base import SkillProcedure

Rules = tuple[type[SkillProcedure], ...]

FOR_ANYONE: dict[str, Rules] = {
    "ambush": (sneaking.Ambush,),
    "grooming": (everyday.Grooming,),
    "hunting": (everyday.Hunting,),
    "packing": (everyday.Packing,),
    "quickdraw": (combat.Quickdraw,),
    "strike_from_behind": (behind.StrikeFromBehind,),
    "strike_from_surprise": (sneaking.StrikeFromSurprise,),
    "weaponwise": (combat.Weaponwise,),
}
UNTRAINED: dict[str, Rules] = FOR_ANYONE | {"acrobat": (everyday.UntrainedAcrobat,)}
TRAINED: dict[str, Rules] = FOR_ANYONE | {
    "acrobat": (everyday.Fall,),
    "block_pain": (combat.BlockPain,),
    "breath_control": (reflexes.BreathControl,),
    "combat_position": (reflexes.FumbleSave,),
    "imperial_two_weapons": (reflexes.NoliThrust,),
    "leadership": (social.Command, social.GroupEffort),
    "non_verbal_communication": (social.Reading,),
    "scholar": (lore.Recall,),
    "theological_studies": (lore.Recall,),
    "thrown_weapon": (everyday.SimilarWeapon,),
    "traps": (sneaking.SetTrap, sneaking.FindTraps),
}


def _rules_of(skill: Skill) -> Rules:
    if "terrain" in skill.tags:
        return (everyday.SimilarTerrain,)
    if skill.key.startswith("weapon_"):
        return (reflexes.Deflect,)
    return TRAINED.get(skill.key, ())


def procedures(figures: Figures, actor: Actor) -> Iterator[RollOff]:
    for held in figures.skills.values():
        for rule in _rules_of(held.ref.skill):
            if held.level >= rule.least_level:
                yield rule(figures, actor, held.ref)
    book, state = figures.rulebook, figures.state
    # A skill whose base cost is only part paid has a line of its own, and is still untrained.
    for id_ in sorted({*UNTRAINED, *state.skills} - figures.skills.keys()):
        ref = book.skill_ref(id_, state.skills)
        for rule in UNTRAINED.get(ref.skill.key, ()):
            yield rule(figures, actor, ref)
