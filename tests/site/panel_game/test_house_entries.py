"""The DM's own and retired entries, on the common pages."""

import pytest

from tests.characters.pages import campaign_url, fresh, standing, url, visit

SNARING = {"name": "Snaring", "group": "Outdoors", "rating_base": "nerve_modifier", "difficulty": 2}


@pytest.fixture
def ruled(table, wren):
    retired = {"retired": True}
    table.campaign.house_rules = {
        "skills": {"hunting": retired, "fishing": retired, "snaring": SNARING}
    }
    table.campaign.save()


def test_a_retired_skill_can_be_raised_but_not_newly_learned(table, wren, ruled):
    offered = visit(table.player, url("other_skills", wren)).text
    assert ("Snaring" in offered, "Fishing" in offered) == (True, False)
    assert "Fishing is retired" in visit(table.player, url("learn", wren, "fishing")).text
    visit(table.player, url("spend", wren, "hunting")).send(points=1)
    assert standing(wren, "hunting") == (35, 0, 29)
    assert list(fresh(wren).state.skills) == ["hunting"]


def test_a_retired_skill_from_paper_is_refused_and_the_typing_kept(table, ruled):
    form = visit(table.other, campaign_url("characters:enter", table))
    page = form.send(name="Pell", stat_nerve="40", skills="Fishing 10%")
    assert "Fishing is retired" in page.text
    assert page.values["skills"] == "Fishing 10%"


def test_the_compendium_marks_what_the_dm_added_and_retired(table, ruled):
    chapter = visit(
        table.player, campaign_url("compendium:index", table, chapter="skills-outdoors")
    )
    assert "Fishing Retired" in chapter.text
    assert "Snaring House rule" in chapter.text
    entry = visit(table.player, campaign_url("compendium:skill", table, "snaring")).text
    assert "Difficulty 2" in entry
    assert "The DM has added this." in entry
