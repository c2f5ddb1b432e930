"""What the builder's steps show."""

from dataclasses import dataclass
from typing import Any

from rules.catalogue.package_contents import teaching
from rules.catalogue.rulebook import SkillRef
from rules.character import retirement
from rules.creation.budget import extras, person, skills
from rules.creation.budget.build import BudgetBuild
from rules.sheet.lines import SkillLine


@dataclass(frozen=True, slots=True)
class BudgetSkillRow:
    line: SkillLine
    standing: str
    price: int | None
    """The price of one press of Raise, or None if that would buy nothing."""
    can_lower: bool
    obstacle: str


def _standing(build: BudgetBuild, line: SkillLine) -> str:
    words = build.book.words
    rating = f"{words.rating} {words.a_rating(line.rating.total)}" if line.rating else ""
    told = (words.a_level(line.level or 0).capitalize(), line.rank, rating)
    return " · ".join(filter(None, told))


def _rows(build: BudgetBuild, refs: list[SkillRef]) -> list[BudgetSkillRow]:
    rows = []
    for line in build.game.skill_lines(build.state, refs):
        ref = line.ref
        now, reach = skills.level_of(build, ref), skills.reach(build, ref)
        price = sum(skills.prices(build, ref, reach)) if reach > now else None
        can_lower = now > skills.given(build, ref)
        obstacle = "" if now else skills.obstacle(build, ref, 1)
        rows.append(BudgetSkillRow(line, _standing(build, line), price, can_lower, obstacle))
    return rows


def _stats(build: BudgetBuild) -> dict[str, Any]:
    groups = build.game.sheet(build.state).stat_groups if build.started else {}
    lines = [line for group in groups.values() for line in group]
    return {
        "given": [line for line in lines if not line.stat.formula],
        "derived": [line for line in lines if line.stat.formula],
        "may_roll": bool(person.thrown_stats(build)),
        "may_type": bool(person.typed_stats(build)),
    }


def _background(build: BudgetBuild) -> dict[str, Any]:
    sheet, operations = build.game.sheet(build.state), person.open_operations(build)
    keys = {operation.key for operation in operations}
    panels = [panel for panel in sheet.panels if any(d.key in keys for d in panel.all_operations)]
    placed = {operation.key for panel in panels for operation in panel.all_operations}
    return {
        "sheet": sheet,
        "panels": panels,
        "open": keys,
        "loose": [operation for operation in operations if operation.key not in placed],
    }


def _extras(build: BudgetBuild) -> dict[str, Any]:
    book, state = build.book, build.state
    return {
        "packages": [
            (package, teaching(book, package), extras.unmet(build, package))
            for package in book.packages.values()
            if not package.retired or package.key in build.draft.packages
        ],
        "traits_have_prices": any(any(trait.costs) for trait in book.traits.values()),
        "held": [(id_, book.trait_name(held)) for id_, held in state.traits.items()],
        "traits": [
            (trait, extras.price_in_words(trait, 1))
            for trait in sorted(book.traits.values(), key=lambda trait: trait.name)
            if not trait.retired and (trait.repeatable or not state.trait_level(trait.key))
        ],
    }


def _skills(build: BudgetBuild) -> dict[str, Any]:
    book, state = build.book, build.state
    own = [book.skill_ref(id_, state.skills) for id_ in state.skills]
    others = [
        SkillRef(s)
        for s in retirement.on_offer(book.skills.values())
        if s.subject or s.key not in state.skills
    ]
    return {
        "own": _rows(build, sorted(own, key=lambda ref: ref.name.casefold())),
        "offered": _rows(build, sorted(others, key=lambda ref: ref.name.casefold())),
        "highest": book.words.a_level(skills.highest(build)),
    }


PAGES = {"stats": _stats, "background": _background, "extras": _extras, "skills": _skills}
