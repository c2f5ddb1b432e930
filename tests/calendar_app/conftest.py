import pytest

from tests.calendar_app.desk import Desk


@pytest.fixture
def desk(table):
    return Desk(table)
