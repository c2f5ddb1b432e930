"""Hit points, and the states that losing them leads to.

A sheet keeps the damage, so that the hit points follow a change of attributes. It also keeps the
state, so that only damage fells anyone: a lowered attribute leaves them their last point.
"""

from enum import Enum

from rules.character.conditions import BINDING
from rules.character.figures import Figures
from rules.character.state import Condition
from rules.expressions.creation_dice import throw
from rules.expressions.dice import Dice
from rules.systems.the_game.body.amounts import sentences
from rules.values import counted, unsigned

COUNTS = {
    "stamina_damage": "Stamina damage",
    "critical_damage": "Critical damage",
    "coma_hours": "Hours that the coma leaves",
    "treatment": "Critical Hit Points restored, if System Shock is resisted",
    "days_rested": "Days of this week’s complete rest",
    "nursing": "Healing bonus a week",
    "minutes_awake": "Minutes awake",
    "hours_slept": "Hours slept since waking",
    "activity_penalties": "Activity Penalties",
    "alcohol": "Failures to resist alcohol",
}
BED_REST = f"{BINDING}bed-rest"


class Status(Enum):
    AWAKE = ""
    ASLEEP = "Asleep"
    UNCONSCIOUS = "Unconscious"
    COMATOSE = "Comatose"
    DEAD = "Dead"

    @property
    def id(self) -> str:
        """Of the condition that stands for it."""
        return BINDING + self.name.lower()

    @classmethod
    def among(cls, conditions: dict[str, Condition]) -> "Status":
        return next((status for status in cls if status.id in conditions), cls.AWAKE)


MEANS = {
    Status.ASLEEP: ("Too tired to stay awake.", "until they have slept"),
    Status.UNCONSCIOUS: ("All damage is Critical.", "until some Stamina heals"),
    Status.COMATOSE: ("Any more damage kills.", "until they are revived, or die"),
    Status.DEAD: ("", "for good, unless the DM ends it"),
}
"""The note of each status's condition, and how long it lasts."""


class Vitals:
    """A character's hit points and status. Methods update `state`, and some describe the change."""

    def __init__(self, figures: Figures) -> None:
        self.book, self.totals, self.state = figures.rulebook, figures.totals, figures.state
        self.full_stamina = max(1, self.totals["stamina"])
        self.full_critical = max(1, self.totals["critical_hit_points"])

    def count(self, key: str) -> int:
        return self.state.count(key)

    def keep(self, **counts: int) -> None:
        for key, count in counts.items():
            self.state = self.state.counting(key, COUNTS[key], max(0, count))

    def put(self, id_: str, condition: Condition | None) -> None:
        self.state = self.state.put("conditions", id_, condition)

    @property
    def status(self) -> Status:
        return Status.among(self.state.conditions)

    def become(self, status: Status) -> None:
        if status == self.status:
            return
        self.put(self.status.id, None)
        if status != Status.AWAKE:
            note, lasts = MEANS[status]
            self.put(status.id, Condition(name=status.value, note=note, lasts=lasts))
        if status != Status.COMATOSE:
            self.keep(coma_hours=0, treatment=0)
        if status in (Status.COMATOSE, Status.DEAD):
            self.get_up()

    @property
    def is_past_resting(self) -> bool:
        return self.status in (Status.COMATOSE, Status.DEAD)

    @property
    def stamina(self) -> int:
        if self.status == Status.UNCONSCIOUS:
            return 0
        return max(
            0 if self.is_past_resting else 1, self.full_stamina - self.count("stamina_damage")
        )

    @property
    def critical(self) -> int:
        left = self.full_critical - self.count("critical_damage")
        if self.status == Status.COMATOSE:
            return 0
        return min(0, left) if self.status == Status.DEAD else max(1, left)

    @property
    def standing(self) -> str:
        stamina, critical = self.stamina, unsigned(self.critical)
        return (
            f"Stamina {stamina} of {self.full_stamina}, Critical {critical} of {self.full_critical}"
        )

    def _store(self, stamina: int, critical: int) -> None:
        self.keep(
            stamina_damage=self.full_stamina - max(0, stamina),
            critical_damage=self.full_critical - critical,
        )

    def _live_with(self, stamina: int, critical: int) -> None:
        self._store(stamina, critical)
        self.become(Status.AWAKE if stamina > 0 else Status.UNCONSCIOUS)
        if not self.count("critical_damage"):
            self.get_up()

    def set_points(self, stamina: int, critical: int, dice: Dice) -> str:
        if critical > 0:
            self._live_with(stamina, critical)
            return ""
        self._store(stamina, critical)
        if critical < 0:
            self.become(Status.DEAD)
        elif self.status != Status.COMATOSE:
            hours = throw(str(self.book.settings["coma_hours"].value), dice)
            self.become(Status.COMATOSE)
            self.keep(coma_hours=max(1, hours.total))
            return f"Untreated, the coma kills in {self.time_left} ({hours.working})."
        return ""

    @property
    def time_left(self) -> str:
        return counted(self.count("coma_hours"), "hour")

    def is_critical(self, *, critical: bool) -> bool:
        """Whether damage that is dealt as one kind or the other is taken as Critical."""
        return critical or self.status in (Status.UNCONSCIOUS, Status.COMATOSE)

    def hurt(self, amount: int, dice: Dice, *, critical: bool) -> str:
        injury = amount if self.is_critical(critical=critical) else 0
        if self.book.is_on("excess_is_critical"):
            injury = max(injury, amount - self.stamina)
        broken = self.get_up()
        coma = self.set_points(self.stamina - amount, self.critical - injury, dice)
        return sentences(self.standing, self.status.value, coma, broken)

    def heal(self, *, stamina: int = 0, critical: int = 0) -> None:
        """Heal someone who is neither comatose nor dead. It wakes the unconscious, not sleepers."""
        asleep = self.status == Status.ASLEEP
        self._live_with(self.stamina + stamina, self.critical + critical)
        if asleep:
            self.become(Status.ASLEEP)

    def treat(self, points: int) -> None:
        """Treat someone comatose. The points count only once they resist System Shock."""
        self.keep(treatment=min(self.full_critical, self.count("treatment") + points))

    def revive(self, *, resisted: bool) -> str:
        if resisted:
            self._live_with(self.stamina, max(1, self.count("treatment")))
            return sentences("Out of the coma", self.standing, self.status.value)
        if self.book.is_on("failed_revival_kills"):
            self.become(Status.DEAD)
            return "Does not revive, and is dead."
        self.keep(treatment=0)
        return "Does not revive. Another treatment allows another check."

    def linger(self, hours: int) -> str:
        """Pass hours in a coma, which may kill, and describe the result."""
        self.keep(coma_hours=self.count("coma_hours") - hours)
        if self.count("coma_hours"):
            return f"The coma kills in {self.time_left}."
        self.become(Status.DEAD)
        return "Died in the coma."

    @property
    def is_in_bed(self) -> bool:
        return BED_REST in self.state.conditions

    def take_to_bed(self, nursing: int) -> None:
        note = "Each whole week heals Critical Hit Points."
        lasts = "until they are healed, get up, fight or are hurt"
        self.put(BED_REST, Condition(name="Complete rest", note=note, lasts=lasts))
        self.keep(nursing=nursing)

    def get_up(self) -> str:
        if not self.is_in_bed:
            return ""
        self.put(BED_REST, None)
        self.keep(days_rested=0, nursing=0)
        return "The complete rest is broken."
