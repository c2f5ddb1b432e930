"""The columns and indexes that search reads.

PostgreSQL generates them, so they are right however a row was written. The models do not declare
them, so no other query loads them and no export carries them.
"""

from django.contrib.postgres.operations import TrigramExtension, UnaccentExtension
from django.db import migrations

# A body after RETURN is bound when the function is made, so it needs no search_path: pg_restore
# has none.
FUNCTIONS = r"""
    -- Lower case, without accents. Punctuation goes, or the parser would see paths and tags.
    -- Chinese and Japanese put no spaces between words, so each of their characters is one.
    CREATE FUNCTION search_fold(source text) RETURNS text IMMUTABLE PARALLEL SAFE COST 100
    RETURN regexp_replace(
        regexp_replace(
            lower(unaccent('unaccent'::regdictionary, normalize(source, NFKC))),
            '[!-&(-/:-@\[-`{-~]', ' ', 'g'
        ),
        '[\u3040-\u30ff\u3400-\u9fff]', ' \& ', 'g'
    );

    -- The stems, and the words as written: a prefix needs those, and so does a man called Will.
    -- Kel'thas is one word among the stems, and two as written. A tsvector holds at most 1 MB.
    CREATE FUNCTION search_words(source text) RETURNS tsvector IMMUTABLE PARALLEL SAFE COST 1000
    RETURN (
        SELECT to_tsvector('english', regexp_replace(folded, '''(?!(ll|re|ve|[dmst])\M)', '', 'g'))
            || strip(to_tsvector('simple', folded))
        FROM left(search_fold(source), 220000) folded
    );

    -- Markdown without what its reader does not see: where a link or a picture points.
    CREATE FUNCTION search_prose(markdown text) RETURNS text IMMUTABLE PARALLEL SAFE COST 100
    RETURN regexp_replace(markdown, '\[\[[^][|\n]*\||\]\([^()\n]*\)', ' ', 'g');
"""


def searchable(
    table: str, title: str, text: str, secret: str = "", secret_words: str = ""
) -> migrations.RunSQL:
    """`search_secret` has all of a row's words, for a DM. It is null where there is no secret."""
    columns = {
        "search_title": f"search_words({title})",
        "search_text": f"search_words({title} || ' ' || {text})",
    }
    if secret:
        whole = f"{title} || ' ' || {text} || ' ' || {secret_words or secret}"
        columns["search_secret"] = f"CASE WHEN {secret} <> '' THEN search_words({whole}) END"
    added = (
        f"ADD {name} tsvector GENERATED ALWAYS AS ({sql}) STORED" for name, sql in columns.items()
    )
    indexes = {name: name for name in columns}
    indexes["search_trigrams"] = f"search_fold({title}) gin_trgm_ops"
    return migrations.RunSQL(
        [
            f"ALTER TABLE {table} {', '.join(added)}",
            # Mending a typo takes hundreds of look-ups, and each would read the pending list.
            *(
                f"CREATE INDEX {table}_{name} ON {table} USING gin ({key}) WITH (fastupdate = off)"
                for name, key in indexes.items()
            ),
        ],
        [
            f"DROP INDEX {table}_search_trigrams",
            f"ALTER TABLE {table} {', '.join(f'DROP {name}' for name in columns)}",
        ],
    )


class Migration(migrations.Migration):
    dependencies = [
        ("calendar_app", "0002_events"),
        ("characters", "0010_deleted_at"),
        ("journal", "0001_initial"),
    ]

    operations = [
        TrigramExtension(),
        UnaccentExtension(),
        migrations.RunSQL(FUNCTIONS, "DROP FUNCTION search_words, search_fold, search_prose"),
        searchable("calendar_app_event", "title", "text"),
        searchable(
            "characters_character",
            "name",
            "jsonb_path_query_array(data, '$.details.*')::text || notes",
            "dm_notes",
        ),
        searchable(
            "journal_page", "title", "search_prose(text)", "dm_text", "search_prose(dm_text)"
        ),
    ]
