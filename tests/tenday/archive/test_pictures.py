import random
from io import BytesIO
from uuid import uuid4

from PIL import Image

from journal.prose.pictures import add_picture
from tests.tenday.archive.archives import exported, imported


def test_a_heavy_picture_that_release_1_stored_comes_back_unchanged(table):
    """It stored noise as this does, in more bytes than it would read."""
    noise = Image.frombytes("RGBA", (2500, 2500), random.Random(1).randbytes(4 * 2500 * 2500))
    noise.save(stored := BytesIO(), "WEBP", quality=85, method=2)
    assert stored.tell() > 10_000_000
    add_picture(table.dm, uuid4(), content=stored.getvalue())
    copy = imported(exported(table.campaign), table.dm.user)
    assert bytes(copy.pictures.get().content) == stored.getvalue()
