from tests.site.routes.roles import MEMBERS, READ_ONLY, USERS, Route

ROUTES = {
    "search": Route(MEMBERS, **READ_ONLY),
    "search_everywhere": Route(USERS, **READ_ONLY),
    "rolls:download": Route(MEMBERS, **READ_ONLY),
    "characters:download_history": Route(MEMBERS, **READ_ONLY),
}
