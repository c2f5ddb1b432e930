"""Two servers on one database, and everyone acting at once."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from benchmarks.harness import Visitor
from calendar_app.models import Advance
from campaign.models import Action, Campaign
from tests.characters.pages import fresh, url
from tests.factories import form, make_character

CLIENTS, TURNS, POINTS = 8, 30, 400


class Hands:
    """Each deed is aimed by what the database said a moment ago, so many are refused."""

    def __init__(self, visitor, character):
        self.visitor, self.character = visitor, character

    def send(self, address, **fields):
        self.visitor.post(address, form(**fields), expect=(200, 204, 404))

    def spend(self):
        [step] = [
            line.step for line in fresh(self.character).sheet.skills if line.ref.id == "singing"
        ]
        address = url("spend", self.character, "singing")
        self.send(address, points=2, level=step.level, due=step.due)

    def roll(self):
        address = url("rolls:roll", self.character, "skill:singing")
        self.send(address, difficulty=10, audience="public")

    def undo(self):
        if entry := self.character.entries.filter(action__kind="spend").last():
            self.send(url("undo", self.character, entry.pk))

    def advance(self):
        campaign = Campaign.objects.get()
        self.send(reverse("calendar:advance", args=[campaign.pk]), days=3, from_day=campaign.day)

    def undo_advance(self):
        if last := Advance.objects.standing().last():
            self.send(reverse("calendar:undo", args=[self.character.campaign_id, last.pk]))


@pytest.mark.slow
def test_a_storm_of_spends_rolls_advances_and_undos_adds_up(table, serve):
    party = [
        make_character(who, skills="Singing 2", points=POINTS)
        for who in (table.player, table.other)
    ]
    for character in party:
        character.plan = {"town": [{"skill": "singing", "hours": 4}]}
        character.save()
    visitors = [Visitor(serve(), table.dm.user) for _ in range(2)]
    deeds = [Hands.spend, Hands.roll, Hands.advance] * 2 + [Hands.undo, Hands.undo_advance]

    def play(number):
        hands, random = Hands(visitors[number % 2], party[number // 2 % 2]), Random(number)
        try:
            for deed in random.choices(deeds, k=TURNS):
                deed(hands)
        finally:
            connection.close()

    with ThreadPoolExecutor(CLIENTS) as threads:
        list(threads.map(play, range(CLIENTS)))

    call_command("verify")
    done = Counter(Action.objects.values_list("kind", flat=True))
    assert all(done[kind] for kind in ("spend", "roll", "advance", "undo", "undo_advance")), done
    days = 3 * (done["advance"] - done["undo_advance"])
    assert Campaign.objects.get().day == table.campaign.day + days
    for character in party:
        spent = character.entries.filter(action__kind="spend", undone_by=None).count()
        assert fresh(character).state.points == POINTS - 2 * spent
