import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from calendar_app.models import Event
from tests.calendar_app.test_agenda import put
from tests.characters.pages import Page
from tests.factories import HTMX, client_for, form

FAIR = {"title": "Fair", "day": "Winter 20", "days": 1, "repeats": "never", "visibility": "public"}


def url(table, name, *args):
    return reverse(f"calendar:{name}", args=[table.campaign.pk, *args])


def test_a_reminder_is_due_in_the_worlds_words_and_a_double_click_adds_one(table):
    client = client_for(table.player)
    sent = form(**FAIR | {"day": "three ten-days", "is_reminder": "on"})
    for _ in range(2):
        response = client.post(url(table, "add_event"), sent)
    assertRedirects(response, url(table, "day", table.campaign.day + 30))
    assert Event.objects.get().is_reminder
    assertContains(client.get(table.campaign.get_absolute_url()), "in 30 days")


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"day": "Winter 91"}, "day", "run from 1 to 90"),
        ({"day": "Summer 90, 999999", "days": 5}, "days", "999,999"),
        ({"days": 0}, "days", "whole number from 1 to"),
        ({"until": "+50"}, "until", "Choose how it repeats"),
        ({"repeats": "yearly", "until": "Winter 19"}, "until", "before it begins"),
        ({"visibility": "dm"}, "visibility", "valid choice"),
    ],
)
def test_bad_input_is_kept_beside_its_message_and_adds_nothing(table, typed, field, message):
    sent = form(**FAIR | typed)
    page = client_for(table.player).post(url(table, "add_event"), sent, headers=HTMX)
    assert message in page.context["form"].errors[field][0]
    assertContains(page, f'value="{sent["day"]}"')
    assert not Event.objects.exists()


def test_a_change_made_meanwhile_is_shown_before_it_is_replaced(table):
    event = put(table.player, "Fair", table.campaign.day + 8)
    client, address = client_for(table.player), url(table, "change_event", event.pk)

    def as_drawn(response):
        return {k: v for k, v in Page(client, response).forms[address].items() if v is not None}

    mine = as_drawn(client.get(address)) | {"title": "Horse fair"}
    client_for(table.dm).post(address, form(**FAIR | {"title": "Goose fair"}))
    clash = client.post(address, mine)
    assertContains(clash, "Goose fair")
    client.post(address, as_drawn(clash))
    assert Event.objects.values_list("title", "day").get() == ("Horse fair", event.day)


def test_a_dm_cannot_make_another_persons_event_private(table):
    address = url(table, "change_event", put(table.player, "Fair", 0).pk)
    client_for(table.dm).post(address, form(**FAIR | {"visibility": "private"}))
    assert Event.objects.get().visibility == "everyone"


def test_deleting_an_event_from_its_own_page_leaves_that_page(table):
    event = put(table.player, "Fair", 0)
    headers = HTMX | {"HX-Current-URL": f"http://testserver{event.get_absolute_url()}"}
    address = url(table, "delete_event", event.pk)
    response = client_for(table.player).post(address, form(), headers=headers)
    assert response["HX-Redirect"] == url(table, "events")
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("author", "visibility", "viewer"),
    [("dm", "dm", "player"), ("player", "private", "dm"), ("player", "private", "spectator")],
)
def test_no_marker_or_count_gives_a_hidden_event_away(table, author, visibility, viewer):
    day, client = table.campaign.day, client_for(getattr(table, viewer))
    put(table.dm, "Fair", day + 1)
    put(table.dm, "Race", day + 2)
    addresses = [table.campaign.get_absolute_url(), url(table, "year"), url(table, "events")]
    addresses += [url(table, "period", day), url(table, "day", day + 3)]

    def pages():
        lines = (line for each in addresses for line in client.get(each).text.splitlines())
        return [line for line in lines if "csrf" not in line and 'name="once"' not in line]

    before = pages()
    hidden = put(getattr(table, author), "Ambush", day + 3, visibility=visibility)
    assert pages() == before
    assertContains(client.get(url(table, "year")), "2 events")
    assert client.get(hidden.get_absolute_url()).status_code == 404
    for route in ("change_event", "delete_event") if viewer != "spectator" else ():
        assert client.post(url(table, route, hidden.pk), form(**FAIR)).status_code == 404


def test_a_date_field_says_what_it_has_understood(table):
    client, address = client_for(table.player), url(table, "reading")
    assertContains(client.get(address, {"until": "next season"}), "Spring 1, 3031 · in 80 days")
    assertContains(client.get(address, {"day": "Wintr 3"}), "Did you mean Winter?")
    assertNotContains(client.get(address, {"day": " "}), "<")


def test_a_line_break_in_a_note_counts_once_though_browsers_send_two_characters(table):
    note = "\n".join(["x" * 99] * 995)
    assert len(note) == 99_499
    sent = form(**FAIR, text=note.replace("\n", "\r\n"))
    client_for(table.player).post(url(table, "add_event"), sent)
    assert Event.objects.get().text == note
