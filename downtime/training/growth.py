"""A character's skill levels over campaign time, laid out as a chart."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from characters.models import Character
from rules.catalogue.held import key_of
from rules.catalogue.rulebook import SkillRef

LEFT, RIGHT, TOP, BOTTOM = 30, 332, 10, 104
"""The edges of the plot, in the units of the template's view box."""
MOST_DOTS = 60
MOST_GAINS = 5


class LevelReached(NamedTuple):
    action: int
    day: int
    skill: str
    level: int


@dataclass(frozen=True, slots=True)
class Point:
    day: int
    total: int
    changes: dict[str, int]
    """The new level of each skill that changed on the day."""


def _from_ledger(character: Character) -> Iterator[LevelReached]:
    """Level changes from the ledger.

    An advance with milestones is skipped, because its entry has only the net change, dated to its
    start.
    """
    skills = character.campaign.system.rulebook.skills
    entries = character.entries.filter(
        undoes=None, undone_by=None, changes__contains=[{"section": "skills"}]
    ).exclude(action__in=character.milestones.values("action"))
    for action, day, changes in entries.order_by("pk").values_list(
        "action", "action__day", "changes"
    ):
        for change in changes:
            if change["section"] == "skills":
                held = change["after"] or change["before"] or {}
                ref = SkillRef(skills[key_of(change["key"])], held.get("subject", ""))
                yield LevelReached(action, day, ref.name, (change["after"] or {}).get("level") or 0)


def steps(character: Character) -> list[LevelReached]:
    """Every level change, oldest first.

    An undone advance moves the date back, so each day is capped at that of the next change.
    """
    milestones = character.milestones.order_by("day", "pk")
    gained = map(LevelReached._make, milestones.values_list("action", "day", "skill", "level"))
    found, latest = [], character.campaign.day
    in_order = sorted([*_from_ledger(character), *gained], key=lambda step: step.action)
    for step in reversed(in_order):
        latest = min(latest, step.day)
        found.append(step._replace(day=latest))
    return found[::-1]


def _opening(character: Character) -> tuple[int, int]:
    """The id and day of the action that approved a character, or else of its first entry."""
    entries = character.entries.order_by("pk").values_list("action", "action__day")
    found = entries.filter(action__kind="approve").first() or entries.first()
    return found or (0, character.campaign.day)


class Growth:
    """The sum of all levels: as the character began, and then after each day that changed it."""

    def __init__(self, character: Character) -> None:
        self.today = character.campaign.day
        history, (opening, first_day) = steps(character), _opening(character)
        began = [step for step in history if step.action <= opening]
        later = history[len(began) :]
        self._first = {step.skill: step.level for step in began}
        self._levels = defaultdict(int, self._first)
        self.points = [Point(min(first_day, later[0].day if later else self.today), self.total, {})]
        for day, of_day in groupby(later, key=lambda step: step.day):
            reached = {step.skill: step.level for step in of_day}
            if changes := {s: level for s, level in reached.items() if level != self._levels[s]}:
                self._levels.update(changes)
                self.points.append(Point(day, self.total, changes))
        self.start = self.points[0]
        self.low = min(point.total for point in self.points)
        self.high = max(point.total for point in self.points)

    @property
    def total(self) -> int:
        return sum(self._levels.values())

    @property
    def has_changed(self) -> bool:
        return len(self.points) > 1

    @property
    def gains(self) -> list[tuple[str, int, int]]:
        """The skills that moved most, each with its first level and its last."""
        moved = [(s, self._first.get(s, 0), level) for s, level in self._levels.items()]
        moved.sort(key=lambda skill: (-abs(skill[2] - skill[1]), skill[0]))
        return [skill for skill in moved[:MOST_GAINS] if skill[1] != skill[2]]

    def _place(self, point: Point) -> tuple[int, int]:
        days, levels = self.today - self.start.day, self.high - self.low
        across = (point.day - self.start.day) / days if days else bool(point.changes)
        up = (point.total - self.low) / (levels or 1)
        return round(LEFT + across * (RIGHT - LEFT)), round(BOTTOM - up * (BOTTOM - TOP))

    @property
    def line(self) -> str:
        """An SVG path. Points that fall on one column are drawn as the last of them."""
        columns = dict(map(self._place, self.points[1:]))
        turns = "".join(f"H{x}V{y}" for x, y in columns.items())
        return f"M{LEFT} {self._place(self.start)[1]}{turns}H{RIGHT}"

    @property
    def dots(self) -> list[tuple[int, int, Point]]:
        changes = self.points[1:]
        return [(*self._place(p), p) for p in changes] if len(changes) <= MOST_DOTS else []
