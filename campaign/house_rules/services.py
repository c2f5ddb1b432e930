"""Changing a campaign's rules."""

from campaign.actions import action
from campaign.models import Action
from rules.house_rules import HouseRules


def _store(act: Action, house_rules: HouseRules) -> None:
    act.campaign.house_rules = house_rules.model_dump(mode="json", exclude_defaults=True)
    act.campaign.save(update_fields=["house_rules"])


@action("house_rule")
def change_setting(act: Action, *, key: str, value: bool | int | str) -> None:
    rules = HouseRules.model_validate(act.campaign.house_rules)
    _store(act, rules.with_setting(act.campaign.rules_as_shipped.settings[key], value))


@action("house_rule")
def change_table(act: Action, *, key: str, rows: list[str]) -> None:
    rules = HouseRules.model_validate(act.campaign.house_rules)
    _store(act, rules.with_table(act.campaign.rules_as_shipped.tables[key], rows))
