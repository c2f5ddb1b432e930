"""Spelling correction for words that match nothing.

There is no site-wide word list, because it would leak hidden words. Each spelling one typo away is
looked up in the rows that the member may read. Failing that, similar words in titles are used.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from string import ascii_lowercase

from django.db import connection, transaction

from tenday.search.sources import Source
from tenday.search.terms import Term

CORRECTABLE_LENGTHS = range(4, 25)
MOST_TYPOS = 3
ALPHABETS = (ascii_lowercase, "αβγδεζηθικλμνξοπρςστυφχψω", "абвгдеєжзиіїйклмнопрстуфхцчшщъыьэюя")
LEAST_LIKENESS = 0.7

# Most of these look-ups find nothing, which is fast only with an index. The planner cannot know
# that.
SETTINGS = """
    SET LOCAL enable_seqscan = off;
    SET LOCAL jit = off;
    SET LOCAL pg_trgm.word_similarity_threshold = 0.3
"""
# OFFSET 0 keeps the planner from starting with the access check instead of the index.
HOLDS = """EXISTS (
    SELECT FROM (SELECT id FROM {table} WHERE {column} @@ wanted OFFSET 0) holder
    WHERE EXISTS (SELECT FROM ({source}) source WHERE source.id = holder.id OFFSET 0)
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
    SELECT search_fold(heading) FROM ({source}) source WHERE %(word)s <%% search_fold(heading)
    ORDER BY %(word)s <<-> search_fold(heading), id LIMIT 5
)"""


def near_spellings(word: str) -> Iterator[str]:
    """The word with a letter dropped, added, changed, or swapped with the next."""
    letters = next((letters for letters in ALPHABETS if word[0] in letters), word)
    for place in range(len(word) + 1):
        before, after = word[:place], word[place:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in letters:
            yield before + letter + after
            yield before + letter + after[1:]


def corrected(sources: Sequence[Source], terms: Sequence[Term]) -> dict[Term, Term]:
    """Map each term that matches no source to the term to search for instead."""
    doubtful = [t for t in terms if len(t.word) in CORRECTABLE_LENGTHS and t.word.isalpha()]
    if not doubtful:
        return {}
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute(SETTINGS)
        held = _held(sources, TYPED, [term.in_text for term in doubtful])
        unknown = [term for term in doubtful if term.in_text not in held]
        meant = {term: term for term in unknown}
        meant |= {term: _correct(sources, term.word) for term in unknown[:MOST_TYPOS]}
        # Nothing was written. Rolling back undoes SET LOCAL, even inside an outer transaction.
        transaction.set_rollback(True)
    return meant


def _correct(sources: Sequence[Source], word: str) -> Term:
    stems = _held(sources, STEMMED, [*set(near_spellings(word))]) or _in_titles(sources, word)
    return Term(word, tuple(sorted(stems)), is_typo=True)


def _held(sources: Sequence[Source], candidates: str, words: list[str]) -> list[str]:
    """The candidates that match something in a source."""
    tests = (
        HOLDS.format(table=source.table, column=column, source=source.sql)
        for source in sources
        for column in source.depth.value
    )
    with connection.cursor() as cursor:
        cursor.execute(candidates.format(held=" OR ".join(tests)), [words])
        return [candidate for (candidate,) in cursor.fetchall()]


def _in_titles(sources: Sequence[Source], word: str) -> list[str]:
    """The words of titles most like `word`, which may be unfinished or have several typos."""
    sql = " UNION ALL ".join(LIKE_TITLES.format(source=source.sql) for source in sources)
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
