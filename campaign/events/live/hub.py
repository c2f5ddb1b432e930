"""A process's one PostgreSQL LISTEN connection, and the streams that it notifies."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import psycopg
from django.db import connection

from campaign.events.live import notices

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_ATTEMPTS = 1
# The listener never writes, so only TCP's own probes can find that the server has vanished.
KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}


@dataclass(eq=False, slots=True)
class Inbox:
    """One stream's pending notices. Only the latest revision is kept, so it cannot grow."""

    revision: str = ""
    needs_recheck: bool = False
    closed: bool = False
    _news: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, revision: str) -> None:
        self.revision = revision
        self._news.set()

    def recheck(self) -> None:
        self.needs_recheck = True
        self._news.set()

    def close(self) -> None:
        self.closed = True
        self._news.set()

    async def wait(self, seconds: float) -> None:
        """Return when there is news, or after that long without."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._news.wait()
        self._news.clear()


class Hub:
    def __init__(self) -> None:
        self.listening = False
        self._closed = False
        self._inboxes: dict[int, set[Inbox]] = {}

    @property
    def has_streams(self) -> bool:
        return bool(self._inboxes)

    @contextmanager
    def inbox(self, campaign_id: int) -> Iterator[Inbox]:
        inbox = Inbox()
        if self._closed:
            inbox.close()
        peers = self._inboxes.setdefault(campaign_id, set())
        peers.add(inbox)
        try:
            yield inbox
        finally:
            peers.remove(inbox)
            if not peers:
                del self._inboxes[campaign_id]

    def close(self) -> None:
        """End every stream, and any that is still to come."""
        if not self._closed:
            self._closed = True
            for inbox in self._everyone():
                inbox.close()

    async def listen(self) -> None:
        """Pass notices on until cancelled, through any restart of the database."""
        for attempt in count():
            try:
                await self._relay()
            except (psycopg.Error, ValueError) as error:
                if self.listening or not attempt:
                    logger.warning("Live updates wait for the database: %s", error)
            self.listening = False
            await asyncio.sleep(SECONDS_BETWEEN_ATTEMPTS)

    async def _relay(self) -> None:
        parameters: dict[str, Any] = KEEPALIVES | connection.get_connection_params()
        parameters |= {"cursor_factory": None, "autocommit": True}
        async with await psycopg.AsyncConnection.connect(**parameters) as listener:
            await listener.execute(f"LISTEN {notices.CHANNEL}")
            self.listening = True
            # Notices sent while disconnected are lost, so every stream must check again.
            for inbox in self._everyone():
                inbox.recheck()
            async for notice in listener.notifies():
                self._deliver(*notices.read(notice.payload))

    def _deliver(self, campaign_id: int, revision: str) -> None:
        for inbox in self._inboxes.get(campaign_id, ()):
            if revision:
                inbox.tell(revision)
            else:
                inbox.recheck()

    def _everyone(self) -> Iterator[Inbox]:
        for peers in self._inboxes.values():
            yield from peers
