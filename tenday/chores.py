"""The site's daily chores, which `serve` does beside its workers. Add one to `CHORES`."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.db import connection

from campaign.accounts.sessions import SessionStore
from campaign.jobs.services import clear_expired
from rules.errors import Refusal
from tenday import database
from tenday.backups import automatic
from tenday.deleting.purging import purge

CHORES: dict[str, Callable[[], object]] = {
    "Clearing old jobs": clear_expired,
    "Clearing expired logins": SessionStore.clear_expired,
    "The daily backup": automatic.daily,
    "Purging what was deleted": purge,
}
"""By what the log calls each, in the order in which they are done.

A site may serve for a year or for one evening, so every chore is called at the start and then
hourly. It does what has come due, and otherwise nothing.
"""

SECONDS_BETWEEN_ROUNDS = 60 * 60
LOCK = int.from_bytes(b"chores")

logger = logging.getLogger(__name__)


def do_round() -> None:
    """Servers that share a database take turns. A chore that fails does not stop the next."""
    for name, chore in CHORES.items():
        try:
            with database.lock(LOCK):
                chore()
        except Refusal as refusal:
            logger.error("%s failed, and will be tried again in an hour. %s", name, refusal)
        except Exception:
            logger.exception("%s failed, and will be tried again in an hour.", name)
        finally:
            connection.close()


@contextmanager
def being_done() -> Iterator[None]:
    """Do rounds for the length of the block, and let the last one finish."""
    ended = Event()

    def keep_house() -> None:
        do_round()
        while not ended.wait(SECONDS_BETWEEN_ROUNDS):
            do_round()

    thread = Thread(target=keep_house, name="chores", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
