"""Diffs of texts, and three-way merges."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import Match, SequenceMatcher
from itertools import accumulate, groupby, pairwise

EFFORT = 40
"""The comparison budget of a diff, for each line or word."""
CONTEXT = 12
"""How many unchanged words are shown on each side of a change."""


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces the lines or words from `start` up to `stop` with `new`."""

    start: int
    stop: int
    new: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    change: str = ""
    """`added`, `removed`, or nothing."""


@dataclass(frozen=True, slots=True)
class Overlap:
    """A passage that two people changed differently."""

    theirs: str
    mine: str


class _Matcher(SequenceMatcher[str]):
    """A `SequenceMatcher` that treats the rest as one large change once its budget is spent.

    A repetitive text could otherwise take minutes, with the campaign locked.
    """

    b2j: dict[str, list[int]]

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__(None, old, new)
        costs = (1 + len(self.b2j.get(piece, ())) for piece in old)
        self._cost_up_to = list(accumulate(costs, initial=0))
        self._effort = EFFORT * (len(old) + len(new))

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        cost = self._cost_up_to[-1 if ahi is None else ahi] - self._cost_up_to[alo]
        if cost > self._effort:
            return Match(alo, blo, 0)
        self._effort -= cost
        return super().find_longest_match(alo, ahi, blo, bhi)


def merge(base: str, theirs: str, mine: str) -> tuple[str, list[Overlap]]:
    """A text with both people's changes. Where they overlap it has both passages, theirs first."""
    if base in (theirs, mine) or theirs == mine:
        return (mine if theirs == base else theirs), []
    merged, overlaps = [], []
    for was, their, my in _stretches(_lines(base), _lines(theirs), _lines(mine)):
        if (settled := _settle(was, their, my)) is None:
            settled = _merge_words(was, their, my) if was else _both(their, my)
        if settled is None:
            overlaps.append(Overlap(their.strip("\n"), my.strip("\n")))
            settled = _both(their, my)
        merged.append(settled)
    return "".join(merged).strip("\n"), overlaps


def changes(old: str, new: str) -> list[Run]:
    """What was removed and added, among a few of the words around it."""
    joined = [
        Run("".join(run.text for run in alike), change)
        for change, alike in groupby(_all_runs(old, new), lambda run: run.change)
    ]
    return [run if run.change else Run(_shortened(run.text)) for run in joined]


def added_places(old: str, new: str) -> set[int]:
    """The indexes of the characters of `new` that were added."""
    places, start = set[int](), 0
    for run in _all_runs(old, new):
        if run.change == "added":
            places.update(range(start, start + len(run.text)))
        if run.change != "removed":
            start += len(run.text)
    return places


def take_out(before: str, after: str, now: str) -> tuple[str, str]:
    """`now` without the lines that `after` added to the end of `before`, and those lines.

    A line still counts if it has since been moved, or reworded in less than half its words.
    """
    was, lines = _lines(after), _lines(now)
    first = len(_lines(before))
    added = {line for line in was[first:] if line.strip()} - set(was[:first])
    rest, taken = list[str](), list[str]()
    last = rest
    for tag, start, stop, low, high in _Matcher(was, lines).get_opcodes():
        replaced = _vocabulary("".join(was[max(start, first) : stop] if tag == "replace" else ()))
        older = _vocabulary("".join(was[start : min(stop, first)]))
        for line in lines[low:high]:
            if line.strip():
                words = _vocabulary(line)
                shared = len(words & replaced)
                is_closer = shared > len(words & older)
                is_reworded = is_closer and 2 * shared >= min(len(words), len(replaced))
                last = taken if line in added or is_reworded else rest
            last.append(line)
    return "".join(rest).strip("\n"), "".join(taken).strip("\n")


def word_counts(old: str, new: str) -> tuple[int, int]:
    """How many words were added, and how many removed."""
    before, after = Counter(old.split()), Counter(new.split())
    return (after - before).total(), (before - after).total()


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.split("\n")] if text else []


