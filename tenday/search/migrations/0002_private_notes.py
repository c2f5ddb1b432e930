"""A character's notes leave `search_text` unless they are shared. `search_notes` has them then."""

from django.db import migrations

TABLE = "characters_character"
OPEN = "name || ' ' || jsonb_path_query_array(data, '$.details.*')::text"


def column(name: str, words: str) -> list[str]:
    return [
        f"ALTER TABLE {TABLE} ADD {name} tsvector GENERATED ALWAYS AS ({words}) STORED",
        f"CREATE INDEX {TABLE}_{name} ON {TABLE} USING gin ({name}) WITH (fastupdate = off)",
    ]


class Migration(migrations.Migration):
    dependencies = [("search", "0001_initial"), ("characters", "0014_notes_shared")]

    operations = [
        migrations.RunSQL(
            [
                f"ALTER TABLE {TABLE} DROP search_text",
                *column(
                    "search_text",
                    f"search_words({OPEN} || CASE WHEN notes_shared THEN notes ELSE '' END)",
                ),
                *column(
                    "search_notes",
                    f"CASE WHEN NOT notes_shared THEN search_words({OPEN} || notes) END",
                ),
            ],
            [
                f"ALTER TABLE {TABLE} DROP search_text, DROP search_notes",
                *column("search_text", f"search_words({OPEN} || notes)"),
            ],
        )
    ]
