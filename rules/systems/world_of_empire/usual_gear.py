"""The numbers that a weapon, a shield or armour starts with, found by its name."""

import re
from dataclasses import dataclass, field

from rules.catalogue.rulebook import Rulebook
from rules.character.state import Item
from rules.operations.inputs import Answer
from rules.sheet.gear import DICE
from rules.systems.world_of_empire.gear import KINDS, NOLI, NUMBERS, QUICK_SWORD

DESCRIPTION = re.compile(r"[,;:(\[]| (?:[-–—]|of|in|on|for|from|with) ")
"""What comes after the name itself: a knife in a sheath is a knife, and oil for a sword is oil."""
QUALIFIER = re.compile(r"[,(][^,()]*")
"""As price lists have it: `Sword, short` is a short sword."""
WORD = re.compile(r"[^\W\d_]+|&")
NOT_GEAR = ("fiddle bow", "violin bow", "hair bow", "arm sling")
CHARTS = {
    "weapon": {"damage": "usual_damage"},
    "missile": {"damage": "usual_damage"},
    "shield": {"defense": "usual_shields"},
    "armour": {"bashing": "usual_bashing", "slashing": "usual_slashing"}
    | dict.fromkeys(NUMBERS, "usual_penalties"),
}
"""For each kind of gear, the chart that answers each question."""


@dataclass(frozen=True, slots=True)
class UsualGear:
    kind: str
    row: str
    """Its row in the charts."""
    names: str
    """With commas between them. An item's name has to end in one."""
    answers: dict[str, Answer] = field(default_factory=dict)
    """Those that no house rule gives."""


def _melee(row: str, skill: str, names: str, **answers: Answer) -> UsualGear:
    return UsualGear("weapon", row, names, {"skill": f"weapon_{skill}", **answers})


USUAL = (
    _melee("knife", "knife", "knife, knives, dagger, dirk, stiletto"),
    UsualGear("weapon", "knife", "noli", NOLI.answers | {"grip": "off"}),
    _melee("short_sword", "sword", "short sword, shortsword"),
    _melee("sword", "sword", "sword, broadsword, longsword, sabre, saber, rapier, scimitar"),
    _melee("sword", "sword", "cutlass, katana, one handed weapon"),
    _melee("sword", "sword", "tegir", initiative=QUICK_SWORD),
    _melee("great_sword", "sword", "two handed sword, great sword, greatsword", grip="two"),
    _melee("axe", "axe", "axe, ax, battleaxe, handaxe, hatchet"),
    _melee("club", "mace", "club, cudgel, blackjack"),
    _melee("mace", "mace", "mace, morning star, morningstar, war hammer, warhammer, flail"),
    _melee("spear", "polearm", "spear"),
    _melee("halberd", "polearm", "halberd, pike, glaive, polearm, poleaxe", grip="two"),
    _melee("quarterstaff", "quarterstaff", "quarterstaff, staff", grip="two"),
    UsualGear("missile", "bow", "bow, longbow, shortbow", {"skill": "archery"}),
    UsualGear("missile", "crossbow", "crossbow, cross bow", {"skill": "crossbow"}),
    UsualGear("missile", "sling", "sling", {"skill": "sling"}),
    UsualGear(
        "missile",
        "thrown",
        "javelin, throwing knife, throwing knives, throwing dagger, throwing axe, throwing spear",
        {"skill": "thrown_weapon"},
    ),
    UsualGear("shield", "buckler", "buckler"),
    UsualGear("shield", "shield", "shield"),
    UsualGear("armour", "leather", "armour, leather jerkin, studded leather, gambeson"),
    UsualGear("armour", "mail", "mail, mail armour, mail shirt, chain armour", {"make": "mail"}),
    UsualGear("armour", "mail", "chain shirt, scale armour, hauberk", {"make": "mail"}),
    UsualGear("armour", "heavy_mail", "heavy chain mail, heavy mail", {"make": "mail"}),
    UsualGear(
        "armour", "plate", "plate armour, plate mail, full plate, breastplate", {"make": "plate"}
    ),
)
BY_NAME = {name: usual for usual in USUAL for name in usual.names.split(", ")}


def _find(name: str) -> UsualGear | None:
    text = re.sub(r"^(?:an? )?(?:suit|set|pair|coat|shirt) of ", "", name.casefold())
    text = DICE.sub("", text).replace("armor", "armour")
    text = re.sub(r"(?<=chain)mail|(?<=plate)mail", " mail", text)
    words = WORD.findall(head := DESCRIPTION.split(text, maxsplit=1)[0])
    if {"and", "&"} & {*words}:
        return None
    if qualifier := QUALIFIER.match(text, len(head)):
        words = [*WORD.findall(qualifier[0]), *words]
    for start in range(len(words)):
        ending = " ".join(words[start:])
        if ending in NOT_GEAR:
            return None
        if usual := BY_NAME.get(ending) or BY_NAME.get(ending.removesuffix("s")):
            return usual
    return None


def usual_gear(rulebook: Rulebook, item: Item) -> Item | None:
    """The item with the numbers that go with its name. Dice in its name or note are its damage."""
    if not (usual := _find(item.name)):
        return None
    kind, answers = KINDS[usual.kind], dict[str, Answer]()
    for question in kind.inputs:
        if chart := CHARTS[kind.key].get(question.key):
            number = rulebook.charts[chart].row(usual.row).number
            if question.key == "damage":
                answers["damage"] = f"d{min(number, 999)}" * (number > 0)
            else:
                answers[question.key] = min(max(question.low, number), question.high)
    answers |= usual.answers
    typed = re.search(rf"\b{DICE.pattern}", f"{item.name} {item.note}".casefold())
    if typed and "damage" in answers:
        answers["damage"] = typed[0]
    return item.but(kind=kind.key, gear=kind.checked(answers))
