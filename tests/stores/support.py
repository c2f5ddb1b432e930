from uuid import uuid4

import pytest
from django.db import connection
from procrastinate.contrib.django.apps import ProcrastinateConfig

from campaign.models import Action
from characters import ledger
from rules.character.state import Item, State
from tests.stores.models import Chest, ChestEntry, Meal


@pytest.fixture
def chest(table, settings, monkeypatch):
    """Five rations and $10. The tables go when the test's transaction is rolled back."""
    # Installing an app makes all of them ready again, which Procrastinate cannot be twice.
    monkeypatch.setattr(ProcrastinateConfig, "ready", lambda _: None)
    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "tests.stores"]
    settings.EVENT_KINDS = [*settings.EVENT_KINDS, "tests.stores.event_kinds"]
    with connection.schema_editor() as editor:
        for model in (Chest, ChestEntry, Meal):
            editor.create_model(model)
    chest = Chest.objects.create(campaign=table.campaign, name="The chest")
    stock = State(money=10_00, items={"rations": Item(name="Rations", quantity=5)})
    ledger.record(new_action(table), chest, stock, "Stocked")
    return chest


def new_action(table, kind="money"):
    campaign = table.campaign
    return Action.objects.create(
        campaign=campaign, actor=table.dm.user, kind=kind, key=uuid4(), day=campaign.day
    )


def state_of(holder):
    return type(holder).everyone.get(pk=holder.pk).state


def with_rations(state, count):
    return state.put("items", "rations", Item(name="Rations", quantity=count) if count else None)
