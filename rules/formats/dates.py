"""The dates in a character's state: the end of each condition, and the days in a game's memos."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.character.memos import record_classes
from rules.character.state import State
from rules.game import Game


class DatePath(NamedTuple):
    section: str
    key: str
    field: str


def dates_in(system: Game, state: State) -> dict[DatePath, int]:
    found = {DatePath("conditions", id_, "ends"): c.ends for id_, c in state.conditions.items()}
    for name, kind in record_classes(type(system)).items():
        for kept in kind.all_in(state):
            for field in kept.dates:
                found[DatePath("memos", f"{name}:{kept.id}", field)] = getattr(kept, field)
    return {path: day for path, day in found.items() if day is not None}


def with_dates(system: Game, state: State, dates: Mapping[DatePath, int]) -> State:
    kinds = record_classes(type(system))
    for (section, key, field), day in dates.items():
        if section == "conditions":
            state = state.put(section, key, state.conditions[key].but(ends=day))
        else:
            kind, _, id_ = key.partition(":")
            kept = kinds[kind].find(state, id_)
            assert kept
            state = kept.but(**{field: day}).put_in(state)
    return state


def moved(system: Game, state: State, days: int) -> State:
    """A state with every date in it some days later."""
    later = {path: day + days for path, day in dates_in(system, state).items()}
    return with_dates(system, state, later)


def without_expired(system: Game, state: State, today: int) -> State:
    for id_, condition in state.conditions.items():
        if condition.ends is not None and condition.ends <= today:
            state = system.conditions.put(state, id_, None)
    return state
