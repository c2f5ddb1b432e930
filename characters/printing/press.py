"""Low-priority processes that typeset for a web process, and stay warm for the next PDF.

Typesetting holds Python's lock, so inside the web process it would slow every page. A press ends
when its input does, and so cannot outlive even a killed server, as `multiprocessing`'s pool would.
"""

import logging.config
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE, Popen

from django.conf import settings

from campaign.jobs.worker import NICENESS

_idle: list[Popen[bytes]] = []


def run(work: Callable[..., bytes], *arguments: object) -> bytes:
    """Call a module's function in a press. If it fails, the press logs why and ends."""
    press = _free_press()
    assert press.stdin
    assert press.stdout
    try:
        pickle.dump((work, arguments), press.stdin)
        press.stdin.flush()
        result: bytes = pickle.load(press.stdout)  # noqa: S301
    except (EOFError, BrokenPipeError) as error:
        raise RuntimeError(f"The press ended with status {press.wait()}.") from error
    _idle.append(press)
    return result


def _free_press() -> Popen[bytes]:
    with suppress(IndexError):
        while (press := _idle.pop()).poll() is not None:
            pass
        return press
    return Popen([sys.executable, "-m", __name__], stdin=PIPE, stdout=PIPE, cwd=settings.BASE_DIR)


def main() -> None:
    os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # After Ctrl-C the server finishes its requests.
    logging.config.dictConfig(settings.LOGGING)
    orders, results, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            work, arguments = pickle.load(orders)  # noqa: S301
            pickle.dump(work(*arguments), results)
            results.flush()


if __name__ == "__main__":
    main()
