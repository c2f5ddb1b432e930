"""What a day does to a member of a guild: the trade's profit, and the month's dues."""

from rules.catalogue.rulebook import Rulebook
from rules.downtime.character import WorkingCharacter
from rules.operations.inputs import Input
from rules.systems.percentile.membership import Guild

MAX_PROFIT = 100_000


def pays(guild: Guild) -> Input:
    advice = "Dues that are withheld, or that the purse cannot cover, become arrears."
    return Input(f"dues_{guild.id}", f"{guild.name}: pay the dues", "switch", True, advice)


def earns(book: Rulebook, guild: Guild) -> Input:
    label = f"{guild.name}: profit of a day in town ({book.words.currency})"
    advice = "It goes into the purse, and counts towards the month’s profit."
    return Input(f"profit_{guild.id}", label, "number", 0, advice, low=0, high=MAX_PROFIT)


def pass_day(character: WorkingCharacter, guild: Guild) -> None:
    book, after = character.book, guild
    if character.place == "town" and (profit := character.habits[f"profit_{guild.id}"] * 100):
        character.receive(profit, f"{guild.name}: profit")
        after = after.but(profit=after.profit + profit)
    if after.due <= character.day:
        after = _collect(character, after).but(
            profit=0, due=character.day + book.number("dues_days")
        )
    if after is not guild:
        character.state = after.put_in(character.state)


def _collect(character: WorkingCharacter, guild: Guild) -> Guild:
    book, dues = character.book, guild.dues
    if not dues:
        return guild
    is_willing = character.habits[f"dues_{guild.id}"]
    if is_willing and dues <= character.money:
        character.receive(-dues, f"{guild.name}: dues")
        character.note(f"dues:{guild.id}", f"{guild.name}: paid {book.money(dues)} in dues")
        return guild
    behind = guild.but(arrears=guild.arrears + dues, missed=guild.missed + 1)
    failed = "could not pay" if is_willing else "withheld"
    character.note(f"arrears:{guild.id}", f"{guild.name}: {failed} {book.money(dues)} in dues")
    if behind.is_outcast(book) and not guild.is_outcast(book):
        owed = book.money(behind.arrears)
        character.note(
            f"outcast:{guild.id}", f"{guild.name}: treated as an outsider, for {owed} owed"
        )
        if book.is_on("stop_for_arrears"):
            character.stop(
                f"{character.name} owes {owed} to {guild.name}, whose patience has run out."
            )
    return behind
