"""Tests that the DM calls for, and those that a group makes as one."""

from collections.abc import Sequence

from rules.catalogue.held import key_of
from rules.checks.groups import GroupAttempt, Groups
from rules.checks.rolls import Actor, Attempt
from rules.errors import Refusal
from rules.systems.percentile.rolling.procedure import COMPANIONS
from rules.systems.percentile.rolling.roller import Roller
from rules.values import signed

BY_THE_WORST = {"stealth"}
BY_THE_BEST = {"fishing", "hunting", "navigation", "perception", "sailing", "tracking"}
GROUPS_BY_THE_BEST = {"craft", "lore"}


class PercentileGroups(Groups):
    terms = Groups.terms | {
        *("slope", "slippery", "handholds", "terrain", "water", "weather", "landmarks"),
        *("light", "silent", "noise", "concealment", "lock", "stocks", "cover"),
        *("library", "obscurity"),
    }
    summary = (
        "By a house rule, the best of a group rolls for all, with a bonus for each companion who "
        "has the skill. For Stealth, the worst rolls."
    )

    def shares(self, what: str) -> bool:
        kind, _, id_ = what.partition(":")
        if kind != "skill" or not (skill := self.game.rulebook.skills.get(key_of(id_))):
            return False
        by_group = skill.group.casefold() in GROUPS_BY_THE_BEST
        return by_group or skill.key in BY_THE_BEST | BY_THE_WORST

    def group_attempt(self, group: Sequence[Actor], attempt: Attempt) -> GroupAttempt:
        if not self.shares(attempt.what):
            return super().group_attempt(group, attempt)
        key = key_of(attempt.what.removeprefix("skill:"))
        if attempt.opposed and not self.game.offer(group[0], f"skill:{key}", opposed=True).opposed:
            raise Refusal("Nobody rolls against that. Leave them out.", field="opponents")
        rollers = [Roller(self.game, member) for member in group]
        chances = [roller.resisting(roller.best(attempt.what)).total for roller in rollers]
        place = chances.index(min(chances) if key in BY_THE_WORST else max(chances))
        name, title = group[place].name, f"{self.game.rulebook.skills[key].name}, as a group"
        if key in BY_THE_WORST:
            return GroupAttempt(
                place, attempt, title, f"{name} is the easiest to notice, and rolls."
            )
        trained = [r.best(attempt.what).removeprefix("skill:") in r.figures.skills for r in rollers]
        companions = sum(trained) - trained[place]
        bonus = self.game.rulebook.number("group_bonus", companions=companions) if companions else 0
        helped = f", with {signed(bonus)} from the others" if bonus else ""
        attempt = attempt.but(answers=attempt.answers | {COMPANIONS: companions})
        return GroupAttempt(place, attempt, title, f"{name} is the best, and rolls{helped}.")
