from fractions import Fraction

import pytest

from rules.character.conditions import condition_lines
from rules.errors import Refusal
from tests.rules.systems.the_game.body.support import GAME, Person, comatose, house


def test_stamina_is_dexterity_and_psyche_and_critical_hit_points_are_fitness():
    assert Person(fitness=13, dexterity=14, psyche=9).points == (23, 13)


def test_critical_damage_comes_off_both_kinds_of_hit_points():
    ada = Person()
    ada.do("damage", amount=5)
    assert ada.points == (15, 10)
    ada.do("damage", amount=3, kind="critical")
    assert (ada.points, ada.conditions) == ((12, 7), [])


def test_a_knockout_loses_its_excess_and_all_later_damage_is_critical():
    ada = Person()
    ada.do("damage", amount=26)
    assert (ada.points, ada.conditions) == ((0, 10), ["Unconscious"])
    assert ada.do("damage", amount=4).summary == "Took 4 Critical damage"
    assert ada.points == (0, 6)
    ada.do("rest", 1)
    assert (ada.points, ada.conditions) == ((1, 6), [])


def test_a_house_rule_makes_the_excess_critical():
    ada = Person(house(excess_is_critical=True))
    ada.do("damage", amount=26)
    assert ada.points == (0, 4)


def test_no_critical_hit_points_is_a_coma_of_4d6_hours():
    ada = comatose()
    assert (ada.points, ada.conditions) == ((10, 0), ["Comatose"])
    ada.do("linger", hours=13)
    assert ada.line("Coma").shown == "1 hour left"
    ada.do("linger", hours=1)
    assert ada.conditions == ["Dead"]


def test_below_zero_is_death_and_so_is_any_damage_in_a_coma():
    ada, ben = Person(), comatose()
    ada.do("damage", amount=11, kind="critical")
    ben.do("damage", amount=1)
    assert ada.conditions == ben.conditions == ["Dead"]
    assert [ada.operation(key) for key in ("damage", "rest", "sleep", "heal", "bed")] == [None] * 5


def test_restored_points_count_only_after_system_shock_is_resisted():
    ada = comatose(fitness=14)
    with pytest.raises(Refusal, match="needs treatment first"):
        ada.check("body:revival")
    ada.do("restore", critical=3)
    assert ada.check("body:revival").odds().success == Fraction(12, 20)
    ada.roll("body:revival", 13)
    assert (ada.points[1], ada.line("Coma").rolls) == (0, [])
    ada.do("restore", critical=2)
    ada.roll("body:revival", 12)
    assert (ada.points, ada.conditions) == ((6, 2), [])


def test_a_house_rule_makes_a_failed_revival_final():
    ada = comatose(house(failed_revival_kills=True))
    ada.do("restore")
    ada.roll("body:revival", 11)
    assert ada.conditions == ["Dead"]


def test_someone_revived_with_no_stamina_is_unconscious():
    ada = Person()
    ada.do("damage", amount=20)
    ada.do("damage", 1, 1, 1, 1, amount=10)
    ada.do("restore")
    ada.roll("body:revival", 1)
    assert (ada.points, ada.conditions) == ((0, 1), ["Unconscious"])


def test_only_a_doctors_special_success_treats_a_coma():
    doctor, patient = Person(skills={"Doctor": 4}, intelligence=14), comatose()
    assert doctor.check("body:treat", patient).odds().success == Fraction(10 + 4 + 2 - 10, 20)
    doctor.roll("body:treat", 7, patient)
    assert not patient.line("Coma").rolls
    assert doctor.roll("body:treat", 6, patient).headline == "Special Success"
    patient.roll("body:revival", 10)
    assert (patient.points, patient.conditions) == ((10, 1), [])
    with pytest.raises(Refusal, match="Pat is not in a coma"):
        doctor.check("body:treat", patient)
    with pytest.raises(Refusal, match="Choose the patient"):
        doctor.check("body:treat")


def test_the_unconscious_resist_poison_and_roll_nothing_else():
    ada = Person()
    ada.do("damage", amount=20)
    assert ada.check("stat:resist_poison").rating.total == 10
    with pytest.raises(Refusal, match="Ada is unconscious"):
        ada.check("stat:fitness")


def test_a_lowered_attribute_fells_nobody():
    ada = Person()
    ada.do("damage", amount=9, kind="critical")
    ada.state = ada.state.put("stats", "fitness", 6)
    assert (ada.points, ada.conditions) == ((11, 1), [])


def test_only_the_dm_ends_a_death_which_leaves_one_point():
    ada = Person()
    ada.do("damage", amount=15, kind="critical")
    [death] = condition_lines(GAME.rulebook, ada.state)
    assert not death.player_may_end
    ada.state = GAME.conditions.put(ada.state, death.id, None)
    assert (ada.points, ada.conditions) == ((5, 1), [])


def test_healing_stops_at_full_and_needs_an_amount():
    ada = Person()
    ada.do("damage", amount=4, kind="critical")
    with pytest.raises(Refusal, match="how many points"):
        ada.do("heal")
    ada.do("heal", stamina=50, critical=50)
    assert ada.state == Person().state


def test_correcting_another_number_leaves_a_coma_as_it_is():
    ada = comatose()
    ada.do("correct", alcohol=2)
    assert (ada.line("Coma").shown, ada.minus) == ("14 hours left", -2)
