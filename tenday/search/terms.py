"""From what was typed to text-search queries. Nothing that is typed is an operator."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import connection

LONGEST_QUERY = 200
MOST_WORDS = 8
SHORTEST_PREFIX = 3
"""The shortest term that matches as a prefix in text. In titles, any term does."""

WORDS = """
    SELECT lexeme, (ts_lexize('english_stem', lexeme))[1]
    FROM unnest(to_tsvector('simple', search_fold(%s))) ORDER BY positions[1]
"""


def quoted(lexeme: str) -> str:
    return "'{}'".format(lexeme.replace("\\", "\\\\").replace("'", "''"))


@dataclass(frozen=True, slots=True)
class Term:
    """A word of the query, folded as the index folds them."""

    word: str
    stems: tuple[str, ...]
    """The word's stem, or for a typo the stems of its corrections."""
    is_typo: bool = False
    starts: tuple[str, ...] = ()
    """Other beginnings of words that count as this one."""

    @property
    def lexemes(self) -> tuple[str, ...]:
        return (self.word, *self.starts, *self.stems)

    @property
    def whole(self) -> str:
        return any_of(map(quoted, dict.fromkeys(self.lexemes)))

    @property
    def in_title(self) -> str:
        others = (quoted(stem) for stem in self.stems if not stem.startswith(self.word))
        return any_of([*(f"{quoted(start)}:*" for start in (self.word, *self.starts)), *others])

    @property
    def in_text(self) -> str:
        return self.in_title if len(self.word) >= SHORTEST_PREFIX else self.whole


def all_of(queries: Iterable[str]) -> str:
    return " & ".join(f"({query})" for query in queries)


def any_of(queries: Iterable[str]) -> str:
    return " | ".join(queries)


def tidy(typed: str) -> str:
    """One line, of a length worth searching for, with nothing that PostgreSQL cannot hold."""
    letters = (letter if letter.isprintable() else " " for letter in typed[:LONGEST_QUERY])
    return " ".join("".join(letters).split())


def terms_of(query: str) -> list[Term]:
    """Stop words, which have no stem, count only when there is nothing else."""
    with connection.cursor() as cursor:
        cursor.execute(WORDS, [query])
        words = cursor.fetchall()
    telling = [Term(word, (stem,)) for word, stem in words if stem]
    return (telling or [Term(word, ()) for word, _ in words])[:MOST_WORDS]
