"""What new house rules would do to the characters, and what their records cannot do without."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.db.models.lookups import Regex

from campaign.games.house_rules.holders import Moved
from campaign.models import Campaign
from characters.creation.builders import circumstances
from characters.models import Character, Entry, Status
from downtime.reports.party import living, traveller
from downtime.training.plan_change import PlanChange
from rules.catalogue.held import HeldTrait
from rules.catalogue.house_rules.losses import Loss, losses
from rules.downtime.protocol import PLACES, Plan, Traveller
from rules.errors import Refusal
from rules.game import Game
from rules.sheet import differences
from rules.values import unsigned
from table.calls.models import Call
from table.encounters.models import Encounter


class Characters:
    def require_fit(self, campaign: Campaign, system: Game) -> None:
        for loss in losses(campaign.system.rulebook, system.rulebook):
            if user := next(_users(campaign, loss), None):
                raise Refusal(f"{user} has used {loss.name}, so {loss.why}", field=loss.field)

    def moved(self, campaign: Campaign, system: Game) -> Iterator[Moved]:
        characters = campaign.characters.exclude(status=Status.WITHDRAWN)
        party = [*map(traveller, living(campaign))]
        for character in characters.order_by("is_npc", "name", "pk"):
            (was, faults), (now, more) = (
                _standing(each, character) for each in (campaign.system, system)
            )
            moved, new = (
                differences.between(was, now),
                [fault for fault in more if fault not in faults],
            )
            if character.in_play:
                plans = PlanChange(campaign.system, system, party, character)
                moved, new = moved + plans.moves, new + plans.hitches
            if moved or new:
                yield Moved(character.name, moved, new)


def _free_hours(system: Game, character: Character) -> dict[str, tuple[str, str]]:
    if not (system.downtime.has_lessons and character.state.stats):
        return {}
    plan = Plan(habits=Plan.model_validate(character.plan).habits)
    alone = [Traveller(character.pk, character.name, character.state, plan)]
    shown = {}
    for place, where in PLACES.items():
        hours = system.downtime.forecast(alone, character.pk, place).free_hours.total
        shown[f"hours:{place}"] = (f"Free hours {where.lower()}", unsigned(hours))
    return shown


def _standing(system: Game, character: Character) -> tuple[differences.Shown, list[str]]:
    """A character's numbers and faults under some rules."""
    state = character.state
    shown = dict(differences.numbers(system.sheet(state))) if state.stats or state.ratings else {}
    if not character.in_builder:
        return shown | _free_hours(system, character), system.faults(state)
    builder = system.builder(character.draft, state, circumstances(character.campaign, by_dm=False))
    for budget in builder.budgets:
        shown[f"budget:{budget.name}"] = (f"{budget.name} {budget.word}", unsigned(budget.amount))
    return shown, [problem.text for problem in builder.problems if problem.kind == "illegal"]


def _naming(rows: QuerySet[Any], column: str, key: str) -> QuerySet[Any]:
    """The rows whose JSON has a key, alone or in an id such as `skill:KEY:subject`."""
    return rows.filter(Regex(Cast(column, TextField()), f'[":]{key}[":]'))


def _users(campaign: Campaign, loss: Loss) -> Iterator[str]:
    entries = Entry.objects.filter(character__campaign=campaign)
    # A deleted character must still fit the rules if it is restored.
    characters = Character.everyone.filter(campaign=campaign)
    if loss.above:
        for entry in _naming(entries, "changes", loss.key).select_related("character"):
            held = (c.after for c in entry.difference.changes if c.section == "traits" and c.after)
            if any(
                t.key == loss.key and t.level > loss.above
                for t in map(HeldTrait.model_validate, held)
            ):
                yield entry.character.name
        return
    for column in ("data", "draft", "plan"):
        yield from _naming(characters, column, loss.key).values_list("name", flat=True)[:1]
    for rows, column in ((entries, "changes"), (campaign.rolls.all(), "asked")):
        yield from _naming(rows, column, loss.key).values_list("character__name", flat=True)[:1]
    elsewhere = {
        "A call for a roll": _naming(Call.objects.filter(campaign=campaign), "asked", loss.key),
        "An encounter": _naming(Encounter.everything.filter(campaign=campaign), "data", loss.key),
    }
    yield from (place for place, rows in elsewhere.items() if rows.exists())
