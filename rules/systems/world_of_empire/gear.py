"""What is typed in about a weapon, a shield or armour. The text has no tables of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from rules.catalogue.schema import Effect
from rules.character.state import Item, State
from rules.operations.inputs import Input
from rules.sheet.gear import GearKind
from rules.values import Part

CATEGORIES = {
    "weapon_sword": "Sword",
    "weapon_polearm": "Polearm",
    "weapon_axe": "Axe",
    "weapon_mace": "Mace",
}
"""The weapon skills that cross over, and that have a normal weapon."""
MELEE = CATEGORIES | {"weapon_quarterstaff": "Quarterstaff", "weapon_knife": "Knife"}
BLADES = {"weapon_sword", "weapon_polearm", "weapon_axe", "weapon_knife"}
MISSILES = {"archery": "Bow", "crossbow": "Crossbow", "sling": "Sling", "thrown_weapon": "Thrown"}
GRIPS = {"one": "One hand", "two": "Two hands", "off": "Off hand"}
MAKES = {"soft": "Not metal", "mail": "Metal", "plate": "Plate"}
NUMBERS = {"attack": "Attack", "defense": "Defense", "initiative": "Initiative"}
BURDENS = {"tactical_movement": "movement", "exhaustion": "exhaustion"}
"""The stats that armour lowers, each with the key of its penalty."""
QUICK_SWORD = 4
"""The least Initiative modifier of a sword for the Imperial styles."""
MOST = 99


def _modifiers(*keys: str, high: int = MOST) -> Iterator[Input]:
    noun = "modifier" if high else "penalty"
    return (
        Input(key, f"{key.capitalize()} {noun}", "number", 0, low=-MOST, high=high) for key in keys
    )


DAMAGE = Input("damage", "Damage", help="Such as d8+2")
KINDS = {
    kind.key: kind
    for kind in (
        GearKind(
            "weapon",
            "Weapon",
            "Packed away",
            (
                Input.choice("skill", "Category", MELEE),
                Input.choice("grip", "Held in", GRIPS),
                *_modifiers(*NUMBERS),
                DAMAGE,
            ),
        ),
        GearKind(
            "missile",
            "Missile",
            "Packed away",
            (
                Input.choice("skill", "Category", MISSILES),
                *_modifiers("attack", "initiative"),
                DAMAGE,
            ),
        ),
        GearKind("shield", "Shield", "Packed away", tuple(_modifiers(*NUMBERS))),
        GearKind(
            "armour",
            "Armour",
            "Not worn",
            (
                Input.choice("make", "Made of", MAKES),
                *_modifiers(*NUMBERS, *BURDENS.values(), high=0),
                Input("bashing", "Bashing protection", "number", 0, low=0, high=MOST),
                Input("slashing", "Slashing protection", "number", 0, low=0, high=MOST),
            ),
            one_at_a_time=True,
        ),
    )
}


@dataclass(frozen=True, slots=True)
class Gear:
    """An item with every answer filled in. One without an id only stands for a skill."""

    name: str
    id: str = ""
    answers: dict[str, bool | int | str] = field(default_factory=dict)

    @classmethod
    def of(cls, id_: str, item: Item) -> Self:
        return cls(item.name, id_, KINDS[item.kind].answers(item))

    @classmethod
    def standing_for(cls, name: str, skill_key: str) -> Self:
        return cls(name, answers={"skill": skill_key})

    def number(self, key: str) -> int:
        return int(self.answers.get(key, 0))

    def text(self, key: str) -> str:
        return str(self.answers.get(key, ""))

    @property
    def parts(self) -> dict[str, Part]:
        return {key: Part(self.name, self.number(key)) for key in NUMBERS}


NOLI = Gear(
    "Noli", answers={"skill": "weapon_knife", "attack": 1, "initiative": 2, "damage": "d8+2"}
)


def owned(state: State, kind: str) -> list[Gear]:
    found = (Gear.of(id_, item) for id_, item in state.items.items() if item.kind == kind)
    return sorted(found, key=lambda gear: (gear.name.casefold(), gear.id))


def in_use(state: State, kind: str) -> list[Gear]:
    return [gear for gear in owned(state, kind) if not state.items[gear.id].stowed]


def burdens(armour: Gear) -> Iterator[Effect]:
    for stat, key in BURDENS.items():
        yield Effect(targets=(f"stat:{stat}",), amount=armour.number(key))


def donning_time(armour: Gear, wearing_armor: int) -> tuple[int, str]:
    """Each level of Wearing Armor saves a fifth of the time."""
    bashing, slashing = armour.number("bashing"), armour.number("slashing")
    unskilled, unit = {
        "soft": (5 * bashing, "round"),
        "mail": (10 * slashing, "round"),
        "plate": (5 * bashing, "minute"),
    }[armour.text("make")]
    return unskilled * (5 - wearing_armor) // 5, unit


def normal_key(category: str) -> str:
    return f"normal:{category}"


def of_category(state: State, category: str) -> list[Gear]:
    return [gear for gear in owned(state, "weapon") if gear.text("skill") == category]


def is_normal(state: State, weapon: Gear) -> bool:
    """Whether its owner is used to it. Until one is named, a category's first is the normal one."""
    category = weapon.text("skill")
    if not weapon.id or category not in CATEGORIES:
        return True
    chosen = state.choices.get(normal_key(category))
    normal = chosen.value if chosen else of_category(state, category)[0].id
    # A second item of the same name has the same id, with underscores after it.
    return weapon.id.rstrip("_") == normal.rstrip("_")
