"""A character's ways of fighting, with finished numbers, in terms that suit any game."""

from dataclasses import dataclass, field

from rules.values import Value, signed

Numbers = dict[str, Value]
"""By the keys of `Fighting.columns`."""


@dataclass(frozen=True, slots=True)
class Damage:
    dice: str = ""
    """Such as `2d6`. Empty if the weapon's own damage is not known."""
    bonus: Value = field(default_factory=Value)

    def __str__(self) -> str:
        total = self.bonus.total
        return self.dice + (signed(total) if total else "")


@dataclass(frozen=True, slots=True)
class Way:
    """One weapon, used in one style."""

    key: str
    name: str
    style: str
    numbers: Numbers
    damage: Damage
    notes: tuple[str, ...] = ()
    when: dict[str, Numbers] = field(default_factory=dict)
    """The numbers in each situation that changes them, by its name."""
    item: str = ""
    """The weapon's item id. Empty if the character has the skill but no such item."""
    skill: str = ""
    """The key of the weapon's own skill, whatever the style."""


@dataclass(frozen=True, slots=True)
class Fighting:
    columns: dict[str, str] = field(default_factory=dict)
    """The names of the numbers that every way has, by key."""
    ways: list[Way] = field(default_factory=list)
    uncounted: list[str] = field(default_factory=list)
    """The names of items that sound like weapons or armour, and have no numbers."""

    @property
    def shifts(self) -> dict[str, list[int]]:
        """What each situation adds to each column, for the first way that it changes."""
        found: dict[str, list[int]] = {}
        for way in self.ways:
            for name, numbers in way.when.items():
                shift = [numbers[key].total - way.numbers[key].total for key in self.columns]
                found.setdefault(name, shift)
        return found
