"""What house rules must keep to, so that no page breaks under them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rules import formulas
from rules.errors import Refusal
from rules.house_rules.sections import SECTIONS
from rules.house_rules.typed import Vocabulary, check_formula
from rules.names import plain
from rules.packages import Package
from rules.records import Named
from rules.references import in_working_order, loose_ends
from rules.schema import Amount, Catalogue, Chart, Effect, Setting, Skill, Stat, Table, Trait
from rules.state import MAX_LEVEL, MAX_STAT

MAX_ROWS = 100
MAX_ROW = 500
MAX_NAME = 100
MAX_SUMMARY = 2000
MAX_ADDED = 300
"""In each section."""
MAX_EFFECTS = 20
MAX_NUMBER = 1_000_000
MAX_AMOUNT = 10_000
MAX_PRICE = 10_000
MAX_DIFFICULTY = 100
MAX_TRIES = 10
LEVEL = Vocabulary(others=["level"])


class Misplaced(Refusal):
    """A refusal that names its place. A form that is about that place shows only the `fault`."""

    def __init__(self, noun: str, name: str, fault: Refusal) -> None:
        super().__init__(f"In the {noun} “{name[:MAX_NAME]}”: {fault.message}")
        self.name, self.fault = name, fault


@contextmanager
def at(noun: str, name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Misplaced(noun, name, refusal) from None


@contextmanager
def _in(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.message, field=field) from None


def check(changed: Catalogue, shipped: Catalogue) -> None:
    for section in SECTIONS.values():
        entries, usual = section.of(changed), section.of(shipped)
        if len(entries) - len(usual) > MAX_ADDED:
            raise Refusal(f"A campaign can add at most {MAX_ADDED} {section.key}.")
        for entry in entries.values():
            if entry.by_dm:
                with at(section.called(changed), entry.name):
                    if section.is_open:
                        _check_names(entry, usual.get(entry.key), entries.values())
                    _check_entry(entry, usual.get(entry.key), changed)
    _check_growth(changed)
    inherited = set(loose_ends(shipped))
    for loose_end in loose_ends(changed):
        if loose_end not in inherited:
            raise Refusal(loose_end)


def check_rows(rows: Sequence[str]) -> None:
    if len(rows) > MAX_ROWS or max(map(len, rows)) > MAX_ROW:
        raise Refusal(
            f"A table has at most {MAX_ROWS} rows, of {MAX_ROW} characters each.", field="rows"
        )
    for row in rows:
        _text("rows", "A row", row, MAX_ROW)


def _within(field: str, what: str, numbers: Iterable[int | None], low: int, high: int) -> None:
    if any(number is not None and not low <= number <= high for number in numbers):
        limits = f"from {low:,} to {high:,}".replace("-", "−")
        raise Refusal(f"{what} must be {limits}.", field=field)


def _text(field: str, what: str, text: str, longest: int = MAX_NAME) -> None:
    if not text.strip() or len(text) > longest or "\0" in text:
        raise Refusal(f"{what} must have from 1 to {longest:,} characters.", field=field)


def _spellings(entry: Named) -> dict[str, tuple[str, ...]]:
    levels = entry.level_names if isinstance(entry, Trait) else ()
    return {"name": (entry.name,), "aliases": entry.aliases, "level_names": levels}


def _check_names(entry: Named, usual: Named | None, entries: Iterable[Named]) -> None:
    """A name that two entries had could no longer be typed."""
    _text("summary", "The description", entry.summary or "-", MAX_SUMMARY)
    _within("aliases", "The number of other names", [len(entry.aliases)], 0, 20)
    taken = {
        plain(name): other
        for other in entries
        if other is not entry
        for names in _spellings(other).values()
        for name in names
    }
    before = {name for names in _spellings(usual).values() for name in names} if usual else ()
    for field, names in _spellings(entry).items():
        for name in (name for name in names if name not in before):
            _text(field, "A name", name)
            if not plain(name):
                raise Refusal("A name needs a letter or a digit.", field=field)
            if isinstance(entry, Skill | Trait) and any(mark in name for mark in "()[]:;,"):
                raise Refusal("A name cannot have brackets, colons or commas.", field=field)
            if other := taken.get(plain(name)):
                retired = ", which is retired and can be brought back" * other.retired
                raise Refusal(f"“{name}” already means {other.name}{retired}.", field=field)


def _check_entry(entry: Named, usual: Named | None, catalogue: Catalogue) -> None:
    match entry, usual:
        case Setting(), Setting():
            with _in("value"):
                _check_setting(entry, usual, catalogue)
        case Stat(), Stat():
            with _in("formula"):
                if usual.formula is None or entry.formula is None:
                    raise Refusal("It is not figured from other stats, so it has no formula.")
                check_formula(entry.formula, Vocabulary(catalogue.stats), usual=usual.formula)
        case Chart(), Chart():
            _check_chart(entry, usual)
        case Table(), _:
            check_rows(entry.rows)
        case Skill(), Skill() | None:
            _check_skill(entry, usual, catalogue)
        case Trait(), Trait() | None:
            _check_trait(entry, usual)
        case Package(), Package() | None:
            _check_package(entry, usual, catalogue)


def _check_setting(setting: Setting, usual: Setting, catalogue: Catalogue) -> None:
    if type(setting.value) is not type(usual.value):
        kinds = {bool: "yes or no", int: "a whole number", str: "a formula"}
        raise Refusal(f"It must be {kinds[type(usual.value)]}.")
    if isinstance(setting.value, str):
        vocabulary = Vocabulary.of_setting(setting, catalogue.stats)
        check_formula(setting.value, vocabulary, usual=str(usual.value))
    elif not isinstance(setting.value, bool):
        _within("value", "It", [setting.value], setting.low, setting.high)


def _check_growth(catalogue: Catalogue) -> None:
    """Formulas that are each modest can still multiply up, one through another."""
    stats = in_working_order({stat.key: stat for stat in catalogue.stats})
    if not any(stat.by_dm for stat in stats.values()):
        return
    vocabulary, spans = Vocabulary(catalogue.stats), dict[str, formulas.Span]()
    for key, stat in stats.items():
        if stat.formula is None:
            spans[key] = (min(0, stat.low), stat.high)
            continue
        with at("stat", stat.name), _in("formula"):
            low, high = check_formula(stat.formula, vocabulary, usual=stat.formula, spans=spans)
        spans[key] = (low, max(high, MAX_STAT))


def _check_chart(chart: Chart, usual: Chart) -> None:
    largest = max(MAX_NUMBER, *(abs(row.number) for row in usual.rows))
    _within("rows", "A number", (row.number for row in chart.rows), -largest, largest)
    for row in chart.rows:
        _text("rows", "A row’s name", row.name, MAX_ROW)
    if chart.bands and len({row.number for row in chart.rows}) < len(chart.rows):
        raise Refusal("Two bands cannot start at the same number.", field="rows")


def check_amount(amount: Amount) -> None:
    if isinstance(amount, str):
        ends = check_formula(amount, LEVEL)
        _within("effects", "What the formula can come to", ends, -MAX_NUMBER, MAX_NUMBER)
        return
    numbers = (amount,) if isinstance(amount, int) else amount
    _within("effects", "The number of amounts", [len(numbers)], 1, MAX_LEVEL)
    _within("effects", "An amount", numbers, -MAX_AMOUNT, MAX_AMOUNT)


def _check_effects(entry: Skill | Trait, usual: Sequence[Effect]) -> None:
    _within("effects", "The number of effects", [len(entry.effects)], 0, MAX_EFFECTS)
    aimed = isinstance(entry, Trait) and entry.subject and entry.subject.kind != "text"
    for effect in (effect for effect in entry.effects if effect not in usual):
        if not effect.targets:
            raise Refusal("An effect needs something to act on.", field="effects")
        if not aimed and any(target.endswith("$") for target in effect.targets):
            raise Refusal("It is not taken for a skill or a stat to act on.", field="effects")
        with _in("effects"):
            check_amount(effect.amount)


def _check_subject(entry: Skill | Trait) -> None:
    if entry.subject:
        for text in (entry.subject.label, *entry.subject.suggestions):
            _text("subject", "What it is taken for", text, MAX_ROW)


def _check_skill(skill: Skill, usual: Skill | None, catalogue: Catalogue) -> None:
    _text("group", "The group", skill.group)
    _within("difficulty", "The difficulty", [skill.difficulty], 1, MAX_DIFFICULTY)
    _within("base_cost", "The base cost", [skill.base_cost], 0, MAX_PRICE)
    _within("per_level", "What a level adds", [skill.per_level], 0, 100)
    if not usual or skill.cap != usual.cap:
        _within("cap", "The highest level", [skill.cap], 0, MAX_LEVEL)
    if usual and (usual.rating_base is None) != (skill.rating_base is None):
        fault = "never rolls" if usual.rating_base is None else "needs a rating for"
        raise Refusal(f"The game {fault} this skill.", field="rating_base")
    if skill.other_bases.keys() != (usual.other_bases if usual else {}).keys():
        raise Refusal("Its other uses cannot be added to or taken away.")
    if not usual and (closed := sorted({*skill.tags} - catalogue.kinds.keys())):
        raise Refusal(f"A skill of your own cannot be tagged “{closed[0]}”.", field="tags")
    with _in("rating_base"):
        for formula in filter(None, (skill.rating_base, *skill.other_bases.values())):
            check_formula(
                formula, Vocabulary(catalogue.stats), usual=usual.rating_base if usual else None
            )
    _check_subject(skill)
    _check_effects(skill, usual.effects if usual else ())


def _check_trait(trait: Trait, usual: Trait | None) -> None:
    for costs in (trait.costs, *(variant.costs for variant in trait.variants)):
        _within("costs", "A cost", costs, 0, MAX_PRICE)
        _within("costs", "The number of levels", [len(costs)], 0, MAX_LEVEL)
    _within("per_point", "The most that can be taken", [trait.per_point], 1, 1000)
    if trait.per_point and len(trait.costs) != 1:
        raise Refusal("Give one cost: that of each point.", field="costs")
    if not usual and not trait.costs:
        raise Refusal("It needs a cost, which may be 0.", field="costs")
    if usual and (len(trait.costs), not trait.per_point) != (len(usual.costs), not usual.per_point):
        raise Refusal(
            f"The game counts on its levels, so the number of costs stays {len(usual.costs)}.",
            field="costs",
        )
    forms = [(variant.key, len(variant.costs)) for variant in trait.variants]
    if forms != [(v.key, len(v.costs)) for v in (usual.variants if usual else ())]:
        raise Refusal("Each of its forms keeps its number of levels.")
    if trait.level_names and len(trait.level_names) != trait.max_level:
        raise Refusal(f"Name all {trait.max_level} levels, or none.", field="level_names")
    rolls = [
        check.model_copy(update={"difficulty": bool(check.difficulty)}) for check in trait.checks
    ]
    before = usual.checks if usual else ()
    if rolls != [
        check.model_copy(update={"difficulty": bool(check.difficulty)}) for check in before
    ]:
        raise Refusal("Only the difficulties of its rolls can be changed, and not to nothing.")
    for check in trait.checks:
        check_amount(check.difficulty or 0)
    _check_subject(trait)
    _check_effects(trait, usual.effects if usual else ())


def _check_package(package: Package, usual: Package | None, catalogue: Catalogue) -> None:
    _within("price", "The price", [package.price], 0, MAX_PRICE)
    _within("min_age", "The least age", [package.min_age], 0, 1000)
    _within("minimums", "A minimum", package.minimums.values(), 1, 1000)
    _within("skills", "The number of skills", [len(package.skills)], 0, 50)
    if not usual and not package.skills:
        raise Refusal("A package needs at least one skill.", field="skills")
    if len(set(package.skills)) < len(package.skills):
        raise Refusal("It lists a skill twice.", field="skills")
    skills = {skill.key: skill for skill in catalogue.skills}
    for pick in package.skills:
        if pick.subject and pick.skill in skills and not skills[pick.skill].subject:
            name = skills[pick.skill].name
            raise Refusal(f"{name} is not taken for anything in particular.", field="skills")
    for key in package.must_reach.keys() & skills.keys():
        cap = MAX_LEVEL if skills[key].cap is None else skills[key].cap or 0
        _within("skills", f"The level of {skills[key].name}", [package.must_reach[key]], 0, cap)
    items = " ".join(item for kit in package.kits for item in kit.items)
    for pick in usual.skills if usual else ():
        if f"{{{pick.skill}}}" in items and pick.skill not in (p.skill for p in package.skills):
            raise Refusal(f"Its equipment needs {skills[pick.skill].name}.", field="skills")
    _check_terms(package, usual)


def _check_terms(package: Package, usual: Package | None) -> None:
    for part in ("admission", "extras"):
        if (getattr(package, part) is None) != (getattr(usual, part, None) is None):
            raise Refusal(f"Its {part} cannot be added or taken away.")
    if package.extras and usual and usual.extras:
        _within("extras", "The price of the extras", [package.extras.price], 0, MAX_PRICE)
        if package.extras.skills != usual.extras.skills:
            raise Refusal("Only the price of its extras can be changed.")
    if (admission := package.admission) and usual and usual.admission:
        _within("admission", "The difficulty", [admission.difficulty], 0, MAX_DIFFICULTY)
        _within("admission", "The fee", [admission.fee], 0, MAX_PRICE)
        _within("admission", "The number of tries", [admission.tries], 1, MAX_TRIES)
        if admission.consolation != usual.admission.consolation:
            raise Refusal("Only the numbers of its admission can be changed.")
        if not package.minimums:
            raise Refusal("Its admission is rolled with the stats that it needs.", field="minimums")
