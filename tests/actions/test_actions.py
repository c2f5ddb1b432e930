"""What `@action` does for every service: rows read afresh, and one-time keys."""

from uuid import uuid4

import pytest

from campaign.actions import action
from campaign.audience import Audience, Readership
from campaign.models import Action, Role
from campaign.people.services import change_role, remove_member, start_campaign
from campaign.policies import DMS, Forbidden, Hidden
from characters.access import CHARACTER
from characters.belongings.services import transfer
from characters.conditions.services import wound
from characters.entry.services import assign
from characters.models import Character
from characters.points.services import award
from journal.pages import services as pages
from rules.expressions.dice import FixedDice
from table.calls.services import answer
from table.dicebox.services import say
from tests.actions.scene import Scene, do


@pytest.fixture
def scene(db):
    return Scene("here")


@pytest.mark.parametrize("rows", [{}, {"characters": CHARACTER, "character": CHARACTER}])
def test_an_action_cannot_be_declared_unless_its_rows_and_its_policies_match(rows):
    def work(act: Action, *, characters: list[Character] | None) -> None: ...

    with pytest.raises(TypeError, match=r"a policy for each of \['characters'\]"):
        action("work", DMS, **rows)(work)


def test_a_character_that_has_changed_hands_is_judged_as_it_now_stands(scene):
    stale = scene.lira
    do(assign, scene.dm, character=stale, owner=scene.other.user, is_npc=False, retired=False)
    assert stale.owner == scene.player.user

    with pytest.raises(Forbidden, match="only your own"):
        do(transfer, scene.player, character=stale, amount=-100)
    do(transfer, scene.other, character=stale, amount=-100)
    do(transfer, scene.other, character=stale, amount=-100)
    assert Character.objects.get().state.money == 800


def test_a_page_that_has_lost_a_reader_is_hidden_from_them(scene):
    stale = scene.page(scene.dm)
    do(pages.change, scene.dm, page=stale, parts={"readership": Readership(Audience.DM)})
    with pytest.raises(Hidden):
        do(pages.change, scene.player, page=stale, parts={"text": "Mine"})


def test_a_row_that_is_named_twice_counts_once(scene):
    do(award, scene.dm, characters=[scene.lira, scene.lira], points=5, reason="Once")
    assert Character.objects.get().state.points == 55


def test_whoever_answers_cannot_change_the_callers_terms(scene):
    asked = {"roll_request": scene.call().roll_requests.get(), "dice": FixedDice(2, 7)}
    act = do(answer, scene.player, answers={"difficulty": 0}, **asked)
    assert act.rolls.get().attempt.answers == {"difficulty": 10}


def test_a_key_belongs_to_its_actor(scene):
    key = uuid4()
    mine = say(scene.player, key, text="Mine")
    theirs = say(scene.other, key, text="Theirs")

    assert (mine.message.text, theirs.message.text) == ("Mine", "Theirs")
    assert say(scene.player, key, text="Again") == mine
    assert say(scene.other, key, text="Again") == theirs
    assert scene.campaign.messages.count() == 2


def test_two_dms_with_one_key_make_two_conditions(scene):
    key = uuid4()
    for dm in (scene.dm, scene.seat(Role.DM)):
        wound(dm, key, character=scene.lira, name="Cut", minus=3, days=9)
    assert len(Character.objects.get().state.conditions) == 2


def test_a_repeat_is_answered_only_to_someone_who_is_still_allowed(scene):
    key = uuid4()
    say(scene.player, key, text="Hello")

    do(change_role, scene.dm, member=scene.player, role=Role.SPECTATOR)
    scene.player.refresh_from_db()
    with pytest.raises(Forbidden, match="Spectators"):
        say(scene.player, key, text="Hello")
    do(remove_member, scene.dm, member=scene.player)
    with pytest.raises(Hidden, match="no longer in this campaign"):
        say(scene.player, key, text="Hello")


def test_a_repeat_does_not_lead_its_founder_back_to_a_campaign_that_they_have_left(scene):
    founder = scene.player.user
    asked = {"name": "Ours", "game": "world-of-empire", "calendar": {}, "day": 0, "key": uuid4()}
    first = start_campaign(founder, **asked)
    first.members.all().delete()
    assert start_campaign(founder, **asked) != first
