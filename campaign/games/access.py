"""How much of a campaign's rules a member may read. A DM's own table is secret until shared."""

from campaign.models import Campaign, Member
from rules.catalogue.house_rules import HouseRules
from rules.catalogue.rulebook import Rulebook
from rules.systems import with_house_rules


def house_rules_of(campaign: Campaign) -> HouseRules:
    stored = HouseRules.model_validate(campaign.house_rules)
    return stored.known_to(campaign.rules_as_shipped.catalogue)


def _secret_tables(campaign: Campaign) -> list[str]:
    return [key for key, table in campaign.system.rulebook.tables.items() if table.is_secret]


def _without_tables(rules: HouseRules, keys: list[str]) -> HouseRules:
    return rules.but(tables={key: kept for key, kept in rules.tables.items() if key not in keys})


def shared_rules(campaign: Campaign) -> HouseRules:
    """The house rules that every member may read."""
    return _without_tables(house_rules_of(campaign), _secret_tables(campaign))


def readable_rules(member: Member) -> HouseRules:
    return house_rules_of(member.campaign) if member.is_dm else shared_rules(member.campaign)


def readable_rulebook(member: Member) -> Rulebook:
    """For whatever lists or searches the rules."""
    campaign = member.campaign
    if member.is_dm or not (secret := _secret_tables(campaign)):
        return campaign.system.rulebook
    # `shared_rules` would be slower: it applies the house rules to the catalogue at every call.
    rules = _without_tables(HouseRules.model_validate(campaign.house_rules), secret)
    return with_house_rules(campaign.game, rules.model_dump_json()).rulebook
