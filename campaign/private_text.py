"""Passages that other Markdown editors hide, and that a writer therefore takes for private.

They are front matter, comments and secret callouts. Marks in code, or after a backslash, are text.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from textwrap import dedent

from rules.errors import Refusal

CODE = r"""
    ^[ ]{0,3}(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?s:.*?)\n[ ]{0,3}(?P=fence)[`~]*
  | (?<!`)(?P<ticks>`++)[^`\n]++(?P=ticks)
  | \\[\\`%<\[]
"""
"""What Markdown shows as it was typed, for `re.VERBOSE` and `re.MULTILINE`."""

KEY = r"[\w\"'][^:\n]{0,80}+:(?:[ \t][^\n]*+)?\n"
YAML_LINE = rf"(?:{KEY}|(?:[ \t\#]|-[ ])[^\n]*+\n)"
DMS = r"(?:[dg]m|keeper|referee)"
MARKS = re.compile(
    rf"""
    {CODE}
  | (?<![a-z])d%%(?!\w)  # percentile dice
  | \A\ufeff?\s*+---[ \t]*\n(?P<front>(?:\#[^\n]*+\n|\n)*+{KEY}(?s:.*?))^(?:---|\.\.\.)[ \t]*$
    # A note may be pasted below other text, where only strict YAML is told from a scene break.
  | (?<![-|])---[ \t]*\n(?P<pasted_front>{KEY}{YAML_LINE}{{0,200}}+)---[ \t]*$
  | %%(?P<percent>(?s:.*?))%%
  | (?<!\S)%%(?P<unclosed>(?s:.*))
  | <!--(?P<html>(?s:.*?))(?:-->|\Z)
  | <section\b[^<>]{{0,200}}?\bclass=["']?secret\b(?![ ]revealed)[^<>]{{0,200}}>
    (?P<section>(?s:.*?))(?:</section>|\Z)
  | ^[ ]{{0,3}}\[(?://|comment|_?)\]:[ ]*+(?:\#|<>)[ ]++[("'](?P<reference>[^\n]*)[)"'][ ]*$
  | ^(?P<quote>(?:[ \t>]|[-*+][ ]|\d{{1,9}}[.)][ ])*>)[ \t]*+\[!(?:
        (?:secrets?|private|hidden|spoilers?|{DMS}(?:only|notes?)?)(?![a-z])[^\]\n]{{0,80}}\][+-]?
      | [^\]\n]{{1,80}}\][+-]?(?=[ ]*+(?:for[ ]the[ ])?{DMS}(?:['’]?s)?[ -](?:only|notes?|eyes))
    )(?P<callout>[^\n]*)
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
COMMENTS = {"percent", "unclosed", "html", "section", "reference"}
NEXT_LINE = re.compile(r"\n(?P<quote>(?:[ \t]*+>)*)[ ]?(?P<words>[^\n]*)")
BLOCK_START = re.compile(r"[ ]*(?:#{1,6} |[-*+] |1[.)] |---|```|~~~)")
MARKUP = re.compile(r"\]\([^)]*\)|\[!\w+\]|[\[\]*_`|>#~%<\\]")
CONTEXT = 6
"""How many of the words before a comment say where it stood."""


@dataclass(frozen=True, slots=True)
class Passage:
    title: str
    body: str

    def __str__(self) -> str:
        """As a secret callout, which stays private wherever it is moved or pasted."""
        lines = [f"[!secret] {self.title}", *self.body.splitlines()]
        return "\n".join(f"> {line}".rstrip() for line in lines)


def split(typed: str) -> tuple[str, list[Passage]]:
    """The text without its private passages, and those. A text that has none is left as it is."""
    text = re.sub(r"\r\n?", "\n", typed)
    kept, passages, gap, done = [""], [], "", 0
    for found, end, quoted in _marked(text):
        gap = _append(kept, gap, text[done : found.start()])
        passages.append(_passage(found, quoted, kept[-1]))
        done = end
    if not passages:
        return typed, []
    _append(kept, gap, text[done:])
    return "".join(kept).strip("\n"), [each for each in passages if each.body]


def appended(text: str, passages: Iterable[Passage]) -> str:
    """A text with those of the passages that it lacks, as when a note is pasted a second time."""
    blocks = set(text.split("\n\n"))
    new = [block for block in dict.fromkeys(map(str, passages)) if block not in blocks]
    return "\n\n".join(filter(None, [text, *new]))


def refuse_private(text: str, *, field: str, instead: str) -> None:
    """For a box that has no private part to move a passage to."""
    if passages := split(text)[1]:
        words = " ".join(passages[0].body.split())[:60]
        raise Refusal(
            f"“{words}” is marked as private, but here others would read it. "
            f"Take it out, remove its marks, or {instead}.",
            field=field,
        )


def _marked(text: str) -> Iterator[tuple[re.Match[str], int, list[str]]]:
    """Each mark, where its passage ends, and the further lines of a callout."""
    end = 0
    while found := MARKS.search(text, end):
        end, quoted = found.end(), list[str]()
        if found.lastgroup == "callout":
            end, quoted = _rest_of_quote(text, end, depth=found["quote"].count(">"))
        if found.lastgroup not in {None, "fence", "ticks"}:
            yield found, end, quoted


def _rest_of_quote(text: str, end: int, *, depth: int) -> tuple[int, list[str]]:
    """As in CommonMark, a line without its `>` still belongs to the paragraph above it."""
    lines: list[str] = []
    while line := NEXT_LINE.match(text, end):
        deeper, words = line["quote"].count(">") - depth, line["words"]
        in_paragraph = not lines or lines[-1].strip()
        if deeper < 0 and not (in_paragraph and words.strip() and not BLOCK_START.match(words)):
            break
        lines.append("> " * deeper + words)
        end = line.end()
    return end, lines


def _passage(found: re.Match[str], quoted: list[str], before: str) -> Passage:
    kind = found.lastgroup or ""
    words = dedent(found[kind]).strip()
    if kind in COMMENTS:
        last = MARKUP.sub("", before[-300:].rpartition("\n")[2]).split()[-CONTEXT:]
        return Passage(f"After “{' '.join(last)}”" if last else "Comment", words)
    if kind != "callout":
        return Passage("Properties", words)
    body = "\n".join(quoted).strip("\n")
    return Passage(words, body) if body.strip() else Passage("", words)


def _append(kept: list[str], gap: str, piece: str) -> str:
    """Add what follows a cut. Of the white space on its two sides, one stays and shows no trace.

    `gap` is the white space before the cut. The result is that at the end of the piece.
    """
    words = piece.strip()
    leading = piece[: len(piece) - len(piece.lstrip())]
    gap = max(gap, leading, key=lambda space: (space.count("\n"), bool(space)))
    if not words:
        return gap
    kept += [gap if len(kept) > 1 or "\n" in gap else "", words]
    return piece[len(leading) + len(words) :]
