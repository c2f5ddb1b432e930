from campaign.audience import Audience, Readership
from journal import deleting
from journal.models import Kind
from journal.pages import services as pages
from journal.prose.pictures import add_picture
from tests.actions.expected import (
    ANY_PLAYER,
    DM,
    DM_UNSEEN,
    DONE,
    FORBIDDEN,
    HIDDEN,
    OWNER,
    OWNER_ALONE,
    OWNER_UNSEEN,
    Case,
    Results,
)
from tests.actions.scene import do
from tests.factories import make_user

HANDOUT = {"kind": Kind.HANDOUT, "visibility": Audience.EVERYONE}
EDIT = {"parts": {"text": "A ferry town"}}


def new_page(s):
    return {"title": "Hovair", "visibility": Audience.CHOSEN, "readers": [s.spectator.user]}


def for_a_stranger(s):
    readership = Readership.of(Audience.CHOSEN, [make_user("stranger")])
    return {"page": s.page(), "parts": {"readership": readership}}


def to_private(s):
    return {"page": s.page(), "parts": {"readership": Readership(Audience.AUTHOR)}}


def revealed(s):
    act = do(pages.reveal, s.dm, page=s.page(s.dm, visibility=Audience.DM))
    return {"version": act.versions.get()}


def deleted(s):
    do(pages.delete, s.player, page=(page := s.page()))
    return {"page": page}


CASES = [
    Case(pages.write, ANY_PLAYER, new_page),
    Case(pages.write, DM, lambda s: {"title": "Map", **HANDOUT}, "a handout"),
    Case(pages.write, DM, lambda s: {"title": "Plot", "visibility": Audience.DM}, "for DMs"),
    Case(pages.change, ANY_PLAYER, lambda s: {"page": s.page(), **EDIT}),
    Case(pages.change, DM, lambda s: {"page": s.page(s.dm, **HANDOUT), **EDIT}, "a handout"),
    Case(
        pages.change,
        DM,
        lambda s: {"page": s.page(), "parts": {"kind": Kind.HANDOUT}},
        "into a handout",
    ),
    Case(
        pages.change,
        DM_UNSEEN,
        lambda s: {"page": s.page(s.dm, visibility=Audience.DM), **EDIT},
        "for DMs",
    ),
    Case(
        pages.change,
        OWNER_ALONE,
        lambda s: {"page": s.page(visibility=Audience.AUTHOR), **EDIT},
        "private",
    ),
    # Readers are not the other player's to choose, so that part of their change is left out.
    Case(pages.change, Results(FORBIDDEN, DONE, DONE), to_private, "to private"),
    Case(pages.change, Results(HIDDEN, HIDDEN, DONE), for_a_stranger, "for a stranger"),
    Case(pages.restore, ANY_PLAYER, lambda s: {"version": s.version()}),
    Case(pages.restore, DM, lambda s: {"version": s.version(s.dm, **HANDOUT)}, "a handout"),
    Case(pages.reveal, DM, lambda s: {"page": s.page(visibility=Audience.CHOSEN)}),
    Case(pages.reveal_dm_text, DM, lambda s: {"page": s.page(s.dm, dm_text="A spy")}),
    Case(pages.withdraw, DM, revealed),
    Case(pages.reinstate, DM, lambda s: {"version": s.version()}),
    Case(pages.delete, OWNER, lambda s: {"page": s.page()}),
    Case(deleting.restore, OWNER_UNSEEN, deleted),
    Case(add_picture, ANY_PLAYER, lambda s: {"content": b"pixels"}),
]
