"""The quantities and names in a line of equipment, as people type it or paste it from a table."""

import re

from rules.errors import Refusal
from rules.state import Item

COUNT = r"(?P<count>\d{1,3}(?:,\d{3}){1,2}|\d{1,9})"
UNITS = (
    r"(?:feet|foot|ft|inch|inches|in|yards?|yds?|met(?:er|re)s?|m|cm|pounds?|lbs?|kg|oz|ounces?"
    r"|pints?|gallons?|lit(?:er|re)s?|days?|weeks?|handed|h|man|person|gold|silver|gp|sp)\b"
)
"""After a number, these make it a measure and no count: 10 foot pole."""
COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{COUNT} ?(?:x |[×*])(?P<name>.+)",
        rf"[x×] ?{COUNT} (?P<name>.+)",
        rf"(?P<name>.+?),?(?: x| ?[×*]) ?{COUNT}",
        rf"(?P<name>.+?) ?[(\[][x×]? ?{COUNT} ?[x×]?[)\]]",
        rf"(?P<name>.+?)(?<!\d)(?: ?[:;,=] ?| [-–—] | qty:? ?){COUNT}",
        rf"(?P<name>.+?) {COUNT} ?[x×]",
        rf"(?P<name>.+?[a-z]{{2}}(?<!s)s) {COUNT}",
        rf"{COUNT} (?!{UNITS})(?P<name>[^\W\d].*)",
    )
]
COUNT_CELL = re.compile(rf"[x×]? ?{COUNT}(?:\.0+)? ?[x×]?", re.IGNORECASE)
HEADINGS = {"item", "items", "name", "equipment", "qty", "quantity", "count", "number", "#", "note"}
NEW_ITEM = re.compile(rf"\d+ ?[x×*] ?\D|\d+ (?!{UNITS})[^\W\d]", re.IGNORECASE)
TICK_BOX = re.compile(r"^(?:\[[ xX]?\]|[☐☑☒✓✔]) ?")


def _number(found: re.Match[str]) -> int:
    return int(found["count"].replace(",", ""))


def counted_item(text: str) -> Item:
    if found := next(filter(None, (pattern.fullmatch(text) for pattern in COUNTED)), None):
        return Item(name=found["name"].strip(), quantity=_number(found))
    return Item(name=text)


def row_items(cells: list[str]) -> list[Item]:
    """A table's row: a name, a quantity on either side of it, and the rest as a note."""
    is_heading = sum(cell.casefold().rstrip(".:") in HEADINGS for cell in cells) > 1
    if is_heading or not any(cell.strip(":- ") for cell in cells):
        return []
    counts = [found for cell in cells if (found := COUNT_CELL.fullmatch(cell))]
    texts = [cell for cell in cells if not COUNT_CELL.fullmatch(cell)]
    if not texts:
        raise Refusal("This row has a number and no name.")
    if len(counts) > 1:
        raise Refusal(f"{texts[0][:60]} has several numbers. Keep only the one that says how many.")
    note = ", ".join(texts[1:])
    if counts:
        return [Item(name=texts[0], quantity=_number(counts[0]), note=note)]
    return [counted_item(texts[0]).but(note=note)]


def _is_another(before: str, piece: str, *, is_pair: bool) -> bool:
    if before[-1:].isdigit() and re.match(r"\d{3}\b", piece):
        return False
    # A long name runs on: Letter from Oren, Duke of Hovair.
    runs_on = is_pair and len(before.split()) > 2
    return bool(NEW_ITEM.match(piece.strip())) or (piece.strip()[0].isupper() and not runs_on)


def line_items(pieces: list[str]) -> list[Item]:
    """A line, parted at its commas. `Rope, Torch` is two things, and `Rope, 50 feet` is one."""
    names = [TICK_BOX.sub("", pieces[0])]
    described = 0
    for piece in pieces[1:]:
        if _is_another(names[-1], piece, is_pair=len(pieces) == 2):
            names.append(piece)
        else:
            names[-1] += f",{piece}"
            described += piece.strip()[0].isalpha()
    if described > 1:
        raise Refusal(
            f"Is “{','.join(pieces)[:60]}” several things? Give each a line of its own, "
            "or put what describes one thing in brackets."
        )
    return [counted_item(name.strip()) for name in names if name.strip()]
