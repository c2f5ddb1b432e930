"""Changing a campaign's rules."""

import json

from campaign.actions import action
from campaign.event_kinds import RULES_CHANGED
from campaign.events.outbox import tell
from campaign.games import dependents
from campaign.games.access import house_rules_of
from campaign.models import Action, Campaign
from campaign.policies import DMS
from rules.catalogue.house_rules import HouseRules
from rules.errors import Refusal
from rules.game import Game
from rules.systems import with_house_rules

MAX_SIZE = 500_000
"""The most characters of house rules as JSON. They are loaded at every request."""


def compiled(campaign: Campaign, rules: HouseRules) -> Game:
    """The campaign's game with these house rules. Invalid rules raise a `Refusal`."""
    written = json.dumps(rules.stored)
    if len(written) > MAX_SIZE:
        raise Refusal(f"A campaign’s house rules can take at most {MAX_SIZE:,} characters.")
    rules.laid_over(campaign.rules_as_shipped.catalogue)
    return with_house_rules(campaign.game, written)


def system_under(campaign: Campaign, rules: HouseRules) -> Game:
    """As `compiled`, but also refuses rules that remove something the campaign has used."""
    system = compiled(campaign, rules)
    dependents.require_fit(campaign, system)
    return system


@action("house_rule", DMS)
def save_rules(act: Action, *, rules: HouseRules, seen: str) -> None:
    """`seen` is the fingerprint of the rules that these were made from."""
    campaign = act.campaign
    if seen != house_rules_of(campaign).fingerprint:
        raise Refusal("The house rules have changed meanwhile, so nothing was saved. Try again.")
    system_under(campaign, rules)
    campaign.house_rules = rules.known_to(campaign.rules_as_shipped.catalogue).stored
    campaign.save(update_fields=["house_rules"])
    tell(act, RULES_CHANGED, campaign)
