"""Games, characters and numbers, as every driver needs them."""

import random
from contextlib import contextmanager
from functools import cache

from rules.catalogue.house_rules import HouseRules
from rules.catalogue.rulebook import SkillRef
from rules.character.belongings import add_item
from rules.character.changes import Difference, stored
from rules.character.state import Item
from rules.checks.rolls import Actor
from rules.errors import Refusal
from rules.formats import paper
from rules.systems import get_system, with_house_rules
from tests.recordings.text import data, flags, words

EMPIRE = "world-of-empire"
TODAY = 1000
NAMES = (
    "Ana", "Bram", "Cora", "Dov", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jun", "Kel", "Lira",
)  # fmt: skip
GEAR = (
    "Sword", "Knife", "Shield", "Chain mail", "Long bow", "Tegir", "Noli", "Spear", "Axe", "Mace",
    "Leather armour", "Quarterstaff", "Crossbow", "Great sword", "Plate armour", "Sling", "Rope",
)  # fmt: skip
PRICED_TRAITS = {
    "house_keen": {"name": "Keen", "kind": "positive", "costs": [2, 5]},
    "house_timid": {"name": "Timid", "kind": "negative", "costs": [3, 9]},
}


@cache
def load(key, *, house=False):
    """With `house`, every switch is the other way, and there is more to buy in the builder."""
    game = get_system(key)
    if not house:
        return game
    book = game.rulebook
    switches = {k: not s.value for k, s in book.settings.items() if isinstance(s.value, bool)}
    miner = {"name": "Miner", "price": 5, "minimums": {book.rolled_stats[0].key: 9}}
    miner["skills"] = [*book.skills][:3]
    packages = {} if book.packages else {"house_miner": miner}
    rules = HouseRules(settings=switches, traits=PRICED_TRAITS, packages=packages)
    return with_house_rules(key, rules.model_dump_json())


def actor_of(name, state):
    return Actor(name, state, TODAY, NAMES.index(name) + 1)


@contextmanager
def refusals(out):
    try:
        yield
    except Refusal as refusal:
        out.say("refused", refusal.message, refusal.field)


def part(one):
    note = f" ({one.note})" if one.note else ""
    return f"{one.label} {one.amount}{note}" + (f" *{one.rule}" if one.house_rule else "")


def number(value):
    return None if value is None else f"{value.total} [{'; '.join(map(part, value.parts))}]"


def changes(difference):
    ordered = sorted(difference.changes, key=lambda change: (change.section, change.key))
    lines = [f"{change.section}.{change.key} = {data(change.after)}" for change in ordered]
    totals = flags(points=difference.points, money=difference.money)
    return [*lines, totals] if totals else lines


def changed(before, after):
    return changes(Difference.between(before, after))


def whole(state):
    return [words(section, data(found)) for section, found in sorted(stored(state).items())]


def some_skill(skill, rng):
    subjects = (skill.subject.suggestions or ("Rivers",)) if skill.subject else ("",)
    return SkillRef(skill, rng.choice(subjects))


def with_skills(game, state, skills, rng):
    highest = 80 if game.rulebook.words.level_unit else 7
    for skill in skills:
        cap = highest if skill.cap is None else skill.cap
        level = rng.randint(min(1, cap), min(highest, cap))
        state = game.with_skill(state, some_skill(skill, rng), level, 0)
    return state


def with_traits(game, state, traits, rng):
    book = game.rulebook
    for trait in traits:
        subject = ""
        if trait.subject:
            skills = [book.skill_ref(id_, state.skills).name for id_ in sorted(state.skills)]
            named = {"skill": skills, "stat": [book.stats[key].name for key in sorted(state.stats)]}
            subject = rng.choice(
                named.get(trait.subject.kind) or trait.subject.suggestions or ["Rats"]
            )
        variant = rng.choice(trait.variants).key if trait.variants else ""
        held = book.find_trait(trait.name, rng.randint(1, trait.max_level), subject, variant)
        state = paper.add_trait(book, state, held)
    return state


def with_plain_items(state, names):
    for name in names:
        state = add_item(state, Item(name=name))
    return state


def with_gear(game, state, names):
    return game.equipped(paper.with_usual_gear(game, with_plain_items(state, names)))


def someone(game, rng):
    stats = {}
    for stat in game.rulebook.rolled_stats:
        spread = max(6, stat.usual // 2)
        stats[stat.key] = min(
            stat.high, max(stat.low, stat.usual + rng.randint(-spread // 2, spread))
        )
    details = {"age": str(rng.randint(17, 50)), "race": "Human"}
    return game.average().but(stats=stats, details=details, points=200, money=rng.randint(0, 90000))


@cache
def cast(key):
    """Characters by name, among whom all of a game's skills and traits are dealt."""
    game, rng = load(key), random.Random(key)
    skills, traits = [*game.rulebook.skills.values()], [*game.rulebook.traits.values()]
    names = NAMES if key == EMPIRE else NAMES[:4]
    found = {}
    for place, name in enumerate(names):
        state = with_skills(game, someone(game, rng), skills[place :: len(names)], rng)
        state = with_traits(game, state, traits[place :: len(names)], rng)
        found[name] = with_gear(game, state, rng.sample(GEAR, 4))
    return found


@cache
def expert(key):
    """Someone with every skill and all the gear."""
    game, rng = load(key), random.Random(key)
    state = with_skills(game, someone(game, rng), game.rulebook.skills.values(), rng)
    return with_gear(game, state, GEAR)
