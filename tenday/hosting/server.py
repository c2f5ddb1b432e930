"""Runs the site under uvicorn."""

import asyncio
import multiprocessing
import resource
import signal
import socket

import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.supervisors import Multiprocess

SECONDS_TO_FINISH_REQUESTS = 5
OPEN_FILES = 10_240  # The most that macOS gives.


def listen(host: str, port: int) -> socket.socket:
    """Bind the port. Connections made before `run` wait in the backlog."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise ImproperlyConfigured(
            f"Cannot listen on {host}, port {port} ({reason}). Choose another --host or --port."
        ) from error
    # asyncio sets this only on sockets that it makes. Without it, each response waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Connection(H11Protocol):
    """Adds timeouts for clients that stop sending headers or stop reading. Uvicorn has none."""

    _reading_check: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if self.client:
            # On `::`, IPv4 visitors come with this prefix, and would miss FORWARDED_ALLOW_IPS.
            self.client = self.client[0].removeprefix("::ffff:"), self.client[1]
        self._close_if_silent()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._close_if_silent()

    def _close_if_silent(self) -> None:
        """Uvicorn cancels this timer when more arrives. `WholeBodies` times a request's body."""
        if (not self.cycle or self.cycle.response_complete) and not self.timeout_keep_alive_task:
            self.timeout_keep_alive_task = self.loop.call_later(
                settings.SECONDS_OF_SILENCE, self.transport.close
            )

    def pause_writing(self) -> None:
        super().pause_writing()
        self._abort_unless_read(None)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._reading_check:
            self._reading_check.cancel()

    def _abort_unless_read(self, unsent_before: int | None) -> None:
        """Abort if the client has read nothing since the last check. A download holds a thread."""
        if (unsent := self.transport.get_write_buffer_size()) == unsent_before:
            self.transport.abort()
        elif unsent:
            self._reading_check = self.loop.call_later(
                settings.SECONDS_OF_SILENCE, self._abort_unless_read, unsent
            )

    def shutdown(self) -> None:
        """Close the event streams. Uvicorn would wait for them to end before it tells the app."""
        super().shutdown()
        self.app_state["hub"].close()


def configuration(workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        "tenday.asgi:application",
        http=Connection,
        lifespan="on",
        workers=workers,
        log_config=None,
        access_log=False,
        server_header=False,
        # With no proxy in front, a visitor could forge these to dodge the login throttle.
        proxy_headers=bool(settings.SITE_URL),
        timeout_graceful_shutdown=SECONDS_TO_FINISH_REQUESTS,
        callback_notify=_stop_if_orphaned,
        timeout_notify=0,
    )


def run(listener: socket.socket, *, workers: int) -> None:
    """Serve until a signal says to stop."""
    _allow_open_files()
    config = configuration(workers)
    if workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        Multiprocess(config, [listener]).run()


def _allow_open_files() -> None:
    """Each stream is an open file, and a shell allows as few as 256."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


async def _stop_if_orphaned() -> None:
    """A worker that outlived a killed parent would keep the port from the next start."""
    parent = multiprocessing.parent_process()
    if parent and not parent.is_alive():
        signal.raise_signal(signal.SIGTERM)
