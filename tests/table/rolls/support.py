from uuid import uuid4

from characters.models import Roll
from characters.npcs.services import make_npc
from rules.formats.ratings import read_ratings
from tests.characters.pages import Page, campaign_url, url, visit
from tests.factories import HTMX, client_for, form


def pick(who, garth, **query):
    return visit(who, url("rolls:roll", garth, "skill:pick_pockets", **query))


def npc(table, ratings, name="Harl"):
    state = read_ratings(table.campaign.system, ratings)
    return make_npc(table.dm, uuid4(), name=name, state=state).entries.get().character


def latest(table, route="rolls:detail"):
    return campaign_url(route, table, Roll.objects.latest("pk").pk)


def post(who, address, **fields):
    """Send a form that the page did not offer."""
    client = client_for(who)
    return Page(client, client.post(address, form(**fields), follow=True))


def refigured(page, *, htmx=True, **typed):
    """What the roll form is sent as it is filled in, or without htmx the whole form again."""
    address, fields = page.form(page.path.removesuffix("odds/"))
    data = {name: value for name, value in (fields | typed).items() if value is not None}
    address = address.replace("/?", "/odds/?") if "?" in address else f"{address}odds/"
    return Page(page.client, page.client.post(address, data, headers=HTMX if htmx else {}))


def everywhere(table, who, character):
    """The text of each page that lists rolls, or what they did to a sheet."""
    addresses = [
        campaign_url("campaign_home", table),
        campaign_url("rolls:log", table),
        campaign_url("dicebox:fairness", table),
        campaign_url("calendar:day", table, table.campaign.day),
        url("history", character),
    ]
    pages = [visit(who, address) for address in addresses]
    assert {page.status for page in pages} == {200}
    return [page.text for page in pages]
