"""A catalogue's skills and traits as a character holds them."""

from rules.names import plain
from rules.records import Changeable

MAX_STAT = 99
MAX_LEVEL = 99


class HeldSkill(Changeable):
    subject: str = ""
    level: int | None = None
    """None until the base cost is paid."""
    progress: int = 0
    """Points paid towards the next step."""
    additional: bool = False
    """Whether the skill was discounted because the character already had a related one."""
    built_on: int = 0
    """The level that another skill had granted when points were first put into this one."""


class HeldTrait(Changeable):
    key: str
    level: int = 1
    variant: str = ""
    subject: str = ""
    target: str = ""
    """The id of the skill or stat that the subject names, if it names one."""

    @property
    def id(self) -> str:
        return f"{self.key}:{self.target or plain(self.subject)}".rstrip(":")

    @property
    def source(self) -> str:
        """The key of its line on a sheet, and of its entry in `State.payments`."""
        return f"trait:{self.id}"


def key_of(id_: str) -> str:
    """The catalogue key in the id of a held skill or trait."""
    return id_.partition(":")[0]
