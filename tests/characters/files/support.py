import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.characters.pages import Page, url
from tests.factories import client_for, form


def exported(member, character, **query):
    response = client_for(member).get(url("export", character, **query))
    assert response.status_code == 200
    return response.content


def upload(member, raw, **fields):
    """The page that follows an import."""
    client, file = client_for(member), SimpleUploadedFile("hero.json", raw)
    address = reverse("characters:import", args=[member.campaign_id])
    return Page(client, client.post(address, form(file=file) | fields, follow=True))


def imported(member, raw, **fields):
    assert upload(member, raw, **fields).errors == {}
    return member.campaign.characters.latest("pk")


def edited(raw, **changes):
    return json.dumps(json.loads(raw) | changes).encode()
