"""Formulas as people type them: “(Str + Will power) ÷ 2”."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from rules.catalogue.schema import Setting, Stat
from rules.errors import Refusal
from rules.expressions import formulas
from rules.expressions.creation_dice import DIE
from rules.names import Index, either, plain

SIGNS = str.maketrans("×·÷−–—[]", "**/---()")
TOKEN = re.compile(r"\d*[dD]\d+\b|\d+(?:\.\d+)?|[^\W\d][\w'’]*\.?|\S")
WORDS = re.compile(r"(?:[\w'’. &]|(?<=\w)-(?=[^\W\d]))+")
DICE = re.compile(r"(\d{1,2})(d\d+)", re.IGNORECASE)
SPACED_SIGN = re.compile(r" ?([-+*/,]) ?")
MAX_TOKENS_IN_NAME = 9
ORDINARY = (0, 99)
"""The range assumed for a name whose real range is not known."""
MAX_RESULT = 10_000_000


class Vocabulary:
    """The names that one formula may use."""

    def __init__(self, stats: Iterable[Stat] = (), others: Iterable[str] = ()) -> None:
        self.words = {key: key.replace("_", " ") for key in others}
        self._exact = {plain(key): key for key in self.words}
        self._index = Index[str]("name")
        for key, word in self.words.items():
            self._index.add(key, word)
        for stat in stats:
            self.words[stat.key] = stat.name
            self._exact[plain(stat.name)] = stat.key
            self._index.add(stat.key, stat.name, [stat.key, *stat.aliases])

    @classmethod
    def of_setting(cls, setting: Setting, stats: Iterable[Stat] = ()) -> "Vocabulary":
        read = {stat.key: stat for stat in stats if stat.key in setting.reads}
        return cls(read.values(), (name for name in setting.reads if name not in read))

    def spell(self, formula: str) -> str:
        return formulas.spell(formula, self.words)

    def read(self, typed: str) -> str:
        """Turn a typed formula into its stored form, with a key in place of each name."""
        text = " ".join(unicodedata.normalize("NFC", typed).translate(SIGNS).split())
        if len(text) > formulas.MAX_WRITTEN:
            raise Refusal(formulas.TOO_LONG)
        tokens, found = list(TOKEN.finditer(text.removeprefix("="))), []
        while tokens:
            meant, length = self._name_in(tokens) or (self._other(tokens), 1)
            found.append(meant)
            del tokens[:length]
        formula = _joined(found)
        if formulas.is_too_long(formula):
            formula = SPACED_SIGN.sub(r"\1", formula)
        if formulas.is_too_long(formula):
            raise Refusal(formulas.TOO_LONG)
        try:
            formulas.names(formula)
        except Refusal:
            raise Refusal(
                f"“{text}” is not a formula. Use whole numbers, names, + − × ÷, brackets, "
                "min(…, …) and max(…, …)."
            ) from None
        return formula

    def _name_in(self, tokens: list[re.Match[str]]) -> tuple[str, int] | None:
        """The longest name that some tokens start with, and how many of them it takes."""
        first = tokens[0]
        if not first[0][0].isalpha():
            return None
        for length in range(min(len(tokens), MAX_TOKENS_IN_NAME), 0, -1):
            run = first.string[first.start() : tokens[length - 1].end()]
            key = self._exact.get(plain(run))
            if key and run.casefold() == self.words[key].translate(SIGNS).casefold():
                return key, length
            if WORDS.fullmatch(run) and (key or run in self._index):
                return key or self._index.find(run), length
        return None

    def _other(self, tokens: list[re.Match[str]]) -> str:
        token = tokens[0][0].lower()
        if (dice := DICE.fullmatch(token)) and dice[2] in self.words and int(dice[1]):
            return f"({' + '.join([dice[2]] * int(dice[1]))})"
        if re.fullmatch(r"x\d*", token):
            return f"* {token[1:]}".strip()
        if token.isdecimal():
            return str(int(token))
        if token in formulas.FUNCTIONS or not any(map(str.isalpha, token)):
            return token
        words = re.match(r"[\w'’ ]+", tokens[0].string[tokens[0].start() :])
        raise Refusal(self.does_not_know(words[0].strip() if words else token))

    def does_not_know(self, name: str) -> str:
        if nearest := self._index.nearest(name):
            hint = f"Did you mean {either(nearest)}?"
        elif len(self.words) > 12:
            hint = "It can use the names of stats."
        else:
            hint = f"It can use {either(self.words.values(), 'and')}." if self.words else ""
        return f"The formula does not know {name[:60]}. {hint}".strip()


def _joined(tokens: list[str]) -> str:
    """Spaced as the catalogues are, so that the same formula typed again is no change."""
    if len(tokens) == 1 and DIE.search(tokens[0]):
        return tokens[0].strip("()")
    text = re.sub(r"(?<=\() | (?=[),])|(?<=\bmin) |(?<=\bmax) ", "", " ".join(tokens))
    return re.sub(r"(^|\(|[-+*/,] )- ", r"\1-", text)


def check_formula(
    formula: str,
    vocabulary: Vocabulary,
    *,
    usual: str | None = None,
    spans: Mapping[str, formulas.Span] | None = None,
) -> formulas.Span:
    """Refuse a formula that could fail on some sheet. Gives the limits that it stays within.

    It may divide by whatever the game's `usual` formula does.
    """
    names = formulas.names(formula)
    if unknown := sorted(names - vocabulary.words.keys()):
        raise Refusal(vocabulary.does_not_know(unknown[0]))
    dice = {name: (1, int(die[1])) for name in names if (die := DIE.fullmatch(name))}
    trusted = formulas.divisors(usual) if usual else []
    anything = dict.fromkeys(names, (-formulas.LIMIT, formulas.LIMIT)) | dice
    for divisor in formulas.divisors(formula):
        low, high = formulas.span(divisor, anything)
        if low <= 0 <= high and divisor not in trusted:
            said = vocabulary.spell(divisor)
            cure = f" Write max(1, {said}) in place of {said}." if low != high else ""
            raise Refusal(f"The formula {'can divide' if cure else 'divides'} by zero.{cure}")
    likely = {name: (spans or {}).get(name, ORDINARY) for name in names} | dice
    low, high = formulas.span(formula, likely)
    if max(high, -low) > MAX_RESULT:
        raise Refusal(f"The formula can come to more than {MAX_RESULT:,}.")
    return low, high
