from fractions import Fraction
from uuid import uuid4

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from characters.models import Character
from characters.operations import services as operations
from rules.encounter import roster, turns
from rules.encounter.fight import Combatant
from rules.errors import Refusal
from rules.expressions.dice import FixedDice
from rules.systems.the_game.figures import Load
from tests.factories import client_for, make_character
from tests.rules.systems.the_game.body.support import GAME, Person
from tests.table.encounters.support import Evening, Skirmish


@pytest.fixture
def game():
    return "the-game"


class Brawl(Skirmish):
    def join(self, who, numbers):
        if isinstance(numbers, Person):
            super().join(who, numbers.state)
            return
        rules = self.scene.rules
        foe = rules.foe({q.key: q.default for q in rules.foe_inputs} | numbers)
        combatant = Combatant(id=who, name=who.capitalize(), side="foes", numbers=foe)
        roster.join(self.scene, [combatant], FixedDice(len(self.scene.present) + 1))
        turns.settle(self.scene)

    def roll_round(self, **faces):
        return self.next_round(*(faces[who] for who in self.order))

    def points(self, who):
        return self.gauge(who, "Stamina"), self.gauge(who, "Critical")


def brawl(**combatants):
    """They act in the order in which they are given."""
    fight = Brawl(GAME, begin=None, **combatants)
    fight.roll_round(**{who: 1 + 4 * place for place, who in enumerate(combatants)})
    return fight


def test_initiative_is_at_least_1_before_speed_and_encumbrance_and_is_rolled_each_round():
    laden = Person(dexterity=18)
    laden.state = Load(kg=35).put_in(laden.state)
    fight = Brawl(GAME, begin=None, ada=laden, wolf={"dexterity_bonus": 1, "speed": 1})
    fight.do("ada", "speed", speed=3)
    fight.roll_round(ada=2, wolf=5)
    assert (fight.order, fight.scores) == (["wolf", "ada"], {"wolf": 4 + 1, "ada": 1 + 3 + 2})
    fight.roll_round(ada=6, wolf=10)
    assert (fight.order, fight.scores) == (["ada", "wolf"], {"ada": 2 + 3 + 2, "wolf": 9 + 1})


@pytest.mark.parametrize(
    ("fitness", "answers", "faces", "damage"),
    [
        (16, {}, [3], 3 + 1),
        (16, {"weapon": "2D6 + 1"}, [2, 4], 6 + 1 + 3),
        (16, {"weapon": "d8", "missile": True}, [5], 5),
        (3, {"weapon": "d6"}, [2], 1),
    ],
)
def test_a_fist_adds_half_the_bonus_and_a_weapon_all_of_it(fitness, answers, faces, damage):
    fight = brawl(ada=Person(fitness=fitness), wolf={})
    fight.attack("ada", "wolf", *faces, **answers)
    fight.do("wolf", "damage")
    assert fight.points("wolf") == (20 - damage, 10)


def test_a_weapon_that_is_not_dice_is_refused():
    with pytest.raises(Refusal, match="as dice"):
        brawl(ada=Person(), wolf={}).attack("ada", "wolf", weapon="sword")


def test_a_check_to_hit_is_a_skill_check_and_a_miss_rolls_no_damage():
    fight = brawl(ada=Person(skills={"Dexterity Skill (Sword)": 3}), wolf={"attack": 8})
    sword = {"check": "dexterity_skill:sword", "weapon": "d8"}
    assert fight.preview("ada", "attack", "wolf", **sword).chances["to hit"] == Fraction(13, 20)
    assert fight.attack("ada", "wolf", 14, **sword).verdict == "Miss"
    assert fight.attack("ada", "wolf", 13, 8).verdict == "Hit"
    assert fight.attack("wolf", "ada", 9).verdict == "Miss"


def test_a_dodge_avoids_only_the_last_blow():
    fight = brawl(wolf={"attack": 0, "weapon": "d6"}, ada=Person(dexterity=14))
    fight.attack("wolf", "ada", 2)
    assert fight.do("ada", "dodge", 13)[0].verdict == "Too slow"
    assert not turns.moves(fight.scene, "ada")["dodge"].pressing
    asked = turns.moves(fight.scene, "ada")["dodge"].inputs
    assert [question.key for question in asked] == ["difficulty", "modifier", "witnessed"]
    fight.attack("wolf", "ada", 6)
    assert fight.do("ada", "dodge", 12)[0].verdict == "Dodged"
    fight.do("ada", "damage")
    assert fight.points("ada") == (22, 10)
    assert not turns.moves(fight.scene, "ada")["damage"].prominent


def test_the_surprised_lose_one_turn_and_cannot_dodge():
    fight = Brawl(GAME, begin=None, ada=Person(), wolf={})
    assert fight.do("ada", "surprise", 11)[0].verdict == "Surprised"
    fight.roll_round(ada=1, wolf=9)
    assert fight.scene.fight.turn().id == "wolf"
    assert "dodge" not in turns.moves(fight.scene, "ada")
    fight.roll_round(ada=1, wolf=9)
    assert fight.scene.fight.turn().id == "ada"


def test_whoever_drops_takes_no_turn_until_they_have_stamina_again():
    fight = brawl(wolf={"stamina": 5}, ada=Person())
    assert fight.do("wolf", "damage", amount=9)[0].text == "Wolf is knocked out"
    assert (fight.scene.fight.turn().id, fight.scene["wolf"].out) == ("ada", "Unconscious")
    fight.do("wolf", "correct", stamina=1)
    assert fight.scene["wolf"].out == ""


def test_damage_is_written_on_the_sheet_and_can_be_taken_back(table):
    bram = make_character(table.player, "Bram")
    evening = Evening(table, bram, foe="Wolf")
    evening.do("Bram", "damage", 1, 2, 3, 4, amount=12, critical=True)
    assert Character.objects.get().state.count("coma_hours") == 10
    assert evening["Bram"].out == "Comatose"
    evening.take_back()
    assert (Character.objects.get().state, evening["Bram"].out) == (bram.state, "")


def test_damage_taken_on_the_sheet_drops_someone_from_the_fight(table):
    bram = make_character(table.player, "Bram")
    evening = Evening(table, bram, foe="Wolf")
    operations.perform(
        table.player, uuid4(), character=bram, key="body-damage", answers={"amount": 24}
    )
    assert client_for(table.player).get(evening.url()).context["board"].turn.name == "Wolf"


def test_a_player_sees_their_own_odds_and_none_of_a_foes_numbers(table):
    bram = make_character(table.player, "Bram", skills="Dexterity Skill (Sword) 2")
    evening = Evening(table, bram, foe="Wolf", numbers={"stamina": 731, "weapon": "d6"})
    evening.do("Wolf", "damage", amount=217)
    evening.do("Wolf", "attack", 1, 4, target="Bram")
    player = client_for(table.player)
    page = player.get(evening.url())
    assertContains(page, "Wolf is hurt")
    assertContains(page, "Dodge: Bram")
    for secret in ("/731", "217 Stamina", "514 of", "4 damage", "Damage: Bram"):
        assertNotContains(page, secret)
        assertContains(client_for(table.dm).get(evening.url()), secret)
    asked = {"once": uuid4(), "target": evening["Wolf"].id, "check": "dexterity_skill:sword"}
    assertContains(player.post(evening.url("odds", "Bram", "attack"), asked), "65%")
