"""Odds for a call's or a group's form while it is being filled in."""

from dataclasses import dataclass

from characters.access import can_read
from characters.models import Character
from rules.checks.rolls import Check, Odds
from rules.errors import Refusal
from table.calls import checks, groups
from table.calls.forms import CallForm, GroupForm, TermsForm
from table.checks.chart import DifficultyChart, DifficultyChoice


@dataclass(frozen=True, slots=True)
class CharacterOdds:
    who: str
    terms: str
    odds: Odds | None = None
    check: Check | None = None


def _chance(who: str, check: Check, *, is_private: bool = False) -> CharacterOdds:
    odds = check.odds()
    return CharacterOdds(
        who, check.terms, odds if odds.contested and not is_private else None, check
    )


def _alone(form: CallForm, character: Character) -> CharacterOdds:
    try:
        return _chance(character.name, checks.alone(form.campaign, character, form.attempt))
    except Refusal as refusal:
        return CharacterOdds(character.name, refusal.message)


def of_call(form: CallForm) -> list[CharacterOdds]:
    called = form.so_far("characters") if form.attempt.what else None
    return [_alone(form, character) for character in called or []]


def of_group(form: GroupForm) -> list[CharacterOdds]:
    """A group's odds. Those against an opponent whose sheet the member cannot read are hidden."""
    if not form.attempt.what:
        return []
    campaign, group, opponents = form.campaign, form.group, form.so_far("opponents") or []
    try:
        joint = groups.attempt_of(campaign, group, form.attempt.but(opposed=bool(opponents)))
        roller = group[joint.roller]
        if not opponents:
            return [_chance(joint.explanation, checks.alone(campaign, roller, joint.attempt))]
        own = checks.own_attempt(campaign, roller, joint.attempt)
        return [
            _chance(
                f"{roller} against {opponent}",
                campaign.system.check(roller.as_actor, own, opponent.as_actor),
                is_private=not can_read(form.member, opponent),
            )
            for opponent in opponents
        ]
    except Refusal as refusal:
        return [CharacterOdds("", refusal.message)]


def difficulty_choice(form: TermsForm, chances: list[CharacterOdds]) -> DifficultyChoice | None:
    """For a group that chooses its difficulty: the chance at each, against the first opponent."""
    choice = next((question for question in form.asked if question.depends_on), None)
    odds = chances[0].odds if chances else None
    if not (choice and odds and odds.dilemma):
        return None
    chart = DifficultyChart(odds.dilemma.chances(), int(choice.answer_in(form.answers)))
    return DifficultyChoice(
        form[choice.key].auto_id, chart, form.so_far("opponents")[0], from_sheet=True
    )
