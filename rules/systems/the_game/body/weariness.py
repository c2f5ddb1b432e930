"""Counting the hours awake, the hard work and the drink, and resting them off."""

from rules.systems.the_game.body.vitals import Vitals
from rules.systems.the_game.body.weights import Fatigue, fatigue_after, waking_day

REST_A_PENALTY = 15
"""Minutes."""


class Weariness(Vitals):
    @property
    def waking_day(self) -> int:
        return waking_day(self.totals["fitness"])

    @property
    def awake(self) -> int:
        return self.count("minutes_awake")

    def fatigue_at(self, minutes: int) -> Fatigue:
        return fatigue_after(minutes, self.totals["fitness"])

    @property
    def next_check(self) -> int:
        """The minutes awake that a check wins now, or 0 if none is needed yet."""
        return self.fatigue_at(self.awake + 1).check_every

    def stay_up(self, minutes: int) -> int:
        """As many of these minutes as take no check. It returns how many that was."""
        spent = max(0, min(minutes, 2 * self.waking_day - self.awake))
        self.keep(minutes_awake=self.awake + spent)
        return spent

    def unwind(self, minutes: int) -> None:
        """What time spent doing nothing takes off."""
        sobered = minutes // max(1, self.book.number("sobering_minutes"))
        self.keep(activity_penalties=self.count("activity_penalties") - minutes // REST_A_PENALTY)
        self.keep(alcohol=self.count("alcohol") - sobered)
