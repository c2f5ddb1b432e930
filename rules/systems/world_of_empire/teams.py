"""One roll for a whole group: a skill under a leader, or Group Luck.

What the others contribute is written into the attempt, under keys that no form asks for. The roll
is then an ordinary one, with its odds, its opponents and its retries.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rules.catalogue.held import key_of
from rules.catalogue.rulebook import Rulebook
from rules.checks.groups import GroupAttempt, Groups, as_held
from rules.checks.rolls import Actor, Attempt
from rules.errors import Refusal
from rules.expressions import formulas
from rules.operations.inputs import Input
from rules.systems.world_of_empire import rollers
from rules.systems.world_of_empire.figures import WoeFigures
from rules.systems.world_of_empire.picks import LUCK
from rules.systems.world_of_empire.rolloffs import Roller
from rules.values import Part, signed, value

GROUP_LUCK = "Group Luck"
NEVER_SHARED = frozenset({"reaction", "discipline", "weapon"})
HELPING = "helping"
HELPERS, POOLED, FORTUNE = "group_helpers", "group_luck", "group_fortune"
MIXED_GROUP = Input("mixed_group", "For a group that is not all like you (one die)", "switch")


def help_of(rulebook: Rulebook, helpers: int) -> Part:
    each = rulebook.part("Helpers", "group_help")
    return replace(each, amount=each.amount * helpers)


def for_the_group(rulebook: Rulebook, roller: Roller, attempt: Attempt) -> Roller:
    """A roller with whatever their group contributes, if they roll for one."""
    given = attempt.answers
    if POOLED in given:
        rating = value(GROUP_LUCK, int(given[POOLED])).under(rulebook.settings[POOLED].rule())
        return replace(roller, label=GROUP_LUCK, rating=rating, luck=int(given[FORTUNE]))
    if HELPERS in given:
        helpers = help_of(rulebook, int(given[HELPERS]))
        label = f"{roller.label}, as a group"
        return replace(roller, label=label, rating=roller.rating.plus(helpers))
    return roller


class Teams(Groups):
    terms = frozenset({"difficulty", "use"})
    stand_ins = frozenset({MIXED_GROUP.key})
    summary = (
        "Under a leader, a group rolls a skill once, at its best member's rating. "
        "Choose Luck for Group Luck."
    )

    def shares(self, what: str) -> bool:
        kind, _, id_ = what.partition(":")
        skill = self.rulebook.skills.get(key_of(id_)) if kind == "skill" else None
        return NEVER_SHARED.isdisjoint(skill.tags) if skill else what == LUCK

    def inputs(self, what: str) -> list[Input]:
        if what == LUCK:
            return []
        label = f"The DM lets the others help ({signed(self.rulebook.number('group_help'))} each)"
        return [Input(HELPING, label, "switch")]

    def group_attempt(self, group: Sequence[Actor], attempt: Attempt) -> GroupAttempt:
        if not self.shares(attempt.what):
            raise Refusal("That is a roll that everyone makes alone.", field="what")
        if attempt.what == LUCK:
            return self._luck(group, attempt)
        return self._led(group, attempt)

    def _rollers(self, group: Sequence[Actor], attempt: Attempt) -> dict[int, Roller]:
        """Those who can try it, by their place in the group."""
        able, use = {}, str(attempt.answers.get("use", ""))
        for place, member in enumerate(group):
            what = as_held(self.rulebook, member.state, attempt.what)
            with suppress(Refusal):
                rolled = rollers.rollable(WoeFigures(self.rulebook, member.state), what)
                able[place] = rolled.roller(member.name, use=use)
        if not able:
            raise Refusal("Nobody in this group can try that.", field="what")
        return able

    def _led(self, group: Sequence[Actor], attempt: Attempt) -> GroupAttempt:
        able = self._rollers(group, attempt)
        best = max(able, key=lambda i: (able[i].rating.total, able[i].luck, able[i].level))
        helpers = len(group) - 1 if attempt.answers.get(HELPING) else 0
        return GroupAttempt(
            best,
            attempt.but(answers=attempt.answers | {HELPERS: helpers}),
            f"{able[best].label}, as a group",
            f"{group[0].name} leads, and {group[best].name} has the best rating.",
        )

    def _luck(self, group: Sequence[Actor], attempt: Attempt) -> GroupAttempt:
        members = self._rollers(group, attempt).values()
        lucks = [member.rating.total for member in members]
        known = {
            "total": sum(lucks),
            "members": len(lucks),
            "best": max(lucks),
            "worst": min(lucks),
        }
        pooled = formulas.evaluate(str(self.rulebook.settings["group_luck"].value), known)
        fortunes = {member.luck for member in members}
        fortune = fortunes.pop() if len(fortunes) == 1 else 0
        shared = {0: "", 1: " All are Lucky.", -1: " All are Unlucky."}[fortune]
        return GroupAttempt(
            0,
            attempt.but(answers=attempt.answers | {POOLED: pooled, FORTUNE: fortune}),
            GROUP_LUCK,
            f"{group[0].name} rolls for all.{shared}",
        )
