"""Writing a backup while the site runs."""

from datetime import datetime
from pathlib import Path

from django.db import connection
from django.utils import timezone
from psycopg import IsolationLevel, sql

from rules.errors import Refusal
from tenday.hosting import data_folder, database
from tenday.hosting.backups import dumps, files

BOOKKEEPING = ("django_", "auth_permission", "axes_")
"""Name prefixes of the tables that have rows before anyone has an account."""


def holds_data() -> bool:
    """Whether the database has any data. It uses no models, as the tables may not match them."""
    with database.connect() as session:
        return any(
            session.execute(sql.SQL("SELECT FROM {} LIMIT 1").format(sql.Identifier(name))).rowcount
            for name in dumps.tables_with_rows(session)
            if not name.startswith(BOOKKEEPING)
        )


def back_up(path: Path, *, state: str = "", replaced_to: Path | None = None) -> files.Manifest:
    """The manifest and every table are read from one snapshot, which blocks no writer."""
    is_empty = database.is_empty()
    with database.connect() as session:
        session.isolation_level = IsolationLevel.REPEATABLE_READ
        with session.transaction():
            [(snapshot,)] = session.execute("SELECT pg_export_snapshot()")
            applied = "SELECT app, name FROM django_migrations ORDER BY app, name"
            manifest = files.Manifest(
                made_at=timezone.now(),
                postgresql=dumps.server_version(),
                migrations=[] if is_empty else session.execute(applied).fetchall(),
                state=state,
            )
            with files.writing(path, manifest, replaced_to) as output:
                dumps.dump(output, snapshot)
    return manifest


def path_for(occasion: str, when: str) -> Path:
    """The path of a backup that Tenday names. The database's name keeps the demo's apart."""
    folder = data_folder.location() / "backups"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {folder}: {error.strerror}.") from error
    return folder / f"{connection.settings_dict['NAME']}-{occasion}-{when}.zip"


def moment(when: datetime) -> str:
    return f"{when:%Y-%m-%dT%H%M%SZ}"
