"""How the fairness page counts a contest's dice."""

from tests.factories import make_character
from tests.table.calls.support import answer, challenge
from tests.table.log.test_fairness import REFEREE, counted


def test_typed_dice_count_as_physical_only_for_the_side_that_typed(
    table, lira, oren, physical_dice
):
    answer(table.other, challenge(table.player, lira, [oren], 9, 7), oren, 13, typed=(11,))
    answer(table.other, challenge(table.player, lira, [oren], 3, typed=(18,)), oren, 5, 6)
    assert counted(table.dm) == {
        "player": {20: [9]},
        "player*": {20: [18]},
        "other": {20: [5]},
        "other*": {20: [11]},
        REFEREE: {20: [3, 6, 7, 13]},
    }


def test_dice_that_fell_once_against_many_count_once(table, lira, oren):
    ysolde = make_character(table.other, "Ysolde")
    challenge(table.player, lira, [oren, ysolde], 2, 8)
    contest = challenge(table.player, lira, [oren, ysolde], 9, 7)
    answer(table.other, contest, oren, 11, 13)
    answer(table.other, contest, ysolde, 12, 14)
    assert counted(table.dm) == {
        "player": {20: [2, 9]},
        "other": {20: [11, 12]},
        REFEREE: {20: [7, 8, 13, 14]},
    }
