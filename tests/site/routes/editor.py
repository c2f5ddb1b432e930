from tests.site.routes.roles import BUTTON, DM, Route

ROUTES = {
    "compendium:save_rules": Route(DM, **BUTTON),
    "compendium:add_rule": Route(DM),
    "compendium:roll_table": Route(DM, args={"key": "table"}),
    "compendium:change_rule": Route(DM),
    "compendium:retire_rule": Route(DM),
    "compendium:restore_rule": Route(DM),
    "compendium:reset_rule": Route(DM),
}


def props(table, scene):
    return {"section": "skills"}