def _words(text: str) -> list[str]:
    return re.findall(r"\w+ *|\n+|. *", text)


def _vocabulary(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _all_runs(old: str, new: str) -> Iterator[Run]:
    for was, now, _ in _stretches(before := _lines(old), _lines(new), before):
        if was == now:
            yield from _runs(was, now)
            continue
        for removed, added, _ in _stretches(words := _words(was), _words(now), words):
            yield from _runs(removed, added)


def _edits(old: Sequence[str], new: Sequence[str]) -> list[Edit]:
    return [
        Edit(start, stop, tuple(new[first:last]))
        for tag, start, stop, first, last in _Matcher(old, new).get_opcodes()
        if tag != "equal"
    ]


def _stretches(
    base: Sequence[str], theirs: Sequence[str], mine: Sequence[str]
) -> Iterator[tuple[str, str, str]]:
    """The three texts in aligned stretches, split only where neither person's edit spans."""
    sides = [_edits(base, theirs), [] if mine is base else _edits(base, mine)]
    waiting = sorted(
        ((edit, side) for side, edits in enumerate(sides) for edit in edits),
        key=lambda pair: (pair[0].start, pair[0].stop),
        reverse=True,
    )
    done = 0
    while waiting:
        group = [waiting.pop()]
        start, stop = group[0][0].start, group[0][0].stop
        while waiting and _touches(waiting[-1][0], start, stop):
            group.append(waiting.pop())
            stop = max(stop, group[-1][0].stop)
        kept = "".join(base[done:start])
        yield kept, kept, kept
        their, my = (
            _applied(base, [edit for edit, by in group if by == side], start, stop)
            for side in (0, 1)
        )
        yield "".join(base[start:stop]), their, my
        done = stop
    kept = "".join(base[done:])
    yield kept, kept, kept


def _touches(edit: Edit, start: int, stop: int) -> bool:
    """Whether an edit begins inside a stretch, or inserts where the stretch only inserts."""
    return edit.start < stop or start == stop == edit.start == edit.stop


def _applied(base: Sequence[str], edits: list[Edit], start: int, stop: int) -> str:
    pieces: list[str] = []
    for edit in edits:
        pieces += [*base[start : edit.start], *edit.new]
        start = edit.stop
    return "".join([*pieces, *base[start:stop]])


def _settle(was: str, theirs: str, mine: str) -> str | None:
    """The passage to keep, if only one person changed it or both did the same."""
    if theirs in (was, mine):
        return mine
    return theirs if mine == was else None


def _merge_words(*passages: str) -> str | None:
    was, theirs, mine = map(_words, passages)
    if not (theirs and mine):
        return None
    stretches = [stretch for stretch in _stretches(was, theirs, mine) if any(stretch)]
    if any(_run_together(*pair) for pair in pairwise(stretches)):
        return None
    settled = [_settle(*stretch) for stretch in stretches]
    return None if None in settled else "".join(filter(None, settled))


def _run_together(first: tuple[str, str, str], second: tuple[str, str, str]) -> bool:
    """Whether two changes meet with no space between them, in a join that neither writer saw."""
    both_changed = len(set(first)) > 1 and len(set(second)) > 1
    return both_changed and not all(passage.endswith(" ") for passage in first)


def _both(theirs: str, mine: str) -> str:
    """Both passages, theirs first. If one starts with the other, only the longer."""
    if mine.startswith(theirs) or theirs.startswith(mine):
        return max(theirs, mine, key=len)
    return theirs + mine


def _runs(was: str, now: str) -> list[Run]:
    runs = [Run(was)] if was == now else [Run(was, "removed"), Run(now, "added")]
    return [run for run in runs if run.text]


def _shortened(text: str) -> str:
    pieces = re.findall(r"\S+|\s+", text)
    if len(pieces) <= 6 * CONTEXT:
        return text
    return "".join([*pieces[: 2 * CONTEXT], " […] ", *pieces[-2 * CONTEXT :]])
