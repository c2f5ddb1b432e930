import re


def test_skills_come_with_their_aliases_and_costs(ask):
    skills = {skill["name"]: skill for skill in ask("rules", "world-of-empire")["skills"]}
    assert (skills["Animal Handler"]["difficulty"], skills["Animal Handler"]["base_cost"]) == (3, 4)
    assert "Seduction" in skills["Sex Appeal"]["aliases"]


def test_traits_come_with_their_kind_and_a_cost_for_each_level(ask):
    traits = {trait["name"]: trait for trait in ask("rules", "World of Empire")["traits"]}
    assert (traits["Lazy"]["kind"], traits["Lazy"]["costs"]) == ("negative", [5, 12, 20])
    assert (traits["Likeable"]["kind"], traits["Likeable"]["costs"]) == ("positive", [2, 4, 6])
    assert all(isinstance(cost, int) for trait in traits.values() for cost in trait["costs"])


def test_a_person_gets_tables_in_the_games_own_words(say):
    text = say("rules", "world-of-empire")
    assert re.search(r"^Animal Handler +3 +4 +Charm$", text, re.MULTILINE)
    assert re.search(r"Negative attribute.*\nLazy +5/12/20\n", text, re.DOTALL)
