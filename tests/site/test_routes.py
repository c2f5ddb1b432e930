"""The whole cast meets every route. A new route needs a line in `ROUTES`."""

from dataclasses import dataclass, field
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from calendar_app.services import advance
from campaign.accounts.owner import setup_path
from campaign.models import Campaign, Role
from campaign.people.services import invite
from characters.money.services import transfer
from characters.printing.printout import Printout
from characters.rolls.services import roll
from characters.sheet.services import fingerprint, set_portrait
from rules.checks import Attempt
from rules.dice import FixedDice
from tests.factories import HTMX, client_for, form, make_campaign, make_character, seat
from tests.site.crawling import JUNK, PARAMETERS, answer, everything, filled_in, junk_for, undone

DM = {"dm"}
OWNER = DM | {"player"}
PLAYERS = OWNER | {"other"}
MEMBERS = PLAYERS | {"spectator"}
USERS = MEMBERS | {"outsider"}
ANYONE = USERS | {"anonymous"}


@dataclass
class Route:
    admits: set[str]
    get: tuple[int, ...] = (200,)
    post: tuple[int, ...] = (200, 302)
    args: dict[str, str] = field(default_factory=dict)
    """Where the address needs something other than what `scene` gives."""


BUTTON, READ_ONLY = {"get": (405,)}, {"post": (405,)}
TO_THE_SHEET = {"get": (302,), "post": (302,)}
ROUTES = {
    "home": Route(USERS),
    "healthz": Route(ANYONE, **READ_ONLY),
    "new_campaign": Route(USERS),
    "campaign_home": Route(MEMBERS),
    "login": Route(ANYONE),
    "logout": Route(USERS, **BUTTON),
    "sign_up": Route(ANYONE, get=(403,), post=(403,)),
    "setup": Route(ANYONE, args={"token": "setup_token"}),
    "profile": Route(USERS),
    "password_change": Route(USERS),
    "password_reset": Route(ANYONE),
    "password_reset_done": Route(ANYONE, **READ_ONLY),
    "password_reset_confirm": Route(ANYONE),
    "people:members": Route(MEMBERS),
    "people:change_role": Route(DM),
    "people:remove": Route(DM),
    "people:leave": Route(MEMBERS),
    "people:invite": Route(DM),
    "people:revoke": Route(DM),
    "people:join": Route(ANYONE, get=(200, 302)),
    "people:sign_up": Route(ANYONE, get=(200, 302)),
    "people:settings": Route(DM),
    "people:archive": Route(DM),
    "people:reopen": Route(DM),
    "calendar:year": Route(MEMBERS),
    "calendar:period": Route(MEMBERS),
    "calendar:day": Route(MEMBERS),
    "calendar:find_day": Route(MEMBERS),
    "calendar:reading": Route(MEMBERS),
    "calendar:convert": Route(MEMBERS),
    "calendar:set_time": Route(DM, **BUTTON),
    "calendar:events": Route(MEMBERS),
    "calendar:event": Route(MEMBERS),
    "calendar:add_event": Route(PLAYERS),
    "calendar:change_event": Route(OWNER),
    "calendar:delete_event": Route(OWNER),
    "calendar:edit": Route(DM),
    "calendar:edit_row": Route(DM, **BUTTON, post=(400,)),
    "calendar:edit_preview": Route(DM, **BUTTON),
    "calendar:import": Route(DM),
    "calendar:review": Route(DM, get=(302,)),
    "calendar:advance": Route(DM),
    "calendar:preview": Route(DM, **BUTTON),
    "reports:party": Route(MEMBERS),
    "reports:mark_read": Route(PLAYERS, **BUTTON),
    "reports:dice": Route(MEMBERS),
    "reports:of_character": Route(MEMBERS),
    "calendar:undo": Route(DM),
    "compendium:index": Route(MEMBERS),
    "compendium:skill": Route(MEMBERS),
    "compendium:trait": Route(MEMBERS, args={"key": "trait"}),
    "compendium:stat": Route(MEMBERS, args={"key": "stat"}),
    "compendium:package": Route(MEMBERS, args={"key": "package"}),
    "compendium:house_rules": Route(MEMBERS),
    "compendium:setting": Route(DM, args={"key": "setting"}),
    "compendium:table": Route(DM, args={"key": "table"}),
    "characters:list": Route(MEMBERS),
    "characters:enter": Route(PLAYERS),
    "characters:preview": Route(PLAYERS, **BUTTON),
    "characters:start": Route(PLAYERS),
    "characters:generate": Route(DM),
    "characters:build": Route(OWNER, **TO_THE_SHEET),
    "characters:build_step": Route(OWNER, **TO_THE_SHEET),
    "characters:build_move": Route(OWNER, **TO_THE_SHEET),
    "characters:build_name": Route(OWNER, **TO_THE_SHEET),
    "characters:send_in": Route(OWNER, **BUTTON),
    "characters:reopen": Route(OWNER, **BUTTON),
    "characters:award": Route(DM),
    "characters:sheet": Route(MEMBERS),
    "characters:pdf": Route(MEMBERS, **READ_ONLY),
    "characters:notes": Route(OWNER),
    "characters:dm_notes": Route(DM),
    "characters:portrait": Route(MEMBERS),
    "characters:set_portrait": Route(OWNER),
    "characters:remove_portrait": Route(OWNER, **BUTTON),
    "characters:revise": Route(OWNER),
    "characters:correct": Route(DM),
    "characters:approve": Route(DM, **BUTTON, args={"character_id": "unapproved"}),
    "characters:send_back": Route(DM, args={"character_id": "unapproved"}),
    "characters:withdraw": Route(OWNER, **BUTTON),
    "characters:assign": Route(DM),
    "characters:other_skills": Route(OWNER),
    "characters:spend": Route(OWNER),
    "characters:learn": Route(OWNER),
    "characters:decide": Route(OWNER, get=(302,)),
    "characters:quick_npc": Route(DM),
    "characters:ratings": Route(DM),
    "characters:stow_item": Route(OWNER, **BUTTON),
    "characters:add_item": Route(OWNER),
    "characters:edit_item": Route(OWNER),
    "characters:remove_item": Route(OWNER, **BUTTON),
    "characters:money": Route(OWNER),
    "characters:add_wound": Route(OWNER),
    "characters:add_condition": Route(OWNER),
    "characters:change_condition": Route(OWNER, **TO_THE_SHEET),
    "characters:end_condition": Route(OWNER, **BUTTON),
    "characters:training": Route(MEMBERS),
    "characters:growth": Route(MEMBERS),
    "characters:add_lesson": Route(OWNER),
    "characters:change_lesson": Route(OWNER, **TO_THE_SHEET),
    "characters:move_lesson": Route(OWNER, **BUTTON),
    "characters:remove_lesson": Route(OWNER, **BUTTON),
    "characters:copy_plan": Route(OWNER),
    "characters:habits": Route(OWNER),
    "characters:history": Route(MEMBERS),
    "characters:undo": Route(OWNER, **BUTTON),
    "rolls:log": Route(MEMBERS),
    "rolls:detail": Route(MEMBERS),
    "rolls:retry": Route(OWNER, **BUTTON),
    "rolls:roll": Route(OWNER),
    "rolls:odds": Route(OWNER, **BUTTON),
    "rolls:opposition": Route(OWNER, **BUTTON),
}


