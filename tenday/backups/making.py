"""Writing a backup while the site runs."""

from pathlib import Path

from django.db import connection
from django.utils import timezone
from psycopg import IsolationLevel, sql

from rules.errors import Refusal
from tenday import data_folder, database
from tenday.backups import dumps, files

BOOKKEEPING = ("django_", "auth_permission", "axes_")
"""How the names start of the tables that fill up before anyone has an account."""

TABLES = "SELECT schemaname, tablename FROM pg_tables WHERE schemaname !~ '^(pg_|information_)'"


def holds_data() -> bool:
    """It asks no model, as the tables may be of an older Tenday, or of something else."""
    with database.connect() as session:
        return any(
            session.execute(
                sql.SQL("SELECT FROM {} LIMIT 1").format(sql.Identifier(*table))
            ).rowcount
            for table in session.execute(TABLES).fetchall()
            if not table[1].startswith(BOOKKEEPING)
        )


def back_up(path: Path) -> files.Manifest:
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
            )
            with files.writing(path, manifest) as output:
                dumps.dump(output, snapshot)
    return manifest


def place_for(occasion: str, when: str) -> Path:
    """For a backup that nobody has named. The database's name keeps the demo's apart."""
    folder = data_folder.location() / "backups"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {folder}: {error.strerror}.") from error
    return folder / f"{connection.settings_dict['NAME']}-{occasion}-{when}.zip"


def moment() -> str:
    return f"{timezone.now():%Y-%m-%dT%H%M%SZ}"
