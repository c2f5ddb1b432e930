"""A brawl that is over, and a fight that is in its second round."""

from typing import TYPE_CHECKING, Any
from uuid import uuid4

from characters.belongings import services as belongings
from characters.conditions import services as conditions
from characters.models import Character
from rules.character.state import Item
from rules.expressions.dice import FixedDice, TypedDice
from table.encounters import play as rounds
from table.encounters import services
from table.encounters.models import Encounter
from table.encounters.services import Newcomers

if TYPE_CHECKING:
    from tenday.demo.world_of_empire import Story

LIRA, OREN, TAMSIN, KESTREL = "Lira Fennick", "Oren Vask", "Tamsin Quill", "Kestrel Oda"
THUG = {"attack": 6, "defense": 17, "melee_initiative": 5, "pain_level": 4, "damage": "d6"}
SMUGGLER = {"attack": 8, "defense": 19, "melee_initiative": 8, "pain_level": 6, "damage": "d8"}
LOOKOUT = {"attack": 9, "defense": 19, "melee_initiative": 2, "damage": "d6+1"}
GEAR: list[tuple[str, str, str, dict[str, Any]]] = [
    (OREN, "Broadsword", "weapon", {"skill": "weapon_sword", "attack": 2, "damage": "d10+1"}),
    (OREN, "Round shield", "shield", {"defense": 2}),
    (OREN, "Chain shirt", "armour", {"make": "mail", "bashing": 2, "slashing": 5}),
    (OREN, "Crossbow", "missile", {"skill": "crossbow", "damage": "d8+2"}),
    (LIRA, "Knife", "weapon", {"skill": "weapon_knife", "initiative": 1, "damage": "d4"}),
    (KESTREL, "Long sword", "weapon", {"skill": "weapon_sword", "attack": 1, "damage": "d10"}),
]


class DemoFight:
    """The dice that the story depends on are given; the rest come from its seed."""

    def __init__(self, story: "Story", name: str, party: list[str], foes: dict[str, Any]) -> None:
        self.story = story
        newcomers = Newcomers([_character(story, name) for name in party], **foes)
        act = services.prepare(story.dm, uuid4(), name=name, newcomers=newcomers, dice=story.dice)
        self.encounter = Encounter.objects.get(steps__action=act)

    def _step(self, service: Any, name: str = "", *faces: int, **given: Any) -> None:
        """Players take their own steps, and the DM the rest."""
        seats = {seat.user_id: seat for seat in self.story.seats.values()}
        member = self.story.dm
        if name:
            given["who"] = self._id(name)
            own = self.encounter.participants.filter(combatant=given["who"]).first()
            if own and own.character.owner_id and given.get("key") not in ("wound", "effect"):
                member = seats[own.character.owner_id]
        given.setdefault("dice", TypedDice(faces, self.story.dice))
        service(member, uuid4(), encounter=self.encounter, **given)
        self.encounter.refresh_from_db()

    def _id(self, name: str) -> str:
        return next(c.id for c in self.encounter.fight.order() if c.name == name)

    def add(self, **foes: Any) -> None:
        self._step(services.add, newcomers=Newcomers(**foes))

    def next_round(self) -> None:
        self._step(rounds.next_round, seen=self.encounter.fight.round)

    def _pass_to(self, name: str) -> None:
        fight = self.encounter.fight
        if (turn := fight.turn()) and turn.name != name:
            self._step(rounds.end_turn, turn.name, seen=fight.round)
            self._pass_to(name)

    def do(self, who: str, key: str, /, *faces: int, **answers: Any) -> None:
        self._step(rounds.move, who, *faces, key=key, answers=answers)

    def attack(self, name: str, target: str, *faces: int) -> None:
        self._pass_to(name)
        self._step(rounds.move, name, *faces, key="attack", target=self._id(target))

    def cast(self, name: str, *faces: int) -> None:
        self._pass_to(name)
        self._step(rounds.cast, name, dice=FixedDice(*faces))


def _character(story: "Story", name: str) -> Character:
    return Character.objects.get(campaign=story.dm.campaign_id, name=name)


def _get_ready(story: "Story") -> None:
    if "hangover" in (oren := _character(story, OREN)).state.conditions:
        conditions.end(story.dm, uuid4(), character=oren, condition_id="hangover")
    for owner, name, kind, gear in GEAR:
        character, item = _character(story, owner), Item(name=name, kind=kind, gear=gear)
        held = [id_ for id_, each in character.state.items.items() if each.name == name]
        if held:
            belongings.change_item(
                story.dm, uuid4(), character=character, item_id=held[0], item=item
            )
        else:
            belongings.add_item(story.dm, uuid4(), character=character, item=item)


def _brawl(story: "Story") -> None:
    thugs = {"foe": "Thug", "count": 2, "numbers": THUG}
    fight = DemoFight(story, "Brawl at the Drowned Rat", [OREN, KESTREL], thugs)
    fight.next_round()
    fight.do(KESTREL, "pow_punch")
    fight.attack(OREN, "Thug 1", 19, 7)
    fight.do("Thug 1", "wound", 2, minus=5, name="Cut to the thigh")
    fight.attack("Thug 2", KESTREL, 24, 2)
    fight.do(KESTREL, "wound", minus=0)
    fight.next_round()
    fight.attack(KESTREL, "Thug 2", 3)
    fight.attack(KESTREL, "Thug 2", 27, 9)
    fight.do("Thug 2", "wound", 1, minus=6, name="Slashed arm")
    services.end(story.dm, uuid4(), encounter=fight.encounter)


def _ambush(story: "Story") -> None:
    smugglers = {"foe": "Smuggler", "count": 2, "numbers": SMUGGLER}
    fight = DemoFight(story, "Smugglers at the weir", [LIRA, OREN, TAMSIN, KESTREL], smugglers)
    fight.add(foe="Lookout", numbers=LOOKOUT, hidden=True)
    fight.next_round()
    fight.do(KESTREL, "edge", strength=2)
    fight.do(TAMSIN, "guard")
    fight.attack("Smuggler 1", OREN, 9)
    fight.attack("Smuggler 2", LIRA, 16, 3)
    fight.do(LIRA, "wound", minus=1, days=4, name="Grazed ribs")
    fight.attack(OREN, "Smuggler 1", 21, 6)
    fight.do("Smuggler 1", "wound", minus=4, name="Cut to the shoulder")
    fight.do("Smuggler 1", "effect", name="Off balance", on="Defense", amount=-2, rounds=3)
    fight.cast(KESTREL, 16, 9)
    fight.next_round()


def play(story: "Story") -> None:
    _get_ready(story)
    _brawl(story)
    _ambush(story)
