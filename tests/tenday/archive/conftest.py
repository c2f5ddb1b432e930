import pytest

from tests.factories import make_user
from tests.tenday.archive import story
from tests.tenday.archive.archives import VERSION_1, opened


@pytest.fixture
def told(table):
    story.tell(table)
    return table


@pytest.fixture
def importer(db):
    return make_user("importer", display_name="Morgan")


@pytest.fixture
def files():
    """A sound archive, to edit."""
    return opened(VERSION_1.read_bytes())
