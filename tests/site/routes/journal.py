from uuid import uuid4

from journal.pages.services import write
from tests.site.routes.roles import BUTTON, DM, MEMBERS, OWNER, PLAYERS, READ_ONLY, Route

ROUTES = {
    "journal:index": Route(MEMBERS, **READ_ONLY),
    "journal:page": Route(MEMBERS, **READ_ONLY),
    "journal:new": Route(PLAYERS),
    "journal:edit": Route(PLAYERS),
    "journal:share": Route(OWNER),
    "journal:reveal": Route(DM),
    "journal:reveal_dm_part": Route(DM),
    "journal:delete": Route(OWNER),
    "journal:history": Route(MEMBERS, **READ_ONLY),
    "journal:version": Route(MEMBERS, **READ_ONLY),
    "journal:restore": Route(PLAYERS, **BUTTON),
    "journal:withdraw": Route(DM),
    "journal:reinstate": Route(DM, **BUTTON),
}


def props(table, scene):
    version = write(table.player, uuid4(), title="The inn").versions.get()
    return {"page_id": version.page_id, "version_id": version.pk}
