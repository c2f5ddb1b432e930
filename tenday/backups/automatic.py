"""The backups that the private cluster makes of itself."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone

from rules.errors import Refusal
from tenday import data_folder, database
from tenday.backups import files, making

DAILY, BEFORE_MIGRATION = "daily", "before-migration"
DRAFT_LIFE = 24 * 60 * 60


def _wanted() -> bool:
    return database.is_private() and settings.KEEP_BACKUPS > 0


def _failure_note() -> Path:
    return data_folder.location() / f"{connection.settings_dict['NAME']}-backup-failed"


def failure() -> str:
    """Why the latest daily backup failed, if it did."""
    if not _wanted():
        return ""
    try:
        return _failure_note().read_text() or "The disk may be full."
    except FileNotFoundError:
        return ""


@contextmanager
def _noting_failure() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        with suppress(OSError):
            _failure_note().write_text(str(error))
        raise
    _failure_note().unlink(missing_ok=True)


def _others(path: Path, occasion: str) -> list[Path]:
    """The latest first."""
    alike = path.parent.glob(making.place_for(occasion, "[0-9]*").name)
    return sorted(set(alike) - {path}, reverse=True)


def _prune(path: Path, occasion: str) -> None:
    """Keep this backup and the latest of its kind. Drafts are what a killed process left."""
    long_ago = timezone.now().timestamp() - DRAFT_LIFE
    drafts = (d for d in path.parent.glob(f".*{files.DRAFT}") if d.stat().st_mtime < long_ago)
    for unwanted in (*_others(path, occasion)[settings.KEEP_BACKUPS - 1 :], *drafts):
        unwanted.unlink(missing_ok=True)


def daily() -> None:
    """Make today's backup, unless it is there already."""
    if not _wanted():
        return
    with _noting_failure():
        if making.holds_data():
            path = making.place_for(DAILY, timezone.now().date().isoformat())
            if not path.is_file():
                making.back_up(path)
                _prune(path, DAILY)


def _drop_last_try(path: Path, manifest: files.Manifest) -> None:
    """A migration that fails at every start must not push the older backups out."""
    for last in _others(path, BEFORE_MIGRATION)[:1]:
        with suppress(Refusal):
            if files.manifest_of(last).migrations == manifest.migrations:
                last.unlink()


def before_migration(plan: Sequence[object], **_: Any) -> None:
    """A receiver of `pre_migrate`. If there can be no backup, there is no migration."""
    if not (plan and _wanted() and making.holds_data()):
        return
    try:
        path = making.place_for(BEFORE_MIGRATION, making.moment())
        _drop_last_try(path, making.back_up(path))
        _prune(path, BEFORE_MIGRATION)
    except (Refusal, OSError) as error:
        raise Refusal(
            f"The database was not migrated, because it could not be backed up first. {error} "
            "Mend that, or set TENDAY_KEEP_BACKUPS=0 to do without automatic backups."
        ) from error
