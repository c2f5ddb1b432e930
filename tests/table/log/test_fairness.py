from campaign.audience import Audience
from table.log import tallies
from tests.characters.pages import campaign_url, queries, visit
from tests.table.dicebox.support import rolls, settle, throws

REFEREE = "The referee’s dice"


def counted(member):
    """The faces by roller, which has a star for physical dice, and then by size."""
    return {
        roller.name + "*" * roller.physical: {
            chart.spread.sides: sorted(chart.spread.faces.elements()) for chart in roller.charts
        }
        for roller in tallies.tallies(member)
    }


def test_each_die_goes_to_whoever_rolled_it(table, lira, oren):
    rolls(table.player, lira, "singing", 15, 2)
    rolls(table.dm, lira, "singing", 16, 3)
    rolls(table.dm, lira, "singing", 17, 4, 5, 19, opponent=oren)
    throws(table.player, "2d6kh1 + d20 + d1 + d1000", 6, 6, 15, 1, 500)
    assert counted(table.spectator) == {
        "player": {20: [15, 15, 17], 6: [6, 6]},
        "dm": {20: [16]},
        "other": {20: [5]},
        REFEREE: {20: [2, 3, 4, 19]},
    }


def test_physical_dice_are_kept_apart(table, lira):
    settle(table, physical_dice=True)
    rolls(table.player, lira, "singing", 12, 7, typed=(1,))
    throws(table.player, "d20", typed=(20,))
    assert counted(table.player) == {
        "player": {10: [7]},
        "player*": {20: [1, 20]},
        REFEREE: {20: [12]},
    }


def test_hidden_dice_are_counted_only_for_those_who_may_see_them(table, lira, harl):
    rolls(table.player, lira, "singing", 11, 2, audience=Audience.DM)
    throws(table.player, "d20", 12, audience=Audience.DM)
    throws(table.player, "d20", 13, audience=Audience.CHOSEN)
    rolls(table.dm, harl, "climbing", 14, 3)
    throws(table.dm, "d20", 15, character=harl)
    rolls(table.dm, lira, "singing", 16, 4, 6, 19, opponent=harl)
    assert counted(table.other) == {"player": {20: [16]}}
    assert counted(table.player) == {"player": {20: [13, 16]}}
    assert counted(table.dm) == {
        "player": {20: [11, 12, 13, 16]},
        "NPCs": {20: [6, 14, 15]},
        REFEREE: {20: [2, 3, 4, 19]},
    }


def test_a_private_sheet_keeps_its_dice(table, lira):
    settle(table, open_sheets=False)
    rolls(table.player, lira, "singing", 15, 2)
    throws(table.player, "d20 + Singing", 16, character=lira)
    throws(table.player, "d20", 17, character=lira)
    assert counted(table.other) == {"player": {20: [17]}}


def test_only_the_latest_rolls_count(table, monkeypatch):
    monkeypatch.setattr(tallies, "LATEST", 2)
    for face in (1, 2, 3):
        throws(table.player, "d6", face)
    assert counted(table.player) == {"player": {6: [2, 3]}}


def test_the_page_gives_its_verdict_in_words(table):
    address = campaign_url("dicebox:fairness", table)
    assert "no dice to count yet" in visit(table.player, address).text
    throws(table.player, "2d6", 1, 2)
    few = queries(table.player, address)
    throws(table.other, "40d20", *[19, 20] * 20)
    throws(table.dm, "60d6", *[1, 2, 3, 4, 5, 6] * 10)
    text = visit(table.player, address).text
    assert "player d6 Too few to tell" in text
    assert "2 dice, averaging 1.5 against 3.5" in text
    assert "other d20 Running high" in text
    assert "dm d6 Looks fair" in text
    assert queries(table.player, address) == few
