import pytest

from tests.calendar.desk import Desk


@pytest.fixture
def desk(table):
    return Desk(table)
