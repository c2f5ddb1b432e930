"""Followers, who come for a character's name, and henchmen, who come for pay."""

from collections.abc import Iterator

from pydantic import Field, NonNegativeInt

from rules.catalogue.held import MAX_LEVEL
from rules.character.figures import Figures
from rules.character.memos import SheetRecord, SingleRecord
from rules.downtime.character import WorkingCharacter
from rules.downtime.loop import Today
from rules.errors import Refusal
from rules.game import Chapter
from rules.operations.inputs import Input, Option
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.sheet.panels import Panel, PanelLine
from rules.systems.the_game.epithets import renown_level

WHEREABOUTS = [
    Option("here", "In attendance"),
    Option("away", "Elsewhere for now"),
    Option("gone", "Gone for good"),
]


class Retainer(SheetRecord):
    kind = "retainer"
    follows: bool = False
    """A follower. Anyone else is a henchman."""
    level: int = Field(0, ge=0, le=MAX_LEVEL)
    """The level of their best skill."""
    about: str = ""
    away: bool = False

    @property
    def role(self) -> str:
        return "follower" if self.follows else "henchman"

    @property
    def says(self) -> str:
        told = (self.role, f"level {self.level}", self.about, "elsewhere" if self.away else "")
        return ", ".join(filter(None, told))


class Following(SingleRecord):
    """The count of all followers that the character has ever had, including those who left."""

    kind = "following"
    name: str = "Followers so far"
    ever: NonNegativeInt

    @property
    def says(self) -> str:
        return str(self.ever)


class Household:
    """One character's retainers, and the limits on them."""

    def __init__(self, figures: Figures) -> None:
        self.figures, self.state = figures, figures.state
        self.members = Retainer.all_in(self.state)
        self.attending = sum(not member.away for member in self.members)
        self.room = max(0, figures.totals["charisma"])
        following = sum(member.follows for member in self.members)
        recorded = Following.of(self.state)
        self.followers_ever = max(following, recorded.ever if recorded else 0)
        self.lifetime = max(0, figures.totals["lifetime_followers"])
        self.best_level = max((held.level for held in figures.skills.values()), default=0)

    @property
    def why_none_would_follow(self) -> str:
        if not renown_level(self.state):
            return "Nobody follows someone below Renown Level 1."
        if self.followers_ever >= self.lifetime:
            return f"No more followers will come: the limit for a lifetime is {self.lifetime}."
        return ""

    def _keeping(self, new: Retainer, old: Retainer | None, *, by_dm: bool) -> SheetChange:
        """Save a retainer. Only changes are checked, so a lowered limit forces nobody out."""
        state, newly_follows = self.state, new.follows and not (old and old.follows)
        if newly_follows:
            if why := self.why_none_would_follow if by_dm else "Only a DM can make a follower.":
                raise Refusal(why)
            state = Following(ever=self.followers_ever + 1).put_in(state)
        judged = old is None or newly_follows or new.level > old.level
        if judged and new.level > self.best_level and (new.follows or not by_dm):
            unless = "" if new.follows else ", unless a DM hires them"
            told = (
                f"A {new.role} cannot be above the character’s best skill, level {self.best_level}"
            )
            raise Refusal(f"{told}{unless}.", field="level")
        if not new.away and (old is None or old.away) and self.attending >= self.room:
            raise Refusal(f"Charisma allows {self.room} in attendance at once.", field="where")
        summary = f"{new.name}: {new.says}" if old else f"Took on {new.name} as a {new.role}"
        return SheetChange(summary, "", new.put_in(state))

    def _inputs(self, old: Retainer | None) -> list[Input]:
        level = old.level if old else min(1, self.best_level)
        where = "away" if old and old.away else "here"
        return [
            Input("about", "Skills, pay and the like", "line", old and old.about),
            Input(
                "level",
                "Level of their best skill",
                "number",
                level,
                low=0,
                high=MAX_LEVEL,
                required=True,
            ),
            Input(
                "where", "Where", "choice", where, options=WHEREABOUTS if old else WHEREABOUTS[:2]
            ),
        ]

    @staticmethod
    def _described(who: Retainer, context: Context) -> Retainer:
        given = context.answers
        return who.but(about=given["about"], level=given["level"], away=given["where"] == "away")

    def taking_on(self, *, follows: bool) -> SheetOperation:
        def effect(context: Context) -> SheetChange:
            new = self._described(Retainer(name=context.answers["name"], follows=follows), context)
            if Retainer.find(self.state, new.id):
                raise Refusal("Someone of that name is already on the sheet.", field="name")
            return self._keeping(new, None, by_dm=context.by_dm)

        inputs = [Input("name", "Name", required=True), *self._inputs(None)]
        if follows:
            return Operation("follower", "Add a follower", effect, inputs, dm_only=True)
        return Operation("henchman", "Hire", effect, inputs, title="Hire a henchman")

    def changing(self, old: Retainer) -> SheetOperation:
        def effect(context: Context) -> SheetChange:
            if context.answers["where"] == "gone":
                return SheetChange(f"{old.name} left for good", "", old.taken_from(self.state))
            new = self._described(old, context).but(
                follows=context.answers.get("follows", old.follows)
            )
            return self._keeping(new, old, by_dm=context.by_dm)

        inputs = self._inputs(old)
        if not (old.follows or self.why_none_would_follow):
            inputs.append(Input("follows", "Becomes a follower", "switch", help="Only by the DM."))
        return Operation(
            f"retainer:{old.id}", "Change", effect, inputs, title=old.name, quote=old.says
        )

    @property
    def lines(self) -> Iterator[PanelLine]:
        if self.members or self.followers_ever:
            yield PanelLine(
                "In attendance",
                f"{self.attending} of {self.room}",
                f"Followers so far: {self.followers_ever} of {self.lifetime} in a lifetime.",
                alarming=self.attending > self.room,
            )
        for member in self.members:
            note = member.says[0].upper() + member.says[1:]
            yield PanelLine(member.name, note=note, operations=[self.changing(member)])


class Retinue(Chapter):
    def panels(self, figures: Figures) -> Iterator[Panel]:
        household = Household(figures)
        operations = [household.taking_on(follows=False)]
        if not household.why_none_would_follow:
            operations.append(household.taking_on(follows=True))
        empty = "Nobody yet. Henchmen work for pay, and followers come from Renown Level 1."
        yield Panel(
            "retinue", "Followers and henchmen", list(household.lines), empty, operations=operations
        )

    def pass_day(self, character: WorkingCharacter, today: Today) -> None:
        every = self.book.number("follower_days")
        due = every > 0 and character.day % every == 0
        if due and not Household(character.figures).why_none_would_follow:
            character.note("followers", "A chance to attract a follower, for the DM to settle")
