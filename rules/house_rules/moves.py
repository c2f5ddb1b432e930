"""Which numbers of a sheet differ between two sets of rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.sheet import Sheet
from rules.values import unsigned

Shown = Mapping[str, tuple[str, str]]
"""Labels and their values, each under a key that a change of name leaves alone."""


@dataclass(frozen=True, slots=True)
class Move:
    label: str
    old: str
    new: str


def between(old: Shown, new: Shown) -> list[Move]:
    moves = []
    for key, (label, _) in {**old, **new}.items():
        before, after = (side[key][1] if key in side else "" for side in (old, new))
        if before != after:
            moves.append(Move(label, before, after))
    return moves


def numbers(sheet: Sheet) -> Shown:
    return {key: (label, shown) for key, label, shown in _numbers(sheet)}


def _numbers(sheet: Sheet) -> Iterator[tuple[str, str, str]]:
    for key, stat in sheet.stats.items():
        yield f"stat:{key}", stat.stat.name, stat.shown
    for skill in sheet.skills:
        key, name = f"skill:{skill.ref.id}", skill.ref.name
        if skill.rating:
            yield key, name, unsigned(skill.rating.total)
        if not skill.step.obstacle:
            yield f"{key} price", f"{name}: next level’s price", unsigned(skill.step.price.total)
    for trait in sheet.traits:
        yield f"trait:{trait.held.id}", f"{trait.name}: list price", unsigned(trait.points.total)
    for panel in sheet.panels:
        for index, line in enumerate(panel.lines):
            yield f"panel:{panel.key}:{index}", f"{panel.title}: {line.label}", line.shown
