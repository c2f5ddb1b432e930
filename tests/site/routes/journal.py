from tests.site.routes.roles import MEMBERS, READ_ONLY, Route

ROUTES = {
    "journal:index": Route(MEMBERS, **READ_ONLY),
    "journal:page": Route(MEMBERS, **READ_ONLY),
}


def props(table, scene):
    return {"page_id": table.campaign.pages.create(author=table.player.user, title="The inn").pk}
