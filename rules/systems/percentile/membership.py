"""What a sheet keeps about its guilds."""

from typing import ClassVar, Literal

from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.catalogue.schema import Skill
from rules.character.memos import SheetRecord
from rules.character.state import State
from rules.names import plain

Rank = Literal["apprentice", "journeyman", "master", "guildmaster"]
RANKS: dict[Rank, str] = {
    "apprentice": "Works for a master, who keeps what is made and provides a living",
    "journeyman": "Has a practice of their own",
    "master": "The masters have accepted a masterwork",
    "guildmaster": "Elected by the masters to run the guild",
}


class Guild(SheetRecord):
    """One character's membership. Money is in hundredths."""

    kind: ClassVar[str] = "guild"

    skill: str
    """The catalogue key of the guild's skill."""
    subject: str = ""
    rank: Rank = "apprentice"
    flat: int = 0
    share: int = 0
    """The percentage of a month's profit that is owed."""
    profit: int = 0
    """The profit since the last dues."""
    due: int = 0
    """The day of the next dues."""
    arrears: int = 0
    missed: int = 0
    """How many dues have been missed since the member was last paid up."""

    @property
    def dates(self) -> tuple[str, ...]:
        return ("due",)

    @property
    def says(self) -> str:
        return self.rank + (f", {self.missed} dues missed" if self.missed else "")

    def ref(self, book: Rulebook) -> SkillRef:
        """The guild's skill. It may be one that the DM added and has since deleted."""
        gone = Skill(key=self.skill, name=self.skill.replace("_", " ").capitalize(), group="")
        return SkillRef(book.skills.get(self.skill, gone), self.subject)

    @property
    def dues(self) -> int:
        """The dues for the month so far: the flat fee, plus a share of any profit."""
        return self.flat + max(0, self.profit) * self.share // 100

    def terms(self, book: Rulebook) -> str:
        parts = [book.money(self.flat)] if self.flat else []
        parts += [f"{self.share}% of profit"] if self.share else []
        return " and ".join(parts)

    def is_outcast(self, book: Rulebook) -> bool:
        return self.missed >= book.number("dues_patience")

    def owing(self, arrears: int) -> "Guild":
        return self.but(arrears=arrears, missed=self.missed if arrears else 0)


class Masterwork(SheetRecord):
    kind: ClassVar[str] = "masterwork"

    guild: str
    """The guild's id."""
    margin: int = 0
    verdict: Literal["waiting", "accepted", "rejected"] = "waiting"

    @property
    def id(self) -> str:
        """The guild's id, so that only the latest masterwork for each guild is kept."""
        return self.guild

    @property
    def says(self) -> str:
        return "waiting for the masters" if self.verdict == "waiting" else self.verdict


def guild_for(state: State, ref: SkillRef) -> Guild | None:
    """A guild of this skill that the character belongs to."""
    own = (ref.skill.key, plain(ref.subject))
    return next((g for g in Guild.all_in(state) if (g.skill, plain(g.subject)) == own), None)
