from tests.site.routes.roles import MEMBERS, READ_ONLY, Route

ROUTES = {
    "printing:index": Route(MEMBERS, **READ_ONLY),
    "printing:party": Route(MEMBERS),
    "printing:choose": Route(MEMBERS, **READ_ONLY),
    "printing:blank": Route(MEMBERS, **READ_ONLY),
}
