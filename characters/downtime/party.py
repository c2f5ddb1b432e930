"""A campaign's characters and dates, as the rules of downtime take them."""

from calendar_app.arithmetic import WorldDate
from characters.models import Character
from rules.downtime import Day, Plan, Traveller


def traveller(character: Character) -> Traveller:
    state, plan = character.state, Plan.model_validate(character.plan)
    return Traveller(character.pk, character.name, state, plan, state.details.get("birthday", ""))


def day_of(date: WorldDate) -> Day:
    return Day(
        date.day,
        date.without_year,
        starts_year=date.day_of_year == 1,
        starts_season=date.starts_season,
    )
