from uuid import uuid4

from characters import ledger
from characters.belongings.services import transfer
from characters.creation.services import start
from characters.entry.services import assign
from characters.models import Entry, Tag
from characters.upgrading import tag_entries
from tenday.deleting.accounts import delete_account
from tests.factories import make_character


def hand(table, character, member):
    owner = member and member.user
    assign(table.dm, uuid4(), character=character, owner=owner, is_npc=False, retired=False)


def rename(member, name):
    member.user.display_name = name
    member.user.save()


def test_stored_entries_get_what_new_ones_have(table):
    lira = make_character(table.player)
    start(table.other, uuid4(), name="Oren", owner=table.other.user, ready_made=True)
    act = transfer(table.dm, uuid4(), character=lira, amount=1)
    for tag in (Tag.UNTOLD, Tag.LEFT_BEHIND):
        ledger.note(act, lira, tag)
    for member in (table.other, None, table.dm, table.player):
        hand(table, lira, member)
    rename(table.player, "Zelda")
    typed = Entry.objects.order_by("pk").values_list("tag", "handed_to")
    written = list(typed.all())
    assert {tag for tag, _ in written} == {"", *Tag.values}
    assert len({user for _, user in written}) == 4

    Entry.objects.update(tag="", handed_to=None)
    tag_entries(table.campaign, Entry.objects.all())

    assert list(typed.all()) == written


def test_a_deleted_account_is_unnamed_whatever_it_was_called_and_its_namesake_is_not(table):
    lira = make_character(table.player)
    for member in (table.other, table.player):
        rename(member, "Sam")
        hand(table, lira, member)
    rename(table.other, "Samantha")

    delete_account(table.other.user)

    summaries = list(lira.entries.order_by("pk").values_list("summary", flat=True))
    assert summaries[-2:] == ["Handed to Former member", "Handed to Sam"]
