"""What must hold for any party, on seeded dice."""

import json
import random
from dataclasses import replace
from statistics import mean, stdev

import pytest

from rules.character.state import State
from rules.downtime.plans import Trainer
from rules.expressions.dice import RandomDice
from tests.rules.support import SYSTEM
from tests.rules.systems.world_of_empire.downtime.support import (
    bram,
    days,
    hired,
    house,
    lesson,
    taught,
    who,
    wound,
)

SKILLS = (
    "Singing",
    "Painting",
    "Hunting",
    "Marathon",
    "Attentiveness",
    "Hypnotism",
    "Block Pain",
    "Durshi",
    "Literacy (Durshi)",
    "Scholar",
    "Weapon (Sword)",
    "Honan Fighting Style",
    "Personal Training (Willpower)",
    "Personal Training (Constitution)",
)
KNOWN = ("Singing 3", "Hunting 1", "Attentiveness 4", "Riverish 4", "Honan Fighting Style 1")
TRAITS = (
    "Lazy",
    "Packrat",
    "Hard Drinker 2",
    "Addiction 2 (Alcohol)",
    "Addiction 1 (Dream sugar)",
    "Duty 2",
    "Poor Memory 3",
    "Industrious 2",
    "Needs More Sleep",
    "Unusual Background",
)
SWITCHES = ("strict_skill_loss", "minuses_hinder_learning")


def someone(chance, id_):
    def some(things):
        return chance.sample(things, chance.randint(2, 5))

    trainers = (None, Trainer(character=id_ % 3 + 1), Trainer(level=4, fee=200))
    lessons = [
        lesson(
            skill,
            chance.randint(1, 3),
            target=chance.choice([None, 1]),
            trainer=chance.choice(trainers),
        )
        for skill in some(SKILLS)
    ]
    habits = {
        "doses_alcohol": chance.choice(["take", "quit", "none"]),
        "sleep": chance.choice(["no_watch", "train_less", "tired"]),
        "wage_town": chance.choice([0, 40]),
        "upkeep_town": 3,
        "hunt_road": chance.randint(0, 1),
        "offering": 5,
    }
    return who(
        *lessons,
        id=id_,
        skills=", ".join(some(KNOWN)),
        traits=", ".join(some(TRAITS)),
        stats={"willpower": chance.randint(8, 19), "constitution": chance.randint(8, 19)},
        dollars=chance.choice([30, 3000]),
        conditions={"cut": wound(chance.randint(1, 7), chance.randint(1, 30))},
        habits=habits,
        birthday="Autumn 3",
        details={"age": "20"},
    )


def stored(state):
    """As a database gives it back, with its keys in an order of its own."""
    return State.model_validate_json(json.dumps(state.model_dump(mode="json"), sort_keys=True))


def lived(system, party, ahead, place, dice, step):
    """Everything that came of the days, taken `step` at a time and going on after each stop."""
    logs, stops, miles = {member.id: ([], []) for member in party}, [], 0
    while ahead:
        passed = system.downtime.pass_days(party, ahead[:step], place, dice)
        party = [replace(t, state=stored(passed.diaries[t.id].state)) for t in party]
        for id_, (entries, rolls) in logs.items():
            entries.extend(passed.diaries[id_].entries)
            rolls.extend(passed.diaries[id_].dice)
        ahead, stops, miles = ahead[passed.days :], stops + passed.stops, miles + passed.miles
    return party, logs, stops, miles


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16))
def test_single_days_come_to_the_same_as_one_advance_on_the_same_dice(seed):
    chance = random.Random(seed)
    party = [someone(chance, id_) for id_ in (1, 2, 3)]
    system = house(**{switch: chance.random() < 0.5 for switch in SWITCHES})
    journey = system, party, days(40, first=345), "road" if seed % 4 == 0 else "town"
    at_once = lived(*journey, RandomDice(seed), step=40)
    assert lived(*journey, RandomDice(seed), step=1) == at_once
    assert all(after.state != before.state for after, before in zip(at_once[0], party, strict=True))


@pytest.mark.parametrize("seed", range(8))
def test_the_accounts_add_up_to_the_change_in_a_purse_that_is_never_overdrawn(seed):
    chance = random.Random(seed)
    party = [someone(chance, id_) for id_ in (1, 2, 3)]
    passed = SYSTEM.downtime.pass_days(party, days(60), "town", RandomDice(seed))
    for member in party:
        diary = passed.diaries[member.id]
        assert diary.state.money == member.state.money + sum(diary.accounts.values()) >= 0


RUNS = 120
SEVERAL = "Singing 3, Climbing 2, Swimming 2, Painting 2, Hunting 1"
PLANS = {
    "alone": [who(lesson("Singing", 4), skills=SEVERAL)],
    "from nothing": [who(lesson("Painting", 3, target=2))],
    "lazy": [who(lesson("Climbing", 2), lesson("Singing", 4), skills=SEVERAL, traits="Lazy 2")],
    "industrious and forgetful": [
        who(lesson("Singing", 4), skills=SEVERAL, traits="Industrious 3, Poor Memory 3")
    ],
    "hours passed on": [
        who(lesson("Climbing", 7, target=3), lesson("Singing", 1, target=5), skills=SEVERAL)
    ],
    "a trainer outgrown": [who(hired("Singing", level=3).but(target=4))],
    "taught": [who(taught("Singing", 2), skills=SEVERAL), bram(skills="Singing 12")],
}


@pytest.mark.parametrize("party", PLANS.values(), ids=PLANS)
def test_the_forecast_agrees_with_simulation(party):
    """To within three standard errors, and a day for its rounding."""
    last = SYSTEM.downtime.forecast(party, 1, "town").lessons[-1]
    goal = last.name, last.lesson.target or last.next_level
    expected = last.days_to_target or last.days_to_next
    ahead, dice = days(5 * expected), RandomDice(4)

    def days_taken():
        diary = SYSTEM.downtime.pass_days(party, ahead, "town", dice).diaries[1]
        reached = (h.day for h in diary.entries if (h.skill, h.level) == goal)
        return next(reached, ahead[-1].number) - ahead[0].number + 1

    taken = [days_taken() for _ in range(RUNS)]
    assert expected == pytest.approx(mean(taken), abs=1 + 3 * stdev(taken) / RUNS**0.5)
