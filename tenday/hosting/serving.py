"""While a site is served, its database is kept up, and a restore is kept out."""

import fcntl
import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Thread
from typing import Any

import psycopg
from django.core.exceptions import ImproperlyConfigured

from rules.errors import Refusal
from tenday.hosting import database

LOCK = int.from_bytes(b"serving")
SECONDS_BETWEEN_CHECKS = 2
SECONDS_TO_RETURN = 2 * SECONDS_BETWEEN_CHECKS + 1
"""A restart of PostgreSQL drops every lock. A server asks for its own again within this time."""

WAITING = """
    SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted
        AND pg_backend_pid() = ANY (pg_blocking_pids(pid))
"""
RUNNING = "This site is running, or is being restored. Stop it first."

logger = logging.getLogger(__name__)


@contextmanager
def _file_lock(kind: int) -> Iterator[None]:
    """For the private cluster, also lock a file: unlike an advisory lock, it survives a restart."""
    with ExitStack() as stack:
        if database.is_private():
            fcntl.flock(stack.enter_context(database.file_beside("serving.lock").open("a")), kind)
        yield


def _holding_lock() -> psycopg.Connection[Any]:
    holder = database.connect()
    holder.execute("SELECT pg_advisory_lock_shared(%s)", [LOCK])
    return holder


@contextmanager
def served() -> Iterator[None]:
    """Keep the database up, and restores out, during the block. It waits for a running restore."""
    ended = Event()

    def watch(holder: psycopg.Connection[Any]) -> None:
        logged = ""
        while not ended.wait(SECONDS_BETWEEN_CHECKS):
            try:
                database.revive()
                if not _answers(holder):
                    holder = _holding_lock()
                    logger.warning("The database had stopped, and is back.")
                logged = ""
            except (ImproperlyConfigured, OSError, psycopg.Error) as error:
                if logged != (logged := str(error)):
                    logger.error("The database is down, and Tenday keeps trying. %s", error)
        holder.close()

    with _file_lock(fcntl.LOCK_SH):
        thread = Thread(target=watch, args=[_holding_lock()], name="database", daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()


def _answers(holder: psycopg.Connection[Any]) -> bool:
    try:
        holder.execute("SELECT")
    except psycopg.OperationalError:
        holder.close()
    return not holder.closed


@contextmanager
def not_served() -> Iterator[None]:
    """Keep every server out for the length of the block."""
    with ExitStack() as stack:
        try:
            stack.enter_context(_file_lock(fcntl.LOCK_EX | fcntl.LOCK_NB))
        except BlockingIOError:
            raise Refusal(RUNNING) from None
        holder = stack.enter_context(database.connect())
        [(is_free,)] = holder.execute("SELECT pg_try_advisory_lock(%s)", [LOCK])
        if is_free and not database.is_private() and not database.is_empty():
            time.sleep(SECONDS_TO_RETURN)
        if not is_free or holder.execute(WAITING).rowcount:
            raise Refusal(RUNNING)
        yield
