"""A sheet to fill in, on a screen or with a pencil. It needs nothing of a game but its rules."""

from functools import lru_cache

from django.template.loader import render_to_string

from characters.printing import grids
from characters.printing.layout import StatTable, rows_of
from characters.printing.printout import PaperSize, reminder_of
from characters.printing.typesetter import typeset
from rules.catalogue.rulebook import Rulebook
from rules.game import Game
from rules.sheet.lines import StatLine
from rules.values import Value

DETAILS_IN_A_ROW, STATS_IN_A_ROW = 4, 4


def blank_sheet(system: Game, campaign: str, paper: PaperSize = PaperSize.A4) -> bytes:
    # An average character's sheet supplies the panels. None of its numbers is printed.
    sheet, rulebook = system.sheet(system.average()), system.rulebook
    details = {"player": "Player"} | {key: each.name for key, each in rulebook.details.items()}
    details |= {"points": f"Unspent {rulebook.words.points}", "money": "Money"}
    tables = _stat_tables(rulebook)
    context = {
        "sheet": sheet,
        "words": rulebook.words,
        "paper": paper,
        "campaign": campaign,
        "details": rows_of(DETAILS_IN_A_ROW, (grids.Field(*pair) for pair in details.items())),
        "stats": [(table, rows_of(STATS_IN_A_ROW, table.lines)) for table in tables],
        "skills": grids.skills(rulebook),
        "small": rows_of(2, grids.small(sheet)),
        "wide": list(grids.wide(sheet)),
        "equipment": grids.equipment(),
        "reminder": reminder_of(rulebook),
        "skill_list": grids.skill_list(rulebook),
    }
    return _typeset(render_to_string("printing/blank/sheet.html", context))


def _stat_tables(rulebook: Rulebook) -> list[StatTable]:
    """Tables of all stats, except retired ones and optional derived ones."""
    tables: dict[str, StatTable] = {}
    for stat in rulebook.stats.values():
        if not (stat.retired or (stat.optional and stat.formula)):
            table = tables.setdefault(stat.group, StatTable(stat.group, []))
            table.lines.append(StatLine(stat, Value()))
    return list(tables.values())


@lru_cache(maxsize=8)
def _typeset(html: str) -> bytes:
    """Cached, as every member of a campaign asks for the same blank sheet."""
    return typeset(html, "blank.css", fillable=True)