def furnish(member, **fields):
    """A character with one of everything that an address can name."""
    character = make_character(member, skills="Singing 2", items="Lute", points=20, **fields)
    set_portrait(member, uuid4(), character=character, jpeg=b"jpeg")
    entry = transfer(member, uuid4(), character=character, amount=500).entries.get()
    found = {"character_id": character.pk, "entry_id": entry.pk}
    if character.in_play:
        attempt, dice = Attempt(what="skill:singing"), FixedDice(2, 20)
        act = roll(member, uuid4(), character=character, attempt=attempt, dice=dice)
        found["roll_id"] = act.rolls.get().pk
    return found


@pytest.fixture
def scene(table, monkeypatch):
    """A value for each parameter of an address."""
    monkeypatch.setattr(Printout, "pdf", lambda *_: b"")
    invite(table.dm, uuid4())
    invitation = table.campaign.invitations.get()
    return furnish(table.player) | {
        "campaign_id": table.campaign.pk,
        "unapproved": make_character(table.player, approved=False).pk,
        "member_id": table.other.pk,
        "invitation_id": invitation.pk,
        "token": invitation.token,
        "setup_token": setup_path().split("/")[-2],
        "uidb64": "MQ",
        "day": table.campaign.day,
        "event_id": table.campaign.events.create(author=table.player.user, title="Fair", day=0).pk,
        "advance_id": advance(table.dm, uuid4(), days=1).advance.pk,
        "tag": fingerprint(b"jpeg"),
        "skill_id": "singing",
        "what": "skill:singing",
        "key": "musician",
        "trait": "lazy",
        "stat": "luck",
        "package": "bard",
        "step": "stats",
        "move": "roll_stats",
        "setting": "ties_succeed",
        "table": "psionic_fumbles",
        "item_id": "lute",
        "condition_id": "drunk",
        "place": "town",
    }


