"""What goes on a printed sheet. These are plain values, so printing needs no database."""

import re
from base64 import b64encode
from dataclasses import dataclass
from enum import StrEnum

from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string

from calendar_app.arithmetic import WorldDate
from characters.printing.layout import PanelTable, SkillTable, paragraphs, rows_of, stat_tables
from characters.printing.typesetter import typeset
from rules.conditions import condition_lines
from rules.sheet import Sheet
from rules.state import Condition

NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|]')
FILE_NAME_BYTES = 200
"""File systems take 255, and browsers add a suffix while they download."""


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@dataclass(frozen=True, slots=True)
class Printout:
    sheet: Sheet
    name: str
    notes: str = ""
    player: str = ""
    campaign: str = ""
    date: WorldDate | None = None
    portrait: bytes = b""
    """A JPEG, four wide to five high."""

    @property
    def file_name(self) -> str:
        stem = " ".join(NOT_IN_FILE_NAMES.sub(" ", self.name).split())
        stem = stem.encode()[:FILE_NAME_BYTES].decode(errors="ignore").strip(". ")
        return f"{stem or 'Character'}.pdf"

    def _lasts(self, condition: Condition) -> str:
        if (days := condition.heals_in) is not None:
            return f"{days} day{pluralize(days)} to heal"
        if condition.lasts or condition.ends is None or self.date is None:
            return condition.lasts or "until it is ended"
        days = condition.ends - self.date.day
        return f"{days} more day{pluralize(days)}, to {self.date.calendar.date(condition.ends)}"

    def pdf(self, paper: Paper = Paper.A4) -> bytes:
        sheet = self.sheet
        context = {
            "printout": self,
            "sheet": sheet,
            "words": sheet.rulebook.words,
            "paper": paper,
            "portrait": b64encode(self.portrait).decode(),
            "stat_tables": stat_tables(sheet),
            "skills": SkillTable(sheet.skills),
            "panels": [PanelTable.of(panel, self.date) for panel in sheet.panels if panel.lines],
            "equipment": rows_of(3, (item for item in sheet.state.items.values() if not item.kind)),
            "conditions": [
                (line, self._lasts(line.condition))
                for line in condition_lines(sheet.rulebook, sheet.state)
            ],
            "notes": paragraphs(self.notes),
            "reminder": [f"printing/games/{sheet.rulebook.key}.html", "printing/no_reminder.html"],
        }
        return typeset(render_to_string("printing/sheet.html", context))
