from tests.site.routes.roles import DM, MEMBERS, Route

ROUTES = {
    "compendium:export_rules": Route(MEMBERS),
    "compendium:import_rules": Route(DM),
}
