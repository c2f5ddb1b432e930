import pytest
from django.urls import reverse

from campaign.models import Campaign
from characters.printing.blank import blank_sheet
from characters.printing.printout import PaperSize
from rules.systems import GAMES, get_system
from tests.campaign.games.house_rules.support import under
from tests.characters.printing import reading
from tests.factories import client_for

EXPECTED = {
    "world-of-empire": (3, {"Frame", "Acumen", "Skill 48: Rating", "Weapon 1: Attack", "Homeland"}),
    "percentile": (2, {"Agility modifier", "Hunting: Chance", "Ride: Mount", "Guilds, line 1"}),
    "the-game": (2, {"Resist Surprise", "Doctor: Score", "Hit points, Stamina: Now", "Unspent XP"}),
    "wildspace": (2, {"Balance", "Sound Analysis: Chance", "Slots, Mental: Of"}),
}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_a_tagged_blank_of_named_labelled_and_empty_fields(game):
    system, (sides, own) = get_system(game), EXPECTED[game]
    pdf = blank_sheet(system, "<b>Ours</b>", PaperSize.LETTER)
    names, labels = reading.strings_of(pdf, "T"), reading.strings_of(pdf, "TU")

    assert own | {"Name", "Player", "Money", "Charisma", "Item 1", "Notes"} <= set(labels)
    assert {"name", "stat_charisma", "item_1_number"} <= set(names)
    assert len(set(names)) == len(set(labels)) == len(names) == len(reading.tagged(pdf, "Form"))
    assert set(reading.strings_of(pdf, "V")) == {""}

    facts = reading.facts_of(pdf)
    assert (facts["Form"], facts["Tagged"], facts["Pages"]) == ("AcroForm", "yes", str(sides))
    assert facts["Title"] == f"{system.rulebook.name} – blank sheet"
    assert reading.strings_of(pdf, "Lang") == ["en"]
    assert {"Skills", "Equipment", "Notes"} <= set(reading.tagged(pdf, "H2"))
    assert "Charisma" in reading.tagged(pdf, "TH")
    assert "<b>Ours</b>" in reading.text_of(pdf)


def test_a_blank_has_the_campaigns_own_skills_and_formulas(table):
    rules = {
        "skills": {
            "hawking": {"name": "Hawking", "group": "Careers", "rating_base": "psyche + 3"},
            "doctor": {"retired": True},
        },
        "stats": {"stamina": "fitness * 7"},
    }
    Campaign.objects.update(game="the-game", house_rules=rules)
    address = reverse("printing:blank", args=[table.campaign.pk])
    pdf = client_for(table.spectator).get(address).content
    assert "Hawking: Score" in reading.strings_of(pdf, "TU")
    text = reading.text_of(pdf)
    assert "Psyche + 3" in text
    assert "Fitness × 7" in text
    assert "Doctor" not in text
    assert reading.paper_of(pdf) == {"A4"}


def test_a_catalogue_that_house_rules_make_too_long_for_rows_is_listed_at_the_back():
    own = {f"art_{n}": {"name": f"Art {n}b", "group": "Art", "rating_base": "0"} for n in range(40)}
    *_, last = reading.pages_of(blank_sheet(under("percentile", skills=own), "Ours"))
    assert all(f"{skill['name']} " in last for skill in own.values())
