from tests.site.routes.roles import MEMBERS, PLAYERS, READ_ONLY, Route

ROUTES = {
    "characters:export": Route(MEMBERS, **READ_ONLY),
    "characters:import": Route(PLAYERS),
}
