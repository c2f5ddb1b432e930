from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from rules.errors import Refusal


@pytest.fixture
def at_once(transactional_db):
    """Run each call on its own connection, all together. A refused call gives its `Refusal`."""

    def at_once(*calls):
        start = Barrier(len(calls))

        def run(call):
            try:
                connection.ensure_connection()
                start.wait(10)
                return call()
            except Refusal as refusal:
                return refusal
            finally:
                connection.close()

        with ThreadPoolExecutor(len(calls)) as threads:
            return list(threads.map(run, calls))

    return at_once
