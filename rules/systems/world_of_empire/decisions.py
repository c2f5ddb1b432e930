"""What the rules leave a player to name in play: a specialty, a normal weapon, a missile weapon."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.catalogue.held import key_of
from rules.catalogue.rulebook import Rulebook
from rules.character import grants
from rules.character.state import Chosen, Item, State
from rules.errors import Refusal
from rules.sheet.lines import Decision
from rules.systems.world_of_empire import gear, learning
from rules.systems.world_of_empire.gear import Gear
from rules.systems.world_of_empire.usual_gear import usual_gear

FAMILIARIZING = 1
"""The points that it takes to get used to another weapon."""

Open = tuple[Decision, Callable[[str], State]]
"""A decision, and the state that an answer to it leads to."""


def _declare(rulebook: Rulebook, state: State, answer: str) -> State:
    scholar = rulebook.skills[learning.SCHOLAR]
    ref = rulebook.find_skill(f"{scholar.name} ({answer})")
    if not ref.subject:
        raise Refusal("Name the specialty in words.")
    if ref.id in state.skills:
        raise Refusal(f"{ref.name} is on the sheet already.")
    held = state.skills[scholar.key].but(subject=ref.subject)
    state = state.put("skills", scholar.key, None).put("skills", ref.id, held)
    if rated := state.ratings.get(f"skill:{scholar.key}"):
        state = state.put("ratings", f"skill:{scholar.key}", None)
        state = state.put("ratings", f"skill:{ref.id}", rated.but(name=ref.name))
    return state


def _specialty(rulebook: Rulebook, state: State) -> Iterator[Open]:
    held = state.skills.get(learning.SCHOLAR)
    if held and (held.level or 0) >= learning.SPECIALTY_LEVEL:
        decision = Decision(
            "specialty",
            f"skill:{learning.SCHOLAR}",
            "Declare a specialty",
            "Name something narrow, such as Giantish History. The DM may refuse one too broad.",
            asks="Specialty",
        )
        yield decision, partial(_declare, rulebook, state)


def _take(state: State, key: str, name: str, options: dict[str, str], answer: str) -> State:
    return state.put("choices", key, Chosen(name=name, value=answer, label=options[answer]))


def _alternatives(rulebook: Rulebook, state: State) -> Iterator[Open]:
    for id_, held in state.skills.items():
        skill, key = rulebook.skills[key_of(id_)], grants.choice_key(id_)
        for grant in skill.grants:
            if grant.instead and held.level and key not in state.choices:
                options = {k: rulebook.skills[k].name for k in (grant.skill, *grant.instead)}
                decision = Decision(
                    key,
                    f"skill:{id_}",
                    "Choose the missile weapon",
                    f"{skill.name} teaches one, and the choice is made once. "
                    f"Until then it is {options[grant.skill]}.",
                    asks="Missile weapon",
                    options=options,
                )
                name = f"{skill.name}’s missile weapon"
                yield decision, partial(_take, state, key, name, options)


def _with_normal(state: State, weapon: Gear) -> State:
    category = weapon.text("skill")
    name = f"Normal {gear.CATEGORIES[category].lower()}"
    return _take(state, gear.normal_key(category), name, {weapon.id: weapon.name}, weapon.id)


def _familiarize(state: State, weapon: Gear, _answer: str) -> State:
    return _with_normal(state, weapon).but(points=state.points - FAMILIARIZING)


def _normal_weapons(state: State) -> Iterator[Open]:
    for weapon in gear.owned(state, "weapon"):
        if not gear.is_normal(state, weapon):
            category = gear.CATEGORIES[weapon.text("skill")].lower()
            decision = Decision(
                f"normal:{weapon.id}",
                f"item:{weapon.id}",
                "Make it the normal weapon",
                f"{weapon.name} is then used at the full level, and any other {category} "
                "at one level lower.",
                price=FAMILIARIZING,
            )
            yield decision, partial(_familiarize, state, weapon)


def _replace_item(state: State, id_: str, item: Item, _answer: str) -> State:
    state = equipped(state)
    if state.items[id_].kind:
        return equipped(state.put("items", id_, item))
    return equipped(gear.KINDS[item.kind].put_in(state, id_, item))


def _uncounted_gear(rulebook: Rulebook, state: State) -> Iterator[Open]:
    """A sword that is a plain item, and a crossbow that was left in its form's first category."""
    for id_, item in state.items.items():
        if not (usual := usual_gear(rulebook, item)):
            continue
        if not item.kind:
            title = "Count it in Fighting"
            told = (
                f"{item.name} gets the usual numbers for its name. You can change them afterwards."
            )
        elif item.kind == usual.kind and "skill" in usual.gear.keys() - item.gear.keys():
            category = (gear.MELEE | gear.MISSILES)[str(usual.gear["skill"])]
            title, told = f"Move it to {category}", f"{item.name} is then used with that skill."
            usual = item.but(gear=item.gear | {"skill": usual.gear["skill"]})
        else:
            continue
        decision = Decision(f"gear:{id_}", f"item:{id_}", title, told)
        yield decision, partial(_replace_item, state, id_, usual)


def open_decisions(rulebook: Rulebook, state: State) -> list[Open]:
    return [
        *_specialty(rulebook, state),
        *_alternatives(rulebook, state),
        *_normal_weapons(state),
        *_uncounted_gear(rulebook, state),
    ]


def decide(rulebook: Rulebook, state: State, key: str, answer: str) -> State:
    for decision, settle in open_decisions(rulebook, state):
        if decision.key == key:
            if decision.options and answer not in decision.options:
                raise Refusal("Choose one of those listed.")
            return settle(answer)
    raise Refusal("That has been settled already.")


def equipped(state: State) -> State:
    """The first weapon that a character has in a category becomes the normal one."""
    for weapon in gear.owned(state, "weapon"):
        category = weapon.text("skill")
        if category in gear.CATEGORIES and gear.normal_key(category) not in state.choices:
            state = _with_normal(state, weapon)
    return state
