"""Skills, traits, equipment and money, as people copy them from a paper sheet."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal

from rules.errors import Refusal
from rules.names import plain
from rules.rulebook import Rulebook, SkillRef
from rules.state import MAX_ENTRIES, MAX_LEVEL, MAX_MONEY, MAX_QUANTITY, HeldTrait, Item, State
from rules.system import GameSystem

MAX_LINE = 500
MAX_NAME = 200
LEVEL = r"[\s:=,]*(?:(?:level|lvl|lv)\.?\s*)?"
SKILL = re.compile(
    rf"(?P<name>.*?[^\s\d:=,+-]){LEVEL}(?P<level>\d{{1,6}}|untrained)?"
    r"\s*(?P<progress>(?<=\S) *\+\s*\d{1,6}|(?<=\d) *-\s*\d{1,6})?",
    re.IGNORECASE,
)
TRAIT = re.compile(
    rf"(?P<name>.*?){LEVEL}(?P<level>\d{{1,6}})\s*(?P<subject>\(.*\))?", re.IGNORECASE
)
ITEM = re.compile(
    r"(?P<before>\d{1,9})\s*(?:x\s|[×*])(?P<name>.+)|(?P<first>.+?)\s+[x×]\s*(?P<after>\d{1,9})",
    re.IGNORECASE,
)
MONEY = re.compile(r"(?P<sign>[+-]?)(?P<whole>\d{1,3}(?:,\d{3})+|\d*)(?P<cents>\.\d{1,2})?")


class BadLines(Refusal):
    """Every line of a list that could not be read, so that all can be mended at once."""

    def __init__(self, messages: list[str]) -> None:
        super().__init__(" ".join(messages))
        self.messages = messages


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.replace("\ufeff", "").splitlines(), start=1):
        if tidy := " ".join(line.replace("−", "-").split()).lstrip("-•* ").rstrip(",; "):
            yield number, tidy


def _read(text: str, state: State, read_line: Callable[[State, str], State]) -> State:
    lines = list(_lines(text))
    if len(lines) > MAX_ENTRIES:
        raise BadLines([f"A list can have at most {MAX_ENTRIES} lines."])
    problems = []
    for number, line in lines:
        try:
            if len(line) > MAX_LINE:
                raise Refusal(f"A line can have at most {MAX_LINE} characters.")
            state = read_line(state, line)
        except Refusal as refusal:
            problems.append(f"Line {number}: {refusal.message}")
    if problems:
        raise BadLines(problems)
    return state


def add_skill(
    system: GameSystem, state: State, ref: SkillRef, level: int | None, progress: int = 0
) -> State:
    if ref.id in state.skills:
        raise Refusal(f"{ref.name} is listed twice.")
    if level is not None and not 0 <= level <= MAX_LEVEL:
        raise Refusal(f"The level of {ref.name} must be from 0 to {MAX_LEVEL}.")
    return system.with_skill(state, ref, level, progress)


def add_trait(rulebook: Rulebook, state: State, held: HeldTrait) -> State:
    if held.id in state.traits:
        raise Refusal(f"{rulebook.traits[held.key].name} is listed twice.")
    return state.put("traits", held.id, held)


def add_item(state: State, item: Item) -> State:
    """Add an item, to the pile of the same thing if there is one."""
    if len(item.name) > MAX_NAME:
        raise Refusal(f"An item's name can have at most {MAX_NAME} characters.")
    key = plain(item.name) or "item"
    while (pile := state.items.get(key)) and pile.but(quantity=item.quantity) != item:
        key += "_"
    if pile:
        item = item.but(quantity=pile.quantity + item.quantity)
    elif len(state.items) >= MAX_ENTRIES:
        raise Refusal(f"A character can have at most {MAX_ENTRIES} kinds of item.")
    if not 1 <= item.quantity <= MAX_QUANTITY:
        raise Refusal(f"The number of {item.name} must be from 1 to {MAX_QUANTITY:,}.")
    return state.put("items", key, item)


def read_skills(system: GameSystem, text: str, state: State) -> State:
    """Lines such as `Singing 5`, `Musician (Lute): 4` and, with progress, `Climbing 2 +3`."""

    def read_line(state: State, line: str) -> State:
        found = SKILL.fullmatch(re.sub(r"\s[-–—]\s(?=\d)", " ", line, count=1))
        if not found:
            raise Refusal(f"Write a name and then a level, such as “Climbing 2”, not “{line}”.")
        ref = system.rulebook.find_skill(found["name"])
        if not found["level"] and ref.skill.cap != 0:
            raise Refusal(f"Give the level after the name: “{ref.name} 2”.")
        level = None if plain(found["level"] or "") == "untrained" else int(found["level"] or 0)
        progress = int((found["progress"] or "0").replace(" ", ""))
        return add_skill(system, state, ref, level, progress)

    return _read(text, state, read_line)


def read_traits(rulebook: Rulebook, text: str, state: State) -> State:
    """Lines such as `Very Good Voice`, `Good Voice 2` and `Gifted at Skill 3 (Singing)`."""

    def read_line(state: State, line: str) -> State:
        if found := TRAIT.fullmatch(line):
            held = rulebook.find_trait(
                found["name"] + (found["subject"] or ""), int(found["level"])
            )
        else:
            held = rulebook.find_trait(line)
        return add_trait(rulebook, state, held)

    return _read(text, state, read_line)


def read_items(text: str, state: State) -> State:
    """Lines such as `Rope`, `3 × Torch` and `Torch x3`."""

    def read_line(state: State, line: str) -> State:
        if found := ITEM.fullmatch(line):
            name, quantity = found["name"] or found["first"], found["before"] or found["after"]
            return add_item(state, Item(name=name.strip(), quantity=int(quantity)))
        return add_item(state, Item(name=line))

    return _read(text, state, read_line)


def read_money(text: str) -> int:
    """An amount such as `$1,250.50` or `-3`, in hundredths."""
    found = MONEY.fullmatch(re.sub(r"[\s$]", "", text.replace("−", "-")))
    if not found or not (found["whole"] or found["cents"]):
        raise Refusal("Write an amount such as 12 or 1,250.50, with a point before the cents.")
    hundredths = Decimal(found[0].replace(",", "")) * 100
    if abs(hundredths) > MAX_MONEY:
        raise Refusal(f"An amount can be at most {MAX_MONEY // 100:,}.")
    return int(hundredths)


def write_skills(rulebook: Rulebook, state: State) -> str:
    def line(id_: str) -> str:
        held = state.skills[id_]
        level = "untrained" if held.level is None else held.level
        progress = f" {held.progress:+}" if held.progress else ""
        return f"{rulebook.skill_ref(id_, state).name} {level}{progress}"

    return "\n".join(sorted(map(line, state.skills)))


def write_traits(rulebook: Rulebook, state: State) -> str:
    return "\n".join(sorted(map(rulebook.trait_name, state.traits.values())))
