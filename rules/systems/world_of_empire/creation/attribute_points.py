"""The two attribute budgets: points to spend, and the allowance for negative attributes."""

from dataclasses import dataclass

from rules.state import HeldTrait
from rules.systems.world_of_empire.creation.build import Build
from rules.systems.world_of_empire.creation.draft import Taken
from rules.systems.world_of_empire.trait_prices import trait_points
from rules.values import Part, Value, value

BERSERK_WORTH = 4
FREE = {"random": "Rolled at random", "included": "Included", "granted": "Given by the DM"}


@dataclass(frozen=True, slots=True)
class Account:
    pool: int
    spent: int
    gained: int
    allowance: int

    @property
    def left(self) -> int:
        return self.pool + self.gained - self.spent


def taken(build: Build, held: HeldTrait) -> Taken:
    return build.draft.traits.get(held.id, Taken())


def price(build: Build, held: HeldTrait, record: Taken | None = None) -> Value:
    """What an attribute costs this character, or is worth if it is a negative one."""
    record = record or taken(build, held)
    if record.origin != "bought":
        return value(FREE[record.origin], 0)
    if record.price is not None:
        return value("Agreed price", record.price)
    if held.key == "non_human":
        return value("Every point rolled", build.draft.pool or 0)
    listed = trait_points(build.untrained, held.but(level=record.level), record.listed)
    return listed.plus(Part("Restrictions left to the dice", record.rolled))


def account(build: Build) -> Account:
    spent = sum(charge.cost for charge in build.draft.charges)
    gained = sum(charge.worth for charge in build.draft.charges)
    for held in build.state.traits.values():
        points = price(build, held).total
        if build.book.traits[held.key].kind == "positive":
            spent += points
        else:
            gained += points
        if held.key == "berserk" and taken(build, held).origin == "bought":
            gained += BERSERK_WORTH
    return Account(build.draft.pool or 0, spent, gained, build.setting("negative_allowance"))
