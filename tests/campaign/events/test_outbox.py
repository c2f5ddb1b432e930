from uuid import uuid4

import pytest

from campaign.events import outbox
from campaign.events.kinds import RowAdded, declared
from campaign.events.models import known_events
from characters.belongings.services import transfer
from characters.points.services import award
from rules.errors import Refusal
from table.calls.services import answer
from table.log.lines import latest
from tenday.archive.handing_over import hand_over
from tenday.demo import PEOPLE, calls, encounters, special_rolls, table_talk
from tenday.demo.journal import fill_journal
from tenday.demo.world_of_empire import Story
from tests.campaign.events.support import assert_in_step
from tests.factories import make_character, make_user
from tests.table.calls.support import challenge
from tests.table.dicebox.support import says
from tests.tenday.archive.archives import exported, imported

LASTING = [kind.name for kind in declared() if isinstance(kind, RowAdded)]


@pytest.fixture
def story(db):
    story = Story({login: make_user(login) for login in PEOPLE})
    story.play()
    for chapter in (encounters, special_rolls, table_talk, calls):
        chapter.play(story)
    story.dm.campaign.refresh_from_db()
    fill_journal(story.dm.campaign)
    return story


def lasting(campaign, *columns):
    return list(campaign.outbox.filter(kind__in=LASTING).order_by("pk").values_list(*columns))


def test_kinds_have_names_of_their_own():
    assert len({kind.name for kind in declared()}) == len(declared())


def test_an_action_writes_all_its_events_in_one_statement(table, django_assert_max_num_queries):
    party = [make_character(table.player, name) for name in ("Lira", "Oren", "Garth")]
    with django_assert_max_num_queries(50) as captured:
        act = award(table.dm, uuid4(), characters=party, points=3, reason="Heroics")
    assert sum("events_outboxevent" in query["sql"] for query in captured) == 1
    assert [event.payload for event in act.outbox.order_by("pk")] == [
        {"character": character.pk} for character in party
    ]


def test_a_repeated_or_refused_action_tells_nothing(table):
    lira, key = make_character(table.player), uuid4()
    transfer(table.dm, key, character=lira, amount=100)
    before = list(known_events(table.dm))
    transfer(table.dm, key, character=lira, amount=100)
    with pytest.raises(Refusal):
        award(table.dm, uuid4(), characters=[lira], points=10**9, reason="Too much")
    assert list(known_events(table.dm)) == before


def test_a_contest_is_told_when_its_defender_answers(table):
    lira, oren = make_character(table.player, "Lira"), make_character(table.other, "Oren")
    contest = challenge(table.player, lira, [oren], 19, 1)
    says(table.dm, "Well?")
    answer(table.other, uuid4(), roll_request=contest.roll_requests.get())
    assert [line.kind for line in latest(table.spectator, 8)] == ["roll", "message"]

    written = lasting(table.campaign, "kind", "subject_id", "action")
    table.campaign.outbox.all().delete()
    outbox.fill([table.campaign.pk])
    assert lasting(table.campaign, "kind", "subject_id", "action") == written


@pytest.mark.slow
def test_rebuilding_and_importing_give_the_events_that_the_actions_wrote(story):
    campaign = story.dm.campaign
    columns = ("kind", "audience", "is_hidden", "subject_id", "readers", "payload")
    assert_in_step(campaign)
    written = lasting(campaign, *columns)
    assert {kind for kind, *_ in written} >= set(LASTING) - {"time.set"}

    campaign.outbox.all().delete()
    outbox.fill([campaign.pk])
    outbox.fill([campaign.pk])
    assert lasting(campaign, *columns) == written

    copy = imported(exported(campaign), make_user("importer"))
    assert lasting(copy, *columns[:3]) == [event[:3] for event in written]

    heir = copy.members.create(user=make_user("heir"), role="player")
    absent = copy.members.get(user=copy.characters.get(name__startswith="Lira").owner)
    theirs = set(known_events(absent))
    assert not theirs <= set(known_events(heir))
    hand_over(copy.members.get(role="dm"), uuid4(), absent=absent, heir=heir)
    assert theirs <= set(known_events(heir))
    assert_in_step(copy)
