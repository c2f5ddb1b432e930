"""Writing a recording down."""

import json
import os
import random
import zlib
from contextlib import contextmanager


def words(*parts):
    """The parts that say something, on one line."""
    said = (str(part) for part in parts if part is not None and part is not False and part != "")
    return " | ".join(said).replace("\n", "\\n")


def flags(**named):
    """The names of the switches that are on, and the names and values of anything else set."""
    return ", ".join(
        name.replace("_", " ") + ("" if found is True else f" {found}")
        for name, found in named.items()
        if found
    )


def data(stored):
    return json.dumps(stored, ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def abridged(lines, keep):
    """The first lines, and a checksum of the rest. UNABRIDGED=1 shows what is behind it."""
    lines = list(lines)
    if len(lines) <= keep + 1 or os.environ.get("UNABRIDGED"):
        return lines
    checksum = zlib.crc32("\n".join(lines[keep:]).encode())
    return [*lines[:keep], f"({len(lines) - keep} more, {checksum:08x})"]


class Recording:
    """It is also the dice. Each case seeds them afresh, and seeds the choices that it makes."""

    def __init__(self):
        self.lines, self._depth, self._thrown, self._said = [], 0, [], {}
        self.rng = self._dice = random.Random(0)

    def roll(self, sides, side="actor"):
        face = self._dice.randint(1, sides)
        self._thrown.append(f"d{sides}={face}" + ("" if side == "actor" else f"({side})"))
        return face

    def say(self, *parts):
        if line := words(*parts).rstrip():
            self.lines.append(" " * self._depth + line)

    def say_all(self, lines, keep=None):
        for line in lines if keep is None else abridged(lines, keep):
            self.say(line)

    def say_once(self, label, named):
        """Descriptions by key. One that has been given before is only referred to."""
        known = []
        for key, description in named:
            forms = self._said.setdefault((label, key), [])
            if description not in forms:
                forms.append(description)
                self.say(f"{label} {key}#{len(forms)}", description)
            known.append(f"{key}#{forms.index(description) + 1}")
        if known:
            self.say(f"{label}: {' '.join(known)}")

    @contextmanager
    def under(self, *heading):
        """Indent what follows, and end it with the dice that it threw."""
        self.say(*heading)
        self._depth += 1
        try:
            yield
        finally:
            if self._thrown:
                self.say("dice " + " ".join(abridged(self._thrown, 12)))
                self._thrown = []
            self._depth -= 1

    @contextmanager
    def aside(self, heading="", *, when=True):
        """More of the same, of which only a checksum is kept."""
        if not when:
            yield
            return
        lines, said, self.lines, self._said = self.lines, self._said, [], {}
        yield
        self.lines, self._said, aside = lines, said, self.lines
        for line in abridged((line.removeprefix(" " * self._depth) for line in aside), 0):
            self.say(heading, line)

    @contextmanager
    def case(self, name):
        self.rng, self._dice = random.Random(f"choices {name}"), random.Random(f"dice {name}")
        with self.under(f"## {name}"):
            yield


def new_lines(before, after):
    """What is said now and was not before, and how many lines have gone."""
    was, now = set(before), set(after)
    gone = len(was - now)
    return [line for line in after if line not in was] + ([f"({gone} gone)"] if gone else [])
