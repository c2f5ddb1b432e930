"""What takes a little off every roll: hours awake, hard work and drink."""

from dataclasses import dataclass

from rules.conditions import ALL_ROLLS, BINDING, effects_on
from rules.state import Condition
from rules.systems.the_game.body.vitals import Vitals
from rules.systems.the_game.body.words import HOUR

FATIGUE, ACTIVITY, ALCOHOL = (BINDING + name for name in ("fatigue", "activity", "alcohol"))
REST_A_PENALTY = 15
"""Minutes."""


@dataclass(frozen=True, slots=True)
class Fatigue:
    name: str
    minus: int
    check_every: int = 0
    """Minutes."""


FATIGUES = (
    Fatigue("", 0),
    Fatigue("Fatigued", 1),
    Fatigue("Very fatigued", 5, HOUR),
    Fatigue("Exhausted", 10, 10),
)
"""By how many times Fitness, in hours, a character has been awake for more than."""


class Weariness(Vitals):
    @property
    def waking_day(self) -> int:
        """The minutes that can be spent awake without fatigue."""
        return max(1, self.totals["fitness"]) * HOUR

    @property
    def awake(self) -> int:
        return self.count("minutes_awake")

    def fatigue_at(self, minutes: int) -> Fatigue:
        return FATIGUES[min(max(0, minutes - 1) // self.waking_day, len(FATIGUES) - 1)]

    @property
    def next_check(self) -> int:
        """The minutes awake that a check wins now, or 0 if none is needed yet."""
        return self.fatigue_at(self.awake + 1).check_every

    def _weigh(self, id_: str, name: str, minus: int, lasts: str, setting: str = "") -> None:
        effects, note = effects_on(ALL_ROLLS, -minus), f"−{minus} on all rolls"
        weight = Condition(name=name, effects=effects, note=note, lasts=lasts, setting=setting)
        self.put(id_, weight if minus > 0 else None)

    def set_awake(self, minutes: int) -> None:
        self.keep(minutes_awake=minutes)
        fatigue = self.fatigue_at(minutes)
        self._weigh(FATIGUE, fatigue.name, fatigue.minus, "until they sleep")

    def stay_up(self, minutes: int) -> int:
        """As many of these minutes as take no check. It returns how many that was."""
        spent = max(0, min(minutes, 2 * self.waking_day - self.awake))
        self.set_awake(self.awake + spent)
        return spent

    def set_penalties(self, count: int) -> None:
        self.keep(activity_penalties=count)
        minus = self.book.number("activity_penalty", activity_penalties=count) if count > 0 else 0
        self._weigh(
            ACTIVITY, "Activity Penalties", minus, "until they are rested off", "activity_penalty"
        )

    def set_alcohol(self, count: int) -> None:
        self.keep(alcohol=count)
        self._weigh(ALCOHOL, "Alcohol", count, "until it is rested or slept off")

    def unwind(self, minutes: int) -> None:
        """What time spent doing nothing takes off."""
        sobered = minutes // max(1, self.book.number("sobering_minutes"))
        self.set_penalties(self.count("activity_penalties") - minutes // REST_A_PENALTY)
        self.set_alcohol(self.count("alcohol") - sobered)
