"""The site's chores, which `serve` does beside its workers. Add one to `CHORES`."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import monotonic

import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from campaign.accounts.sessions import SessionStore
from campaign.jobs.services import clear_expired
from rules.errors import Refusal
from tenday.deleting.purging import purge
from tenday.hosting import database
from tenday.hosting.backups import automatic

BACKUP = "The automatic backup"
CHORES: dict[str, Callable[[], object]] = {
    "Clearing old jobs": clear_expired,
    "Clearing expired logins": SessionStore.clear_expired,
    BACKUP: automatic.back_up_changes,
    "Purging what was deleted": purge,
}
"""By what the log calls each, in the order in which they are done.

A site may serve for a year or for one evening, so every chore is called at the start and then
hourly. It does what has come due, and otherwise nothing.
"""

SECONDS_BETWEEN_ROUNDS = 60 * 60
SECONDS_AFTER_FAILURE = 5 * 60
LOCK = int.from_bytes(b"chores")

logger = logging.getLogger(__name__)


def _do(name: str, chore: Callable[[], object]) -> bool:
    """Servers that share a database take turns."""
    try:
        with database.lock(LOCK):
            chore()
    except (Refusal, psycopg.OperationalError) as error:
        logger.error("%s failed. %s", name, error)
    except Exception:
        logger.exception("%s failed.", name)
    else:
        return True
    finally:
        connection.close()
    return False


def do_round() -> bool:
    """Whether all went well. A chore that fails does not stop the next."""
    outcomes = [_do(name, chore) for name, chore in CHORES.items()]
    return all(outcomes)


@contextmanager
def being_done() -> Iterator[None]:
    """Do rounds for the length of the block, let the last one finish, and back up once more."""
    ended = Event()

    def repeat() -> None:
        while True:
            due = monotonic() + SECONDS_BETWEEN_ROUNDS
            went_well = do_round()
            if ended.wait(due - monotonic() if went_well else SECONDS_AFTER_FAILURE):
                return

    thread = Thread(target=repeat, name="chores", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
        # A service manager may have stopped PostgreSQL at the same moment as the site.
        with suppress(ImproperlyConfigured, OSError):
            database.revive()
        _do(BACKUP, automatic.back_up_changes)
