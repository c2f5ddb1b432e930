"""What goes on a printed sheet. These are plain values, so printing needs no database."""

import re
import unicodedata
from base64 import b64encode
from dataclasses import dataclass
from enum import StrEnum

from django.template.loader import render_to_string

from calendar_app.arithmetic import WorldDate
from characters.printing.layout import TickBoxes, paragraphs, rows_of, stat_tables
from characters.printing.typesetter import typeset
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

    def _days_left(self, condition: Condition) -> int | None:
        return condition.ends - self.date.day if self.date and condition.ends is not None else None

    def pdf(self, paper: Paper = Paper.A4) -> bytes:
        sheet = self.sheet
        context = {
            "printout": self,
            "sheet": sheet,
            "words": sheet.rulebook.words,
            "paper": paper,
            "portrait": b64encode(self.portrait).decode(),
            "stat_tables": stat_tables(sheet),
            "skills": [(line, TickBoxes.for_step(line.step)) for line in sheet.skills],
            "equipment": rows_of(3, (item for item in sheet.state.items.values() if not item.kind)),
            "conditions": [(c, self._days_left(c)) for c in sheet.state.conditions.values()],
            "notes": paragraphs(self.notes),
            "reminder": f"printing/games/{sheet.rulebook.key}.html",
        }
        html = render_to_string("printing/sheet.html", context)
        # An accent typed apart from its letter would come from another of the font's subsets.
        return typeset(unicodedata.normalize("NFC", html))
