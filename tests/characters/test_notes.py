"""A character's notes are for its player and the DMs, unless they are shared."""

import pytest
from django.urls import reverse

from campaign.digests import fingerprint
from tests.characters.printing.reading import text_of
from tests.factories import client_for, form, make_character
from tests.tenday.archive.archives import exported, opened

SECRET = "I am the heir of Zorvan"


def places_that_tell(member, character):
    client, ids = client_for(member), [character.campaign_id, character.pk]
    shown = {
        "sheet": client.get(character.get_absolute_url()).text,
        "file": client.get(reverse("characters:export", args=ids)).text,
        "pdf": text_of(client.get(reverse("characters:pdf", args=ids)).content),
        "search": client.get(reverse("search", args=ids[:1]), {"q": "zorvan"}).text,
        "by name": client.get(reverse("search", args=ids[:1]), {"q": "lira"}).text,
        "archive": str(opened(exported(member))),
    }
    return {place for place, text in shown.items() if "the heir of" in text}


@pytest.mark.parametrize("shared", [False, True])
def test_other_members_read_notes_only_if_they_are_shared(table, shared):
    lira = make_character(table.player)
    sent = form(text=SECRET, seen=fingerprint("")) | ({"shared": "on"} if shared else {})
    url = reverse("characters:notes", args=[table.campaign.pk, lira.pk])
    client_for(table.player).post(url, sent)

    everywhere = {"sheet", "file", "pdf", "search", "by name", "archive"}
    for member in (table.player, table.dm):
        assert places_that_tell(member, lira) == everywhere
    for member in (table.other, table.spectator):
        assert places_that_tell(member, lira) == (everywhere if shared else set())
