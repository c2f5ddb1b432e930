"""Reads an expression, all of it, or says where it cannot.

expression = [label ":"] sum ["#" label]
sum        = product {("+" | "-") product}
product    = tagged {("*" | "/") tagged}
tagged     = signed ["[" label "]" | quoted label]
signed     = {"+" | "-"} (pool | number | name | "(" sum ")")
pool       = [number] "d" (number | "%") ["!"] [selection]
"""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from rules.errors import Refusal
from rules.expressions.notation import advice, terms, tokens
from rules.expressions.notation.names import Names
from rules.expressions.notation.source import NotationError, Source, Span
from rules.expressions.notation.terms import MAX_DICE, Expression, Selection, Term

MAX_LENGTH = 200
MAX_NUMBER = 1_000_000
MAX_DEPTH = 20


PAIRS = {"(": ")", "[": "]"}
SIGNS = {"+": "+", "-": "−", "*": "×", "x": "×", "/": "÷"}


def read(text: str, names: Names[Any] | None = None) -> Expression:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A roll can have at most {MAX_LENGTH} characters.", field="expression")
    source = Source(text)
    if source.at_end:
        raise Refusal("Say what to roll, such as 2d6 + 3.", field="expression")
    try:
        return _Reader(source, names).expression()
    except NotationError as fault:
        sound = tuple(meant for meant in fault.meant if _is_readable(meant, names))
        raise NotationError(fault.span, fault.reason, sound) from None


def _is_readable(text: str, names: Names[Any] | None) -> bool:
    try:
        _Reader(Source(text), names).expression()
    except NotationError:
        return False
    return len(text) <= MAX_LENGTH


class _Reader:
    def __init__(self, source: Source, names: Names[Any] | None) -> None:
        self.source, self.names = source, names
        self.depth = self.dice = 0
        self.labels: list[str] = []

    def expression(self) -> Expression:
        source = self.source
        if fault := advice.other_tools(source):
            raise fault
        self.label(tokens.HEADING)
        term = self.sum()
        self.label(tokens.COMMENT)
        if not source.at_end:
            raise advice.leftover(source, self.names)
        return Expression(term, ", ".join(filter(None, self.labels)))

    def label(self, marked: re.Pattern[str]) -> None:
        if not (found := self.source.take(marked)):
            return
        span = self.source.span(found, found.lastindex or 0)
        label = " ".join(span.typed.split())
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in label):
            raise span.misread("A label can hold only what can be printed.")
        self.labels.append(label)

    def sum(self) -> Term:
        return self.chain(tokens.PLUS_OR_MINUS, self.product)

    def product(self) -> Term:
        return self.chain(tokens.TIMES_OR_OVER, self.tagged)

    def tagged(self) -> Term:
        term = self.signed()
        self.label(tokens.TAG)
        return term

    def chain(self, signs: re.Pattern[str], operand: Callable[[], Term]) -> Term:
        term = operand()
        while sign := self.source.take(signs):
            right = operand()
            span = self.source.since(sign.start())
            term = terms.Arithmetic(term, SIGNS[sign[0].lower()], right, span)
        return term

    def signed(self) -> Term:
        source = self.source
        if sign := source.take(tokens.PLUS_OR_MINUS):
            return terms.Negative(self.signed()) if sign[0] == "-" else self.signed()
        if found := source.take(tokens.POOL):
            return self.pool(found)
        if found := source.take(tokens.NO_SIDES):
            raise source.span(found).misread("Say how many sides the dice have, as in 2d6 or d%.")
        if found := source.take(tokens.NUMBER):
            return terms.Number(self.number(found))
        if found := source.take(tokens.OPENING):
            return self.bracketed(found)
        if found := source.peek(tokens.WORDS):
            return self.name(source.span(found))
        raise source.ahead().misread("Dice, a number or a name should come here.")

    def number(self, found: re.Match[str], group: int | str = 0, *, usual: int = 1) -> int:
        number = int(found[group] or usual)
        if number > MAX_NUMBER:
            raise self.source.span(found, group).misread(f"Numbers go up to {MAX_NUMBER:,}.")
        return number

    def bracketed(self, opening: re.Match[str]) -> Term:
        source, span = self.source, self.source.span(opening)
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise span.misread(f"Brackets go at most {MAX_DEPTH} deep.")
        term = self.sum()
        self.depth -= 1
        closing = source.take(tokens.CLOSING)
        if closing and closing[0] == PAIRS[opening[0]]:
            return terms.Bracketed(term)
        if closing or source.at_end or source.peek(tokens.COMMENT):
            raise span.misread(f"This bracket needs a “{PAIRS[opening[0]]}” to close it.")
        raise advice.leftover(source, self.names)

    def pool(self, found: re.Match[str]) -> Term:
        source = self.source
        count, sides = self.number(found, "count"), self.number(found, "sides", usual=100)
        if not count or not sides:
            raise source.span(found).misread("Roll at least one die, with at least one side.")
        self.dice += count
        if self.dice > MAX_DICE:
            raise source.span(found).misread(f"A roll can have at most {MAX_DICE:,} dice.")
        explodes = bool(source.take(tokens.EXPLODE))
        selection = self.selection(count)
        explodes = explodes or bool(source.take(tokens.EXPLODE))
        span = source.since(found.start())
        if explodes and sides == 1:
            raise span.misread("A d1 would explode for ever.")
        return terms.Pool(span, count, sides, explodes, selection)

    def selection(self, among: int) -> Selection | None:
        if not (found := self.source.take(tokens.SELECTION)):
            return None
        keeps, count = bool(found["keep"]), self.number(found, "count")
        most = among if keeps else among - 1
        if not 1 <= count <= most:
            limit = f"{'keep' if keeps else 'drop'} from 1 to {most}"
            reason = f"Of {among} you can {limit}." if most else "One die leaves none to drop."
            raise self.source.span(found).misread(reason)
        return Selection(keeps, bool(found["high"]) or (keeps and not found["low"]), count)

    def name(self, words: Span) -> Term:
        span = self.names.ahead(self.source) if self.names is not None else None
        if self.names is None or not span or words.text[span.end : words.end].lstrip()[:1] == "(":
            raise advice.no_such_name(words, self.names)
        self.source.move_to(span.end)
        try:
            return self.names.term(span.typed)
        except Refusal as refusal:
            raise span.misread(refusal.message) from refusal
