"""The pictures in pages. Each is encoded anew, so only its pixels are kept."""

import re
from uuid import UUID, uuid5

from campaign.actions import action
from campaign.events.outbox import tell
from campaign.models import Action
from campaign.policies import PLAYERS
from journal.event_kinds import PICTURE_ADDED
from journal.quotas import PICTURES

CONTENT_TYPE = "image/webp"


def token_of(act: Action) -> UUID:
    """Follows from the action, so that a repeated upload gives the same picture."""
    return uuid5(act.key, str(act.pk))


@action("add_picture", PLAYERS)
def add_picture(act: Action, *, content: bytes) -> None:
    PICTURES.take(act, content)
    picture = act.campaign.pictures.create(uploader=act.actor, token=token_of(act), content=content)
    tell(act, PICTURE_ADDED, picture)


def markup(token: UUID, description: str) -> str:
    """What to write in a text to show the picture."""
    alt = re.sub(r"[\\\[\]`*<|]", r"\\\g<0>", description)
    return f"![{alt}](picture:{token})"
