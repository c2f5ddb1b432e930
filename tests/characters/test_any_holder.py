"""A ledger works the same for a holder that is no character."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from characters import ledger
from characters.history.undoing import left_behind, preview_undo, undo_action
from rules.errors import Refusal
from tests.stores.models import Chest
from tests.stores.support import chest, new_action, state_of, with_rations

__all__ = ["chest"]


def deposit(table, character, chest, amount):
    act, purse, stored = new_action(table), character.state, chest.state
    updates = [
        ledger.Update(character, purse.but(money=purse.money - amount), "Put by"),
        ledger.Update(chest, stored.but(money=stored.money + amount), "Put in"),
    ]
    ledger.record_all(act, updates)
    return act


def spend(table, chest, amount):
    state = chest.state.but(money=chest.state.money - amount)
    return ledger.record(new_action(table), chest, state, "Bought a mule").action


def test_an_entry_holds_the_difference_and_the_entries_add_up_to_the_state(table, chest):
    eaten = with_rations(chest.state, 3).but(money=7_50)

    entry = ledger.record(new_action(table), chest, eaten, "Supper")

    [change] = entry.difference.changes
    assert (entry.money, change.before["quantity"], change.after["quantity"]) == (-2_50, 5, 3)
    assert ledger.replay(chest.entries.order_by("pk")) == state_of(chest) == eaten


def test_a_transfer_is_undone_in_both_ledgers(table, lira, chest):
    given = deposit(table, lira, chest, 30_00)
    assert (state_of(lira).money, state_of(chest).money) == (20_00, 40_00)

    undo_action(new_action(table, "undo"), given)

    assert (state_of(lira).money, state_of(chest).money) == (50_00, 10_00)
    assert chest.entries.get(action=given).is_undone


def test_money_that_the_chest_has_spent_since_keeps_a_transfer_from_being_undone(
    table, lira, chest
):
    given = deposit(table, lira, chest, 30_00)
    spent = spend(table, chest, 35_00)
    assert [str(entry) for entry in preview_undo(given).later] == ["Bought a mule"]

    with pytest.raises(Refusal, match="That money has been spent since") as no:
        undo_action(new_action(table, "undo"), given)

    assert [*no.value.links.values()] == [chest.entries.get(action=given).undo_url]
    assert (state_of(lira).money, state_of(chest).money) == (20_00, 5_00)
    undo_action(new_action(table, "undo"), given, also=[spent.pk])
    assert (state_of(lira).money, state_of(chest).money) == (50_00, 10_00)


def test_a_deleted_chest_that_cannot_go_back_holds_nobody_up(table, lira, chest):
    given = deposit(table, lira, chest, 30_00)
    spend(table, chest, 35_00)
    Chest.objects.update(deleted_at=timezone.now())

    undo_action(act := new_action(table, "undo"), given)

    assert (state_of(lira).money, state_of(chest).money) == (50_00, 5_00)
    [told] = left_behind(act)
    assert told.startswith("The chest is deleted, and stays as it is")


def test_verify_checks_it_beside_the_characters(lira, chest):
    call_command("verify", stdout=(out := StringIO()))
    assert "Checked 1 character and 1 chest, and none differs" in out.getvalue()

    Chest.objects.update(data=chest.data | {"money": 99})
    with pytest.raises(CommandError, match="for 1 of"):
        call_command("verify", "--json", stdout=(out := StringIO()))

    [found] = json.loads(out.getvalue())["differing"]
    assert (found["kind"], found["id"]) == ("chest", chest.pk)
    assert found["differences"] == [{"what": "money", "found": 99, "ledger": 10_00, "entry": None}]
