"""The HTML of other programs' notes, as plain text."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

from campaign.private_text import split

LONGEST_NAME = 200
BLOCKS = {"p", "div", "section", "blockquote", "ul", "ol", "table", "h1", "h2", "h3", "h4", "h5"}
LINES = {"br", "li", "tr"}
UNREAD = {"script", "style"}
UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Prose:
    text: str
    has_secret: bool
    had_markup: bool


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.has_secret = self.had_markup = self.skipping = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # Foundry shows a block of this class only to those who own the note.
        self.has_secret |= "secret" in (dict(attrs).get("class") or "").split()
        self.had_markup |= tag not in {"p", "br", "div"}
        self.skipping = tag in UNREAD
        self.pieces.append("\n\n" if tag in BLOCKS else "\n" if tag in LINES else "")

    def handle_endtag(self, tag: str) -> None:
        self.skipping = False
        self.pieces.append("\n\n" if tag in BLOCKS else " " if tag in {"td", "th"} else "")

    def handle_data(self, data: str) -> None:
        if not self.skipping:
            self.pieces.append(data)


def read_html(html: str) -> Prose:
    reader = _Reader()
    # The parser raises on a marked section that it does not know.
    reader.feed(html.replace("<![", "&lt;!["))
    reader.close()
    lines = UNPRINTABLE.sub("", "".join(reader.pieces)).splitlines()
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in lines))
    has_secret = reader.has_secret or bool(split(text)[1])
    return Prose(text.strip(), has_secret, reader.had_markup)


def one_line(name: str) -> str:
    return " ".join(UNPRINTABLE.sub("", name).split())[:LONGEST_NAME]
