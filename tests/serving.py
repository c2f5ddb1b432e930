"""The site as `serve` runs it, but in this process and on the tests' database."""

from threading import Thread

import pytest
import uvicorn

from tenday.hosting import server
from tests.tenday.processes import wait_until


class Site:
    """It can be stopped and started again, and keeps its address."""

    def __init__(self):
        self.port = 0
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        listener = server.listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self._server = uvicorn.Server(server.configuration())
        self._thread = Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        wait_until(lambda: self._server.started and self.hub.listening)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def restart(self):
        self.stop()
        self.start()

    @property
    def connections(self):
        return self._server.server_state.connections

    @property
    def hub(self):
        return self._server.lifespan.state["hub"]


@pytest.fixture
def site(transactional_db):
    site = Site()
    yield site
    site.stop()
