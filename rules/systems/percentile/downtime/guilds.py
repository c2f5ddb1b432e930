"""Guilds on the sheet, on the DM's screen and as the days pass."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.character.figures import Figures
from rules.character.state import State
from rules.checks.procedure import Procedure
from rules.checks.rolls import Button, Contestant
from rules.downtime.character import WorkingCharacter
from rules.downtime.day import Day
from rules.downtime.forecast import Notice
from rules.downtime.loop import Today
from rules.downtime.plans import PartyMember
from rules.game import Chapter
from rules.operations.inputs import Input
from rules.sheet.panels import Panel, PanelLine
from rules.systems.percentile.downtime import dues
from rules.systems.percentile.downtime.guild_operations import Business, join
from rules.systems.percentile.downtime.masterworks import MakingMasterwork, obstacle
from rules.systems.percentile.membership import Guild, Masterwork
from rules.values import counted

VERDICTS = {
    "waiting": "The DM gives the masters’ verdict.",
    "accepted": "The masters accepted it.",
    "rejected": "The masters turned it down.",
}


class Guilds(Chapter):
    def panels(self, figures: Figures) -> Iterator[Panel]:
        guilds = Guild.all_in(figures.state)
        lines = [line for guild in guilds for line in self._lines(figures, guild)]
        empty = "In no guild. A guild protects its members, ranks them and takes monthly dues."
        yield Panel("guilds", "Guilds", lines, empty, operations=[join(figures)])

    def _lines(self, figures: Figures, guild: Guild) -> Iterator[PanelLine]:
        business = Business(self.book, figures.state, guild)
        work = Masterwork.find(figures.state, guild.id)
        make = Button(f"masterwork:{guild.id}", "Masterwork")
        yield PanelLine(
            guild.name,
            guild.rank.capitalize(),
            self._skill_note(figures, guild),
            rolls=[] if obstacle(figures.state, guild) else [make],
            operations=[business.standing, business.leave],
        )
        owed = PanelLine(
            f"Dues to {guild.name}", self.book.money(guild.dues), "Next on", day=guild.due
        )
        if guild.share:
            profit = self.book.money(guild.profit)
            note = f"{guild.terms(self.book)}. The month’s profit is {profit}. Next on"
            yield replace(owed, note=note, operations=[business.profit])
        elif guild.flat:
            yield owed
        if guild.arrears:
            yield replace(self._arrears(guild), operations=[business.pay])
        if work:
            judge = [business.judge(work)] * (work.verdict == "waiting")
            note = f"Made by {work.margin}. {VERDICTS[work.verdict]}"
            yield PanelLine(f"Masterwork: {work.name}", note=note, operations=judge)

    def _skill_note(self, figures: Figures, guild: Guild) -> str:
        ref = guild.ref(self.book)
        level = figures.level(ref) or 0
        band = self.book.charts["guild_labels"].band(level)
        differs = band and band.key != guild.rank.removeprefix("guild")
        return f"{ref.name} {level}%" + (f": {band.name} by skill" if band and differs else "")

    def _arrears(self, guild: Guild) -> PanelLine:
        is_outcast, patience = guild.is_outcast(self.book), self.book.number("dues_patience")
        missed = f"{counted(guild.missed, 'payment')} missed. " * bool(guild.missed)
        if is_outcast:
            threat = "Treated as an outsider until all is paid."
        else:
            threat = f"The guild turns on a member who misses {patience}."
        owed = self.book.money(guild.arrears)
        return PanelLine(f"Arrears to {guild.name}", owed, missed + threat, alarming=is_outcast)

    def party_panels(self, party: Sequence[Contestant]) -> Iterator[Panel]:
        if lines := [replace(each, about=who.id) for who in party for each in self._business(who)]:
            yield Panel("guilds", "Guild business", lines)

    def _business(self, who: Contestant) -> Iterator[PanelLine]:
        for guild in Guild.all_in(who.state):
            if guild.arrears:
                yield replace(self._arrears(guild), label=f"{who.name} owes {guild.name}")
            if (work := Masterwork.find(who.state, guild.id)) and work.verdict == "waiting":
                note = f"Made by {work.margin}, for {guild.name}. Judge it on the sheet."
                yield PanelLine(f"{who.name}’s masterwork: {work.name}", note=note)

    def procedure(self, actor: Contestant, what: str) -> Procedure | None:
        kind, _, id_ = what.partition(":")
        guild = Guild.find(actor.state, id_) if kind == "masterwork" else None
        return MakingMasterwork(self.game, actor, guild) if guild else None

    def habits(self, state: State) -> Iterator[Input]:
        for guild in Guild.all_in(state):
            yield dues.earns(self.book, guild)
            if guild.terms(self.book):
                yield dues.pays(guild)

    def preview(self, who: PartyMember, days: Sequence[Day]) -> Iterator[Notice]:
        for guild in Guild.all_in(who.state):
            if (terms := guild.terms(self.book)) and guild.due <= days[-1].number:
                text = f"{who.name}’s next dues to {guild.name}: {terms}."
                yield Notice(who.id, max(guild.due, days[0].number), text)

    def pass_day(self, character: WorkingCharacter, today: Today) -> None:
        for guild in Guild.all_in(character.state):
            dues.pass_day(character, guild)
