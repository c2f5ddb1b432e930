"""What the rules of downtime put on a player's pages."""

from characters.models import Character
from rules.downtime.plans import Plan
from tests.characters.pages import fresh, url, visit
from tests.downtime.advancing.support import go
from tests.downtime.advancing.support import url as campaign_route
from tests.factories import make_character
from tests.rules.systems.world_of_empire.downtime.support import taught

DAYS_TO_SPRING = 80


def test_a_player_buys_off_a_service_from_the_sheet(table):
    lira = make_character(table.player, traits="Duty")
    go(table.dm, DAYS_TO_SPRING)
    assert "Buy off a service" in visit(table.player, url("sheet", lira)).text
    visit(table.player, url("rolls:roll", lira, "trait:duty:offer")).send()
    state = fresh(lira).state
    assert (state.conditions, state.count("bought_off")) == ({}, 1)


def test_a_pupils_log_does_not_give_an_npcs_level_away(table):
    """Lira needs 6 alone, and 15 with Harl."""
    lira, harl = make_character(table.player), make_character(table.dm, "Harl", skills="Singing 9")
    plan = Plan(town=(taught("Singing", by=harl.pk),))
    Character.objects.filter(pk=lira.pk).update(plan=plan.model_dump(mode="json"))
    log = visit(table.player, campaign_route(table, "reports:dice", go(table.dm, 10).pk, lira.pk))
    assert "over 6, so it was down to the trainer" in log.text
    assert "15 or less" not in log.text
