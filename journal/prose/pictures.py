"""The pictures in pages. Each upload is re-encoded, so only its pixels are kept."""

import re
from uuid import UUID

from campaign.actions import action
from campaign.events.outbox import tell
from campaign.models import Action
from campaign.policies import PLAYERS
from journal.event_kinds import PICTURE_ADDED
from journal.quotas import PICTURES

CONTENT_TYPE = "image/webp"


@action("add_picture", PLAYERS)
def add_picture(act: Action, *, content: bytes) -> None:
    PICTURES.take(act, content)
    picture = act.campaign.pictures.create(uploader=act.actor, token=act.token, content=content)
    tell(act, PICTURE_ADDED, picture)


def markup(token: UUID, description: str) -> str:
    """What to write in a text to show the picture."""
    alt = re.sub(r"[\\\[\]`*<|]", r"\\\g<0>", description)
    return f"![{alt}](picture:{token})"
