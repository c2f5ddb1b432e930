"""The ids inside a training plan, which change as it crosses between a site and an archive."""

from collections.abc import Callable
from typing import Any

from rules.downtime.plans import PLACES


def with_trainers(plan: dict[str, Any], other_id: Callable[[int], int | None]) -> dict[str, Any]:
    """A plan with each trainer's id exchanged. A lesson whose trainer has none is learned alone.

    No other JSON holds a row's id: combatants, items and conditions have names of their own.
    """

    def exchanged(lesson: dict[str, Any]) -> dict[str, Any]:
        trainer = lesson.get("trainer") or {}
        if trainer.get("character") is None:
            return lesson
        if (found := other_id(trainer["character"])) is None:
            return {key: value for key, value in lesson.items() if key != "trainer"}
        return lesson | {"trainer": trainer | {"character": found}}

    return plan | {place: [*map(exchanged, plan[place])] for place in PLACES if place in plan}
