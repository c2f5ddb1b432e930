"""What a word that is nowhere to be found may have meant.

There is no list of the site's words, which would know hidden ones too. The spellings one slip away
are each looked up in the rows that the member may read, and failing those, like words in titles.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from string import ascii_lowercase

from django.db import connection, transaction

from tenday.search.shelves import Shelf
from tenday.search.terms import Term

MENDABLE_LENGTHS = range(4, 25)
MOST_TYPOS = 3
ALPHABETS = (ascii_lowercase, "αβγδεζηθικλμνξοπρςστυφχψω", "абвгдеєжзиіїйклмнопрстуфхцчшщъыьэюя")
LEAST_LIKENESS = 0.7

# A look-up that finds nothing is quick only in an index. The planner cannot know that most will.
SETTINGS = """
    SET LOCAL enable_seqscan = off;
    SET LOCAL jit = off;
    SET LOCAL pg_trgm.word_similarity_threshold = 0.3
"""
# OFFSET keeps the test of access out of the look-up, where it might be preferred to the index.
HOLDS = """EXISTS (
    SELECT FROM (SELECT id FROM {table} WHERE {column} @@ wanted OFFSET 0) holder
    WHERE EXISTS (SELECT FROM ({shelf}) shelf WHERE shelf.id = holder.id OFFSET 0)
)"""
TYPED = """
    SELECT query FROM unnest(%s::text[]) query, CAST(query AS tsquery) wanted WHERE {held}
"""
STEMMED = """
    SELECT stem FROM (
        SELECT DISTINCT coalesce((ts_lexize('english_stem', word))[1], word) AS stem
        FROM unnest(%s::text[]) word OFFSET 0
    ) stems, CAST(quote_literal(stem) AS tsquery) wanted WHERE {held}
"""
LIKE_TITLES = """(
    SELECT search_fold(heading) FROM ({shelf}) shelf WHERE %(word)s <%% search_fold(heading)
    ORDER BY %(word)s <<-> search_fold(heading), id LIMIT 5
)"""


def slips(word: str) -> Iterator[str]:
    """The word with a letter dropped, added, changed, or swapped with the next."""
    letters = next((letters for letters in ALPHABETS if word[0] in letters), word)
    for place in range(len(word) + 1):
        before, after = word[:place], word[place:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in letters:
            yield before + letter + after
            yield before + letter + after[1:]


def mended(shelves: Sequence[Shelf], terms: Sequence[Term]) -> dict[Term, Term]:
    """Those of `terms` that no shelf holds, each with what to look for in its place."""
    doubtful = [t for t in terms if len(t.word) in MENDABLE_LENGTHS and t.word.isalpha()]
    if not doubtful:
        return {}
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute(SETTINGS)
        held = _held(shelves, TYPED, [term.in_text for term in doubtful])
        unknown = [term for term in doubtful if term.in_text not in held]
        meant = {term: term for term in unknown}
        meant |= {term: _mend(shelves, term.word) for term in unknown[:MOST_TYPOS]}
        # Nothing was written. This ends the settings, even inside another transaction.
        transaction.set_rollback(True)
    return meant


def _mend(shelves: Sequence[Shelf], word: str) -> Term:
    stems = _held(shelves, STEMMED, [*set(slips(word))]) or _in_titles(shelves, word)
    return Term(word, tuple(sorted(stems)), is_typo=True)


def _held(shelves: Sequence[Shelf], candidates: str, words: list[str]) -> list[str]:
    """The candidates that match something on a shelf."""
    tests = (
        HOLDS.format(table=shelf.table, column=column, shelf=shelf.sql)
        for shelf in shelves
        for column in shelf.depth.value
    )
    with connection.cursor() as cursor:
        cursor.execute(candidates.format(held=" OR ".join(tests)), [words])
        return [candidate for (candidate,) in cursor.fetchall()]


def _in_titles(shelves: Sequence[Shelf], word: str) -> list[str]:
    """The most alike of the titles' words: it may be unfinished, or have several slips."""
    sql = " UNION ALL ".join(LIKE_TITLES.format(shelf=shelf.sql) for shelf in shelves)
    with connection.cursor() as cursor:
        cursor.execute(sql, {"word": word})
        titles = " ".join(title for (title,) in cursor.fetchall())
    likeness = {other: _likeness(word, other) for other in titles.replace("'", " ").split()}
    enough = max([LEAST_LIKENESS, *likeness.values()])
    return [other for other in likeness if likeness[other] >= enough]


def _likeness(typed: str, word: str) -> float:
    if typed in word:
        return 1
    return max(SequenceMatcher(None, typed, part).ratio() for part in (word, word[: len(typed)]))