def address(name, scene):
    args = ROUTES[name].args
    return reverse(name, kwargs={p: scene[args.get(p, p)] for p in PARAMETERS[name]})


def test_every_route_is_in_the_table():
    assert ROUTES.keys() == PARAMETERS.keys()


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_each_route_admits_only_its_own_people(table, scene, who):
    client = Client() if who == "anonymous" else client_for(getattr(table, who))
    turned_away = {"anonymous": "login", "outsider": 404}.get(who, 403)
    wrong = {}
    for name, route in ROUTES.items():
        for method, data, statuses in (("GET", None, route.get), ("POST", form(), route.post)):
            wrong_method = statuses == (405,) and who != "anonymous"
            expected = statuses if who in route.admits or wrong_method else (turned_away,)
            if (status := answer(client, address(name, scene), data)) not in expected:
                wrong[name, method] = status
    assert wrong == {}


@pytest.mark.parametrize("hidden", ["npc", "unapproved", "private", "elsewhere"])
def test_a_hidden_character_is_as_missing_as_one_that_never_was(table, scene, hidden):
    viewers, names = [table.other, table.spectator], {"character_id", "roll_id"}
    if hidden == "npc":
        scene |= furnish(table.dm)
    elif hidden == "unapproved":
        scene |= furnish(table.player, approved=False)
        names = {"character_id"}
    elif hidden == "private":
        Campaign.objects.update(open_sheets=False)
        names = {"character_id"}
    else:
        scene |= furnish(seat(make_campaign("Elsewhere"), "stranger", Role.DM))
        viewers.append(table.dm)
    scene["unapproved"] = scene["character_id"]
    routes = [name for name in ROUTES if names & set(PARAMETERS[name])]
    if hidden == "private":
        routes.remove("characters:portrait")  # The party's faces are no secret.

    wrong = {}
    for viewer in viewers:
        client = client_for(viewer)
        for name in routes:
            route = ROUTES[name]
            peer = "player" if viewer == table.other else viewer.user.username
            for data, statuses in ((None, route.get), (form(), route.post)):
                expected = 405 if statuses == (405,) else 404 if peer in route.admits else 403
                if (status := answer(client, address(name, scene), data)) != expected:
                    wrong[name, str(viewer), bool(data)] = status
    assert wrong == {}


def test_an_archived_campaign_changes_only_in_who_belongs_to_it(table, scene):
    client = client_for(table.dm)
    inside = [name for name in ROUTES if "campaign_id" in PARAMETERS[name]]
    forms = {name: filled_in(client, address(name, scene)) for name in inside}

    def changing():
        before = everything()
        for name, data in forms.items():
            with undone(client):
                client.post(address(name, scene), data, headers=HTMX)
                if everything() != before:
                    yield name

    assert {"characters:enter", "characters:spend", "characters:undo", "rolls:roll"} < {*changing()}
    Campaign.objects.update(archived=True)
    assert {*changing()} <= {"people:reopen", "people:remove", "people:change_role"}


def test_no_junk_in_a_form_or_an_address_is_a_server_error(table, scene):
    client, wrong = client_for(table.dm), {}
    client.raise_request_exception = False
    client.defaults |= {"HTTP_HX_REQUEST": "true", "HTTP_HX_TARGET": "panel"}
    urls = [address(name, scene) for name in ROUTES]
    for url in [*urls, address("rolls:roll", scene) + "?opposed=1"]:
        for data in junk_for(filled_in(client, url)):
            if answer(client, url, data) == 500:
                wrong[url] = data
    for name in ROUTES:
        for parameter in set(PARAMETERS[name]) - {"campaign_id"}:
            key = ROUTES[name].args.get(parameter, parameter)
            if answer(client, url := address(name, scene | {key: JUNK[0]}), form()) == 500:
                wrong[url] = parameter
    assert wrong == {}
