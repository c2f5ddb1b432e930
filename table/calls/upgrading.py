"""Fills in `defends_with` for older contests, which stored only the title of each defence.

A migration calls this with historical models, and so does the import of an older archive.
"""

from contextlib import suppress

from django.db.models import QuerySet

from campaign.models import Campaign
from rules.catalogue.house_rules import HouseRules
from rules.errors import Refusal
from rules.systems import with_house_rules
from table.calls.models import RollRequest


def find_defences(campaign: Campaign, requests: QuerySet[RollRequest]) -> None:
    """`requests` are the campaign's. One whose title is not a skill's name is left blank."""
    defences = requests.exclude(call__challenger=None)
    for title in list(defences.values_list("title", flat=True).distinct()):
        with suppress(Refusal):
            rules = HouseRules.model_validate(campaign.house_rules).model_dump_json()
            ref = with_house_rules(campaign.game, rules).rulebook.find_skill(title)
            if ref.name == title:
                defences.filter(title=title).update(defends_with=ref.id)
