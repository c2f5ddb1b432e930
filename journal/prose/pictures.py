"""The pictures in pages. Each is encoded anew, so only its pixels are kept."""

import re
from io import BytesIO
from typing import IO
from uuid import UUID, uuid5

from campaign.actions import action
from campaign.models import Action
from characters.sheet.portraits import read_picture

CONTENT_TYPE = "image/webp"
# Enough to read the small names on a map.
LARGEST = (3200, 3200)


def to_webp(picture: IO[bytes]) -> bytes:
    image, saved = read_picture(picture), BytesIO()
    image.thumbnail(LARGEST)
    image.save(saved, "WEBP", quality=85, method=2)
    return saved.getvalue()


def token_of(act: Action) -> UUID:
    """Follows from the action, so that a repeated upload gives the same picture."""
    return uuid5(act.key, str(act.pk))


@action("add_picture")
def add_picture(act: Action, *, content: bytes) -> None:
    act.campaign.pictures.create(uploader=act.actor, token=token_of(act), content=content)


def markup(token: UUID, description: str) -> str:
    """What to write in a text to show the picture."""
    alt = re.sub(r"[\\\[\]`*<|]", r"\\\g<0>", description)
    return f"![{alt}](picture:{token})"
