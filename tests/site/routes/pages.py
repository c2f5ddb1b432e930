from tests.site.routes.roles import MEMBERS, Route

ROUTES = {
    "compendium:article": Route(MEMBERS, args={"key": "article"}),
    "compendium:read_chart": Route(MEMBERS, args={"key": "read_chart"}),
    "compendium:read_table": Route(MEMBERS, args={"key": "table"}),
}


def props(table, scene):
    return {"article": "roll_offs", "read_chart": "difficulties"}
