"""What the rules leave a player to name in play: a specialty, a normal weapon, a missile weapon."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.catalogue.held import key_of
from rules.catalogue.rulebook import Rulebook
from rules.character import grants
from rules.character.figures import Figures
from rules.character.state import Chosen, Item, State
from rules.errors import Refusal
from rules.game import Chapter
from rules.operations.inputs import Input, Option
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.systems.world_of_empire import gear, learning
from rules.systems.world_of_empire.gear import Gear, usual_gear

ANSWER = "answer"
FAMILIARIZING = 1
"""The points that it takes to get used to another weapon."""

Open = tuple[str, SheetOperation]
"""The key of the sheet line that carries a decision's button, and the decision."""


def _decision(
    key: str,
    title: str,
    intro: str,
    settle: Callable[[str], State],
    question: Input | None = None,
    price: int = 0,
) -> SheetOperation:
    """`settle` gives the state that an answer leads to, before the price is paid."""

    def effect(context: Context) -> SheetChange:
        try:
            state = settle(context.answers.get(ANSWER, ""))
        except Refusal as refusal:
            raise Refusal(refusal.message, field=ANSWER) from None
        return SheetChange(title, "", state.but(points=state.points - price))

    inputs, button = [question] if question else [], "Spend" if price else "Save"
    return Operation(
        key, title, effect, inputs, intro=intro, button=button, price=price, is_decision=True
    )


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
        decision = _decision(
            "specialty",
            "Declare a specialty",
            "Name something narrow, such as Giantish History. The DM may refuse one too broad.",
            partial(_declare, rulebook, state),
            Input(ANSWER, "Specialty", required=True),
        )
        yield f"skill:{learning.SCHOLAR}", decision


def _take(state: State, key: str, name: str, options: dict[str, str], answer: str) -> State:
    return state.put("choices", key, Chosen(name=name, value=answer, label=options[answer]))


def _alternatives(rulebook: Rulebook, state: State) -> Iterator[Open]:
    for id_, held in state.skills.items():
        skill, key = rulebook.skills[key_of(id_)], grants.choice_key(id_)
        for grant in skill.grants:
            if grant.instead and held.level and key not in state.choices:
                options = {k: rulebook.skills[k].name for k in (grant.skill, *grant.instead)}
                listed = [Option(*pair) for pair in options.items()]
                decision = _decision(
                    key,
                    "Choose the missile weapon",
                    f"{skill.name} teaches one, and the choice is made once. "
                    f"Until then it is {options[grant.skill]}.",
                    partial(_take, state, key, f"{skill.name}’s missile weapon", options),
                    Input(ANSWER, "Missile weapon", "choice", options=listed),
                )
                yield f"skill:{id_}", decision


def _with_normal(state: State, weapon: Gear) -> State:
    category = weapon.text("skill")
    name = f"Normal {gear.CATEGORIES[category].lower()}"
    return _take(state, gear.normal_key(category), name, {weapon.id: weapon.name}, weapon.id)


def _familiarize(state: State, weapon: Gear, _answer: str) -> State:
    return _with_normal(state, weapon)


def _normal_weapons(state: State) -> Iterator[Open]:
    for weapon in gear.owned(state, "weapon"):
        if not gear.is_normal(state, weapon):
            category = gear.CATEGORIES[weapon.text("skill")].lower()
            decision = _decision(
                f"normal:{weapon.id}",
                "Make it the normal weapon",
                f"{weapon.name} is then used at the full level, and any other {category} "
                "at one level lower.",
                partial(_familiarize, state, weapon),
                price=FAMILIARIZING,
            )
            yield f"item:{weapon.id}", decision


def _replace_item(state: State, id_: str, item: Item, _answer: str) -> State:
    state = equipped(state)
    if state.items[id_].kind:
        return equipped(state.put("items", id_, item))
    return equipped(gear.KINDS[item.kind].put_in(state, id_, item))


def _uncounted_gear(rulebook: Rulebook, state: State) -> Iterator[Open]:
    """Offers to give a plain item its usual numbers, or a weapon its usual category."""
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
        settle = partial(_replace_item, state, id_, usual)
        yield f"item:{id_}", _decision(f"gear:{id_}", title, told, settle)


class Decisions(Chapter):
    def operations(self, figures: Figures) -> Iterator[Open]:
        book, state = self.book, figures.state
        yield from _specialty(book, state)
        yield from _alternatives(book, state)
        yield from _normal_weapons(state)
        yield from _uncounted_gear(book, state)

    def equipped(self, state: State) -> State:
        return equipped(state)


def equipped(state: State) -> State:
    """The first weapon that a character has in a category becomes the normal one."""
    for weapon in gear.owned(state, "weapon"):
        category = weapon.text("skill")
        if category in gear.CATEGORIES and gear.normal_key(category) not in state.choices:
            state = _with_normal(state, weapon)
    return state
