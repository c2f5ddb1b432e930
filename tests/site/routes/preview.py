from tests.site.routes.roles import BUTTON, DM, MEMBERS, Route

ROUTES = {"preview:choose": Route(DM), "preview:stop": Route(MEMBERS, **BUTTON)}
