import pytest

from rules.errors import Refusal
from tests.rules.systems.world_of_empire.creation.support import applicant, maker


def test_a_honans_duty_cannot_be_bought_in_a_weaker_form():
    honan = applicant()
    honan.do("apply:honan", 20, 1)

    assert "includes its own Duty" in honan.refusal("take:duty", subject="The Honan Masters")


def test_vanity_is_refused_where_its_grooming_could_never_be_rolled():
    vain = maker().take("vain", 3)

    with pytest.raises(Refusal, match="Vain needs Grooming 6"):
        vain.take("poor_memory", 1, forgetting="fails")
