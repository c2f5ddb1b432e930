"""Real `serve` processes on the tests' own database."""

from contextlib import ExitStack

import pytest

from benchmarks.harness import served


@pytest.fixture
def serve(shared_database):
    """Start a server. Those that a test has not killed stop after it."""
    with ExitStack() as servers:
        yield lambda: servers.enter_context(served())
