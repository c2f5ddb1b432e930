import pytest


@pytest.fixture
def private(transactional_db, data_folder, settings):
    """The tests' database, taken for the private cluster of an empty data folder."""
    settings.KEEP_BACKUPS = 3
    return data_folder / "backups"
