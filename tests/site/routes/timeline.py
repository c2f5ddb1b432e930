from tests.site.routes.roles import MEMBERS, READ_ONLY, Route

ROUTES = {
    "journal:timeline": Route(MEMBERS, **READ_ONLY),
}
