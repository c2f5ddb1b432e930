"""The names that an expression may use, and their values."""

from abc import ABC, abstractmethod
from typing import TypeVar

from rules.expressions.notation import tokens
from rules.expressions.notation.source import Source, Span
from rules.expressions.notation.terms import Name
from rules.names import Index

T = TypeVar("T")


class Names(Index[T], ABC):
    @abstractmethod
    def term(self, name: str) -> Name: ...

    def ahead(self, source: Source) -> Span | None:
        """The longest name that starts here, so that Running Jump is not read as Running."""
        if not (run := source.peek(tokens.NAME)):
            return None
        for end in reversed([found.end() for found in tokens.NAME_BREAK.finditer(run[0])]):
            name = run[0][:end]
            if name.count("(") == name.count(")") and name in self:
                return source.ahead(end)
        return None
