"""Fishing and Hunting: an hour's work, and the meals that it brings in."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from rules.catalogue.held import key_of
from rules.catalogue.schema import ChartRow
from rules.character.belongings import add_item
from rules.character.state import Item
from rules.errors import Refusal
from rules.operations.inputs import Answers, Input
from rules.systems.percentile.rolling.check import Ending
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.percentile.rolling.roller import Roller
from rules.systems.percentile.rolling.terms import Factor, ForTheResult, UpTo, labelled
from rules.values import Part, counted, signed

MARGIN_A_MEAL = 10
NET = "net"


class Catching(SkillTest):
    """Fishing or Hunting. If a method's key is a skill's, that skill's margin helps the test."""

    methods: ClassVar[str]
    catch: ClassVar[str]
    opposed = False

    def _ways(self, row: ChartRow) -> dict[str, str]:
        if row.key not in self.book.skills:
            return {row.key: "A net" if row.key == NET else labelled(row)}
        change = f"{signed(row.number)}, " if row.number else ""
        return {
            ref.id: f"{ref.subject or row.name} ({change}plus its margin)"
            for ref in self.roller.specialties(row.key)
        }

    def asks(self, *, opposed: bool) -> tuple[Factor, ...]:
        rows = self.book.charts[self.methods].rows
        ways = {id_: label for row in rows for id_, label in self._ways(row).items()}
        known = (id_ for id_ in ways if id_ in self.figures.skills or id_ not in self.book.skills)
        usual = next(known, next(iter(ways)))
        return (ForTheResult(Input.choice("method", "With", ways, usual)), *self.terms)

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        return [self.book.row_part(self.methods, key_of(answers["method"]))]

    def helping(self, answers: Answers) -> list[str]:
        method = answers["method"]
        return [f"skill:{method}"] if key_of(method) in self.book.skills else []

    def conclude(self, end: Ending) -> None:
        meals = end.margin // MARGIN_A_MEAL
        end.retry = "Spend another hour"
        if not meals:
            end.headline = "Too little for a meal" if end.won else "Nothing caught"
            return
        end.headline = f"{counted(meals, 'meal')} of {self.catch}"
        with suppress(Refusal):  # The equipment may be full.
            caught = Item(name=f"Meal of {self.catch}", quantity=meals)
            end.actor.state = add_item(end.actor.state, caught)
            end.say("Added to the equipment.")


class Fishing(Catching):
    methods, catch = "fishing_methods", "fish"
    terms = (
        ForTheResult(Input("area", "Square feet of net", "number", 0, "Only with a net", low=0)),
        UpTo("stocks", "Fish here", "fish_stocks"),
    )

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        if answers["method"] != NET:
            return super().modifiers(answers, other)
        bonus = answers["area"] * self.book.row_part(self.methods, NET).amount
        limit = self.book.part("The limit for a net", "net_limit")
        return [Part("Net", bonus), replace(limit, amount=min(0, limit.amount - bonus))]


class Hunting(Catching):
    methods, catch = "hunting_methods", "meat"
    terms = (
        ForTheResult(Input("cover", "Good cover (plus the margin of Stealth)", "switch")),
        UpTo("stocks", "Game here", "game_stocks"),
    )

    def helping(self, answers: Answers) -> list[str]:
        return [*super().helping(answers), *(["skill:stealth"] if answers["cover"] else [])]
