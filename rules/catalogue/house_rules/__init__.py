"""A campaign's own changes to its game's catalogue."""

from rules.catalogue.house_rules.overlay import HouseRules

__all__ = ["HouseRules"]
