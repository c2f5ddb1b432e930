"""A campaign's own changes to its game's catalogue."""

from rules.house_rules.overlay import HouseRules

__all__ = ["HouseRules"]
