from uuid import uuid4

import pytest

from campaign.audience import Audience
from campaign.models import NOTE_LENGTH, Campaign
from journal.models import Kind, Page
from journal.pages import services
from tests.characters.pages import campaign_url, visit
from tests.factories import client_for, form
from tests.journal.support import change, fresh, url, write


def new(table, who, **query):
    return visit(who, campaign_url("journal:new", table, **query))


def test_a_player_writes_a_dated_page(table):
    editor = new(table, table.player, kind="place", title="The mill")
    shown = editor.send(day="yesterday", text="It **turns**.\r\nSlowly.\r\n")
    page = Page.objects.get()
    assert (page.title, page.kind, page.day) == ("The mill", Kind.PLACE, table.campaign.day - 1)
    assert page.text == "It **turns**.\nSlowly."
    assert "<strong>turns</strong>" in shown.html
    assert "Winter 11, 3031" in shown.text


def test_a_double_click_writes_one_page(table):
    editor = new(table, table.player, title="The mill")
    assert editor.send().path == editor.send().path
    assert Page.objects.count() == 1


def test_a_recap_remembers_when_it_was_prefilled(table):
    new(table, table.player, kind="recap").send()
    recap = Page.objects.get()
    assert (recap.kind, recap.day) == (Kind.RECAP, table.campaign.day)
    assert recap.drafted_at < recap.created_at


def test_a_new_handout_starts_hidden(table):
    new(table, table.dm, kind="handout", title="A letter").send()
    assert Page.objects.get().visibility == Audience.DM


def test_a_page_that_is_given_the_kind_handout_starts_hidden_too(table):
    shown = new(table, table.dm).send(title="A letter", kind="handout")
    assert "A handout is hidden until you reveal it" in shown.text
    assert visit(table.player, shown.path).status == 404


def test_a_handout_for_which_everyone_was_chosen_is_for_everyone(table):
    shown = new(table, table.dm, kind="handout", title="A letter").send(visibility="everyone")
    assert visit(table.player, shown.path).status == 200


def test_each_box_says_who_will_read_it(table):
    page = write(table.player, visibility=Audience.CHOSEN, readers=[table.other.user])
    for who, readers in (
        (table.player, "other, the DM and me"),
        (table.other, "Chosen members"),
        (table.dm, "other, the DM and its author"),
    ):
        assert f"the text: {readers}" in visit(who, url("edit", page)).text
    assert "the text: Everyone" in new(table, table.player).text
    assert "Only the DMs can read this" in new(table, table.dm).text


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("title", {"title": "  "}),
        ("day", {"day": "the twelfth of never"}),
        ("kind", {"kind": "handout"}),
        ("readers", {"visibility": "chosen"}),
        ("text", {"text": "Kept" + "x" * NOTE_LENGTH}),
    ],
)
def test_a_mistake_is_told_beside_its_field_and_the_text_is_kept(table, field, typed):
    answer = new(table, table.player, title="The mill").send(**{"text": "Kept"} | typed)
    assert list(answer.errors) == [field]
    assert answer.form()[1]["text"].startswith("Kept")
    assert not Page.objects.exists()


def test_a_players_page_for_the_dm_is_still_theirs_to_read(table):
    shown = new(table, table.player, title="My secret").send(visibility="dm")
    page = Page.objects.get()
    assert "The DM and you" in shown.text
    readers = (table.player, table.dm, table.other)
    assert [visit(who, shown.path).status for who in readers] == [200, 200, 404]
    assert visit(table.player, url("edit", page)).values["visibility"] == ["dm"]


def test_a_players_save_touches_neither_the_dms_part_nor_the_readers(table):
    page = write(table.dm, text="Old", dm_text="SECRET")
    editor = visit(table.player, url("edit", page))
    assert "SECRET" not in editor.html
    forged = form(title="Inn", kind="note", text="New", dm_text="", visibility="author")
    editor.client.post(url("edit", page), forged)
    page = fresh(page)
    assert (page.text, page.dm_text, page.visibility) == ("New", "SECRET", Audience.EVERYONE)


def test_saving_a_page_as_it_was_makes_no_version(table):
    page = write(table.dm, text="Line\n\nLine", dm_text="Hush", day=table.campaign.day)
    visit(table.dm, url("edit", page)).send()
    assert page.versions.count() == 1


