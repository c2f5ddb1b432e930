"""What a sheet keeps only for so many days."""

from pydantic import Field

from rules.character.memos import SheetRecord
from rules.character.state import State
from rules.downtime.character import WorkingCharacter
from rules.operations.inputs import Input
from rules.values import counted

MOST_DAYS = 3650


class Lapsing(SheetRecord):
    days_left: int = Field(0, ge=0, le=MOST_DAYS)
    """With 0, it lasts for good."""

    @property
    def lasts(self) -> str:
        """A phrase such as ", with 3 days left", or "" if it is permanent."""
        return f", with {counted(self.days_left, 'day')} left" if self.days_left else ""

    def lapsed(self, state: State) -> tuple[State, str]:
        """The sheet once the days have run out, and the news of it."""
        return self.taken_from(state), f"{self.name} lapsed"

    @classmethod
    def pass_day(cls, character: WorkingCharacter) -> None:
        for kept in cls.all_in(character.state):
            if kept.days_left > 1:
                character.state = kept.but(days_left=kept.days_left - 1).put_in(character.state)
            elif kept.days_left:
                character.state, news = kept.lapsed(character.state)
                character.note(f"lapsed:{cls.kind}:{kept.id}", news)


def days_input(initial: int, about: str) -> Input:
    days = initial or None
    return Input("days", "Days left", "number", days, about, low=0, high=MOST_DAYS)
