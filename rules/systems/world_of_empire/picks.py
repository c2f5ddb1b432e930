"""The rolls that Lucky and Unlucky make twice: Luck, and one pick for each level past the first."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from rules.catalogue.held import HeldTrait
from rules.catalogue.rulebook import Rulebook
from rules.character.faults import Fault
from rules.character.state import State
from rules.errors import Refusal
from rules.names import either, plain

TWICE = ("lucky", "unlucky")
LUCK = "stat:luck"
ATTACK = "stat:attack"
FUMBLE_SAVE = "save"
SEPARATOR = re.compile(r"[,;](?![^(]*\))")
FILLER = re.compile(r"\bd\d+\b|\broll[- ]?offs?\b|\brolls?\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class LuckyRoll:
    name: str
    what: str = ""
    """Empty if the name is of nothing that is rolled."""


def _skill(rulebook: Rulebook, name: str) -> LuckyRoll | None:
    ref = rulebook.find_skill(name)
    return LuckyRoll(ref.name, f"skill:{ref.id}") if ref.skill.rating_base else None


def _stat(rulebook: Rulebook, name: str) -> LuckyRoll | None:
    stat = rulebook.find_stat(name)
    what = f"stat:{stat.key}"
    return LuckyRoll(stat.name, what) if stat.rollable or what == ATTACK else None


def _trait(rulebook: Rulebook, name: str) -> LuckyRoll | None:
    trait = rulebook.traits[rulebook.find_trait(name).key]
    return LuckyRoll(trait.name, f"trait:{trait.key}") if trait.checks else None


def _pick(rulebook: Rulebook, typed: str) -> LuckyRoll:
    if "fumble" in plain(typed):
        return LuckyRoll("fumble saves", FUMBLE_SAVE)
    kinds: list[Callable[[Rulebook, str], LuckyRoll | None]] = [_skill, _stat, _trait]
    for kind in kinds:
        with suppress(Refusal):
            if found := kind(rulebook, FILLER.sub("", typed).strip()):
                return found
    return LuckyRoll(typed)


def named(rulebook: Rulebook, held: HeldTrait) -> list[LuckyRoll]:
    """Everything in the trait's brackets, including more than its level allows."""
    return [_pick(rulebook, name.strip()) for name in SEPARATOR.split(held.subject) if plain(name)]


def in_force(rulebook: Rulebook, held: HeldTrait) -> list[LuckyRoll]:
    allowed = named(rulebook, held)[: held.level - 1]
    return [LuckyRoll("Luck", LUCK), *(pick for pick in allowed if pick.what)]


def problems(rulebook: Rulebook, held: HeldTrait) -> Iterator[str]:
    picks, allowed = named(rulebook, held), held.level - 1
    name = rulebook.trait_name(held.but(subject=""))
    for pick in picks[:allowed]:
        if not pick.what:
            yield (
                f"{name} names “{pick.name}”, which is not a roll. Name a skill with a rating, "
                "a stat, an attribute with a roll-off, attack rolls or fumble saves."
            )
    if extra := picks[allowed:]:
        yield f"{name} has no level left for {either((pick.name for pick in extra), 'and')}."


def pick_faults(rulebook: Rulebook, state: State) -> Iterator[Fault]:
    for held in state.traits.values():
        if held.key in TWICE:
            found = [*problems(rulebook, held)]
            yield from (Fault(f"picks:{held.id}", text, len(found)) for text in found)
