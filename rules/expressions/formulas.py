"""Whole-number arithmetic over named values, such as `(charisma + willpower) / 4`."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from simpleeval import SimpleEval

from rules.errors import Refusal

MAX_LENGTH = 200
"""A formula's greatest length, with each name counted as two characters."""
MAX_WRITTEN = 4_000
"""A formula's greatest length, with its names in full."""
TOO_LONG = f"A formula can have at most {MAX_LENGTH} characters."
LIMIT = 1_000_000_000
"""Results are clamped to plus or minus this."""
FUNCTIONS = {"min": min, "max": max}
OPERATORS: dict[type[ast.AST], Callable[..., int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
NAME = re.compile(r"[a-z_][a-z0-9_]*")
Span = tuple[int, int]


def _is_allowed(node: ast.AST) -> bool:
    match node:
        case ast.Constant(value):
            return type(value) is int
        case ast.Call(ast.Name(name), arguments, []):
            return name in FUNCTIONS and len(arguments) > 1
    return isinstance(node, (ast.BinOp, ast.UnaryOp, ast.Name, ast.Load, *OPERATORS))


def is_too_long(formula: str) -> bool:
    """A name counts as two letters, since it may have been typed as an alias that short."""
    return len(formula) > MAX_WRITTEN or len(NAME.sub("xx", formula)) > MAX_LENGTH


@lru_cache(maxsize=4096)
def _parse(formula: str) -> ast.expr:
    if is_too_long(formula):
        raise Refusal(TOO_LONG)
    try:
        tree = ast.parse(formula.strip(), mode="eval").body
    except (SyntaxError, ValueError):
        raise Refusal(f"“{formula}” is not a formula.") from None
    nodes = list(ast.walk(tree))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    uncalled = (node.id for node in nodes if isinstance(node, ast.Name) and node not in called)
    if not all(map(_is_allowed, nodes)) or not FUNCTIONS.keys().isdisjoint(uncalled):
        raise Refusal(f"“{formula}” may only use whole numbers, names, + - * /, min and max.")
    return tree


@lru_cache(maxsize=4096)
def names(formula: str) -> frozenset[str]:
    """The values that a formula reads."""
    found = {node.id for node in ast.walk(_parse(formula)) if isinstance(node, ast.Name)}
    return frozenset(found - FUNCTIONS.keys())


def evaluate(formula: str, values: Mapping[str, int]) -> int:
    """Work a formula out. Division rounds down."""
    if formula in values:
        return values[formula]
    if unknown := [name for name in names(formula) if name not in values]:
        raise Refusal(f"“{formula}” uses “{min(unknown)}”, which has no value here.")
    evaluator = SimpleEval(operators=OPERATORS, functions=FUNCTIONS, names=values)
    try:
        result = int(evaluator.eval(formula, previously_parsed=_parse(formula)))
    except ZeroDivisionError:
        raise Refusal(f"“{formula}” divides by zero.") from None
    return max(-LIMIT, min(result, LIMIT))


def divisors(formula: str) -> list[str]:
    """What a formula divides by, the innermost first."""
    found = [
        ast.unparse(node.right)
        for node in ast.walk(_parse(formula))
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
    ]
    return found[::-1]


def span(formula: str, spans: Mapping[str, Span]) -> Span:
    """Lower and upper bounds of a formula, given those of each name in it."""
    return _span(_parse(formula), spans)


def _span(node: ast.expr, spans: Mapping[str, Span]) -> Span:
    ends: list[int] = []
    match node:
        case ast.Name(name):
            return spans[name]
        case ast.Constant(int(number)):
            ends = [number]
        case ast.UnaryOp(sign, operand):
            ends = [OPERATORS[type(sign)](end) for end in _span(operand, spans)]
        case ast.Call(ast.Name(name), arguments):
            sides = zip(*(_span(argument, spans) for argument in arguments), strict=True)
            ends = [FUNCTIONS[name](side) for side in sides]
        case ast.BinOp(left, sign, right):
            lefts, (low, high) = _span(left, spans), _span(right, spans)
            rights = [low, high]
            if isinstance(sign, ast.Div):
                rights = [end for end in (low, high, -1, 1) if end and low <= end <= high] or [1]
            ends = [OPERATORS[type(sign)](one, other) for one in lefts for other in rights]
    return min(ends), max(ends)


def spell(formula: str, words: Mapping[str, str]) -> str:
    """Write a formula for a reader, with each name replaced by its words."""
    signs = formula.replace("/", "÷").replace("*", "×").replace("-", "−")
    return NAME.sub(lambda name: words.get(name[0], name[0]), signs)
