from uuid import uuid4

import pytest

from calendar_app import clock
from calendar_app.models import Advance
from campaign.models import Campaign, Role
from downtime.advancing.services import advance, undo_advance
from rules.errors import Refusal
from tests.factories import make_campaign, seat


def today(member):
    return str(clock.today(Campaign.objects.get(pk=member.campaign_id)))


def go(dm, days):
    return advance(dm, uuid4(), days=days).advance


def undo(dm, step):
    undo_advance(dm, uuid4(), advance_id=step.pk)


def refused(results):
    return sum(isinstance(result, Refusal) for result in results)


@pytest.mark.parametrize(
    ("days", "date"),
    [(1, "Winter 13, 3031"), (79, "Day of the World, 3031"), (3650, "Winter 12, 3041")],
)
def test_the_dm_advances_the_days(table, days, date):
    go(table.dm, days)
    assert today(table.dm) == date


@pytest.mark.parametrize("days", [0, -1, 3651])
def test_an_advance_is_from_one_day_to_ten_years(table, days):
    with pytest.raises(Refusal, match="from 1 to 3,650"):
        go(table.dm, days)
    assert not table.campaign.actions.exists()


def test_an_advance_cannot_pass_the_end_of_the_calendar(db):
    dm = seat(make_campaign(year=999_999, day_of_year=365), "dm", Role.DM)
    with pytest.raises(Refusal, match="999,999"):
        go(dm, 1)
    assert clock.usual_advances(dm.campaign) == {}


def test_undo_brings_the_date_back_and_keeps_the_record(table):
    undo(table.dm, go(table.dm, 30))
    assert today(table.dm) == "Winter 12, 3031"
    assert [step.days for step in Advance.objects.order_by("pk")] == [30, -30]


def test_a_second_undo_is_refused_even_when_the_same_days_have_passed_again(table):
    first = go(table.dm, 10)
    undo(table.dm, first)
    go(table.dm, 10)
    with pytest.raises(Refusal, match="already been undone"):
        undo(table.dm, first)
    assert today(table.dm) == "Winter 22, 3031"


def test_advances_are_undone_from_the_latest_backwards(table):
    first, second = go(table.dm, 1), go(table.dm, 10)
    with pytest.raises(Refusal, match="Winter 23, 3031 must be undone first"):
        undo(table.dm, first)
    undo(table.dm, second)
    undo(table.dm, first)
    assert today(table.dm) == "Winter 12, 3031"


def test_each_campaign_undoes_only_its_own_advances(table):
    stranger = seat(make_campaign("Elsewhere"), "stranger", Role.DM)
    ours, theirs = go(table.dm, 1), go(stranger, 5)
    with pytest.raises(Refusal):
        undo(table.dm, theirs)
    undo(table.dm, ours)
    assert (today(table.dm), today(stranger)) == ("Winter 12, 3031", "Winter 17, 3031")


class TestAtTheSameMoment:
    def test_a_double_click_advances_once(self, at_once, table):
        key = uuid4()
        clicks = [lambda: advance(table.dm, key, days=1, from_day=table.campaign.day)] * 2
        assert refused(at_once(*clicks)) == 0
        assert today(table.dm) == "Winter 13, 3031"

    def test_two_dms_advance_once(self, at_once, table):
        dms = [table.dm, seat(table.campaign, "second", Role.DM)]
        seen = table.campaign.day
        clicks = [lambda dm=dm: advance(dm, uuid4(), days=1, from_day=seen) for dm in dms]
        assert refused(at_once(*clicks)) == 1
        assert today(table.dm) == "Winter 13, 3031"

    def test_two_undos_undo_once(self, at_once, table):
        go(table.dm, 1)
        latest = go(table.dm, 10)
        assert refused(at_once(*[lambda: undo(table.dm, latest)] * 2)) == 1
        assert today(table.dm) == "Winter 13, 3031"
