"""Calling a function in another process, which is stopped if it takes too much memory or time.

The process ends when its connection does, and so cannot outlive even a killed server, as
`multiprocessing`'s pool would.
"""

import logging.config
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, Pipe
from subprocess import DEVNULL, Popen
from typing import Any

import psutil
from django.conf import settings

from rules.errors import Refusal

SECONDS_BETWEEN_CHECKS = 0.005


class OverLimit(Exception):
    """The work needed more memory or time than its pool allows."""


class Crashed(RuntimeError):
    """The process died. It has logged why, if it could."""


@dataclass(frozen=True)
class Pool:
    """Starts a process for each call that finds none idle, and keeps it for the next call."""

    megabytes: int
    seconds: float
    """Of processor time, so that a busy machine refuses nothing that an idle one does."""
    idle_megabytes: int
    """A process that has grown larger is not kept."""
    niceness: int = 0
    _idle: list["_Process"] = field(default_factory=list, init=False)

    def run(
        self,
        work: Callable[..., bytes],
        *arguments: object,
        progress: Callable[[int], None] | None = None,
    ) -> bytes:
        """Call a module's function. Given `progress`, it gets a keyword of that name to call."""
        process = self._free_process()
        try:
            process.connection.send((work, arguments, bool(progress), self.seconds))
            while isinstance(answer := process.receive(self.megabytes), int):
                assert progress
                progress(answer)
        except (EOFError, ConnectionError) as error:
            if (status := process.end()) == -signal.SIGPROF:
                raise OverLimit from None
            raise Crashed(f"The process ended with status {status}.") from error
        except BaseException:
            process.popen.kill()
            process.end()
            raise
        if process.megabytes > self.idle_megabytes:
            process.end()
        else:
            self._idle.append(process)
        if isinstance(answer, Refusal):
            raise answer
        return answer

    def _free_process(self) -> "_Process":
        with suppress(IndexError):
            while (process := self._idle.pop()).popen.poll() is not None:
                pass
            return process
        return _Process(self.niceness)


class _Process:
    def __init__(self, niceness: int) -> None:
        self.connection, theirs = Pipe()
        with theirs:
            self.popen = Popen(
                [sys.executable, "-m", __name__, str(theirs.fileno())],
                stdin=DEVNULL,
                stdout=DEVNULL,
                pass_fds=[theirs.fileno()],
                cwd=settings.BASE_DIR,
            )
        self._usage = psutil.Process(self.popen.pid)
        self.connection.send((niceness, settings.LOGGING))

    @property
    def megabytes(self) -> float:
        with suppress(psutil.NoSuchProcess):
            return self._usage.memory_info().rss / 1e6
        return 0

    def receive(self, most_megabytes: int) -> bytes | Refusal | int:
        """`setrlimit` would count memory that is only reserved, and macOS ignores it."""
        while True:
            has_answered = self.connection.poll(SECONDS_BETWEEN_CHECKS)
            if self.megabytes > most_megabytes:
                raise OverLimit
            if has_answered:
                answer: bytes | Refusal | int = self.connection.recv()
                return answer

    def end(self) -> int:
        self.connection.close()
        return self.popen.wait()


def _answer(connection: Connection) -> None:
    work, arguments, reports_progress, seconds = connection.recv()
    options: dict[str, Any] = {"progress": connection.send} if reports_progress else {}
    signal.setitimer(signal.ITIMER_PROF, seconds)  # Its signal ends the process, even in C code.
    try:
        connection.send(work(*arguments, **options))
    except Refusal as refusal:
        connection.send(refusal)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # After Ctrl-C the server finishes its requests.
    with suppress(EOFError, ConnectionError), Connection(int(sys.argv[1])) as connection:
        niceness, log_settings = connection.recv()
        os.nice(max(0, niceness - os.nice(0)))  # A job's worker has already lowered it.
        logging.config.dictConfig(log_settings)
        while True:
            _answer(connection)


if __name__ == "__main__":
    main()