def test_two_people_change_different_things_and_both_are_saved(table):
    page = write(table.dm, text="One.\n\nTwo.")
    first, second = (visit(who, url("edit", page)) for who in (table.dm, table.player))
    first.send(title="The Rat", text="One!\n\nTwo.", dm_text="Hush")
    second.send(kind="place", text="One.\n\nTwo.\n\nThree.")
    page = fresh(page)
    assert (page.title, page.kind, page.dm_text) == ("The Rat", Kind.PLACE, "Hush")
    assert page.text == "One!\n\nTwo.\n\nThree."


def test_saves_at_the_same_moment_are_both_kept(table, at_once):
    page = write(table.dm, text="Start")
    seen = page.versions.get().pk

    def adds(who, line):
        parts = {"text": f"Start\n{line}"}
        return lambda: services.change(who, uuid4(), page=page, parts=parts, seen=seen)

    at_once(adds(table.player, "Mine"), adds(table.other, "Theirs"))
    assert sorted(fresh(page).text.split()) == ["Mine", "Start", "Theirs"]


def test_a_clash_shows_both_and_saves_nothing_until_it_is_sent_again(table):
    page = write(table.dm, text="The ferry was gone.", dm_text="SECRET")
    editor = visit(table.player, url("edit", page))
    change(table.dm, page, title="Theirs", text="The ferry was late.", dm_text="SECRET too")
    clash = editor.send(title="Mine", text="The ferry was sunk.")
    assert fresh(page).text == "The ferry was late."
    assert "Saved meanwhile Theirs Yours Mine" in clash.text
    assert clash.values["text"] == "The ferry was late.\nThe ferry was sunk."
    assert "SECRET" not in clash.html
    clash.send(text="The ferry was late, then sunk.")
    assert (fresh(page).title, fresh(page).text) == ("Mine", "The ferry was late, then sunk.")


def test_an_open_editor_does_not_undo_the_hiding_of_a_page(table):
    page = write(table.dm)
    editor = visit(table.dm, url("edit", page))
    visit(table.dm, url("share", page)).send(visibility="dm")
    editor.send(text="More")
    assert (fresh(page).text, fresh(page).visibility) == ("More", Audience.DM)


def test_words_written_for_a_hidden_page_wait_if_it_was_revealed_meanwhile(table):
    page = write(table.dm, visibility=Audience.DM)
    editor = visit(table.dm, url("edit", page))
    services.reveal(table.dm, uuid4(), page=page)
    clash = editor.send(text="The butler did it.")
    assert "Readers Saved meanwhile Everyone" in clash.text
    assert (fresh(page).text, clash.values["text"]) == ("", "The butler did it.")


@pytest.mark.parametrize(
    ("meanwhile", "status"), [("deleted", 404), ("hidden", 404), ("a handout", 403)]
)
def test_what_was_typed_into_a_lost_page_can_be_saved_as_a_new_one(table, meanwhile, status):
    page = write(table.dm, text="Old")
    editor = visit(table.player, url("edit", page))
    change(table.dm, page, text="SECRET", kind=Kind.HANDOUT if status == 403 else Kind.NOTE)
    if meanwhile == "deleted":
        visit(table.dm, url("delete", page)).send()
    elif meanwhile == "hidden":
        visit(table.dm, url("share", page)).send(visibility="dm")
    rescue = editor.send(text="An hour's work")
    assert rescue.status == status
    assert "SECRET" not in rescue.html
    rescue.send(campaign_url("journal:new", table))
    saved = Page.objects.latest("pk")
    assert (saved.text, saved.visibility) == ("An hour's work", Audience.AUTHOR)
    assert fresh(page).text == "SECRET"


def test_a_campaign_archived_meanwhile_hands_the_text_back(table):
    page = write(table.player)
    editor = visit(table.player, url("edit", page))
    Campaign.objects.update(archived=True)
    answer = editor.send(text="Too late")
    assert (answer.values["text"], fresh(page).text) == ("Too late", "")


def test_a_page_that_others_have_worked_on_cannot_be_made_private(table):
    page = write(table.player)
    change(table.other, page, text="My share")
    assert "visibility" in visit(table.player, url("share", page)).send(visibility="author").errors


def test_a_player_deletes_only_their_own_pages(table):
    own, handout = write(table.player), write(table.player, "A letter")
    change(table.dm, handout, kind=Kind.HANDOUT)
    for who, page in ((table.other, own), (table.player, handout), (table.player, own)):
        client_for(who).post(url("delete", page), form())
        assert bool(fresh(page).deleted_at) == ((who, page) == (table.player, own))
    assert visit(table.dm, url("page", own)).status == 404
