from campaign.audience import Audience
from campaign.people.services import configure
from rules.expressions.dice import FixedDice
from table.calls import groups
from table.calls import services as calls
from table.checks.roll_mode import RollMode
from table.dicebox import services as dicebox
from table.encounters import play
from table.encounters import services as encounters
from table.rolls import services as rolls
from tests.actions.expected import (
    ANY_PLAYER,
    DM,
    DONE,
    FORBIDDEN,
    HIDDEN,
    OWNER,
    OWNER_UNSEEN,
    REFUSED,
    Case,
    Results,
)
from tests.actions.scene import CLIMBING, STEALTH, Scene, do
from tests.factories import make_character
from tests.table.encounters.support import Evening

BLIND = RollMode(Audience.DM)
NOBODY = Results(REFUSED, REFUSED, FORBIDDEN)
HIDDEN_FROM_ITS_OWNER = Results(DONE, HIDDEN, FORBIDDEN)


def climb(**more):
    return lambda s: {"character": s.lira, "attempt": CLIMBING, **more}


def sneak(s, **against):
    return {"character": s.lira, "attempt": STEALTH, **against}


def typed(arguments):
    def allowed(s):
        do(configure, s.dm, physical_dice=True)
        return arguments(s)

    return allowed


def together(s, **more):
    return {"group": [s.lira, s.oren], "attempt": STEALTH.but(opposed=False), **more}


def seen_contest(s):
    do(configure, s.dm, physical_dice=True)
    return {"call": s.contest(mode=RollMode(faces=(15,)), dice=FixedDice(3))}


def blind_defence(s):
    sides = {"character": s.npc, "opponents": [s.lira], "dice": FixedDice(15, 3)}
    call = do(rolls.challenge, s.dm, attempt=STEALTH, **sides).call
    return {"roll_request": call.roll_requests.get(), "faces": (12,)}


def request(s, **more):
    return {"roll_request": s.call().roll_requests.get(), **more}


def attack(s, **more):
    return s.fighter() | {"key": "attack", "target": s.fight["Rat"].id, **more}


def hidden_rat(s):
    s.fight.run(encounters.set_hidden, "Rat", hidden=True)
    return s.fighter("Rat") | {"key": "attack", "target": s.fight["Lira"].id}


def casting(s):
    s.lira = make_character(s.player, skills="Focus 4\nShield")
    s.fight.do("Lira", "shield")
    s.fight.run(play.end_turn, "Rat", seen=1)
    return s.fighter()


def discarded(s):
    evening = Evening(s, begin=False, foe="Rat")
    encounter = evening.encounter
    evening.run(encounters.end)
    return {"encounter": encounter}


def with_a_stranger(s):
    return {"name": "Ambush", "newcomers": encounters.Newcomers([Scene("far").lira])}


def latest_step(s):
    return {"encounter": s.fight.encounter, "step_id": s.fight.encounter.steps.latest("pk").pk}


def in_the_fight(**more):
    return lambda s: {"encounter": s.fight.encounter, **more}


RAT = encounters.Newcomers(foe="Rat")
RENAMED = {"name": "Big rat", "side": "foes", "initiative": None, "out": ""}
CASES = [
    Case(rolls.roll, OWNER, climb()),
    Case(rolls.roll, DM, lambda s: sneak(s, opponent=s.oren)),
    Case(rolls.roll, HIDDEN_FROM_ITS_OWNER, lambda s: sneak(s, opponent=s.npc), "against an NPC"),
    Case(rolls.roll, NOBODY, lambda s: sneak(s, opponent=s.lira), "against oneself"),
    Case(rolls.roll, DM, climb(attempt=CLIMBING.but(number=2)), "numbered"),
    Case(rolls.roll, DM, climb(attempt=STEALTH.but(has_secret_numbers=True)), "with secrets"),
    Case(rolls.roll, NOBODY, climb(mode=RollMode(faces=(15,))), "typed dice are off"),
    Case(
        rolls.roll,
        Results(DONE, REFUSED, FORBIDDEN),
        typed(climb(mode=RollMode(Audience.DM, (15,)))),
        "typed and blind",
    ),
    Case(rolls.challenge, OWNER, lambda s: sneak(s, opponents=[s.oren])),
    Case(
        rolls.challenge,
        HIDDEN_FROM_ITS_OWNER,
        lambda s: sneak(s, opponents=[s.oren, s.npc]),
        "against an NPC",
    ),
    Case(rolls.retry, OWNER, lambda s: {"failed": s.failed_roll()}),
    Case(
        rolls.retry,
        OWNER_UNSEEN,
        lambda s: {"failed": s.failed_roll(mode=RollMode(Audience.CHOSEN))},
        "private",
    ),
    Case(
        rolls.retry,
        Results(DONE, FORBIDDEN, HIDDEN),
        lambda s: {"failed": s.failed_roll(mode=BLIND)},
        "blind",
    ),
    Case(rolls.reveal, DM, lambda s: {"hidden": s.failed_roll(mode=BLIND)}),
    Case(groups.roll_together, OWNER, together),
    Case(
        groups.roll_together,
        Results(DONE, HIDDEN, HIDDEN),
        lambda s: together(s, opponents=[s.npc]),
    ),
    Case(
        calls.call_for, DM, lambda s: {"characters": [s.lira], "attempt": CLIMBING, "title": "Up"}
    ),
    Case(calls.answer, OWNER, request),
    Case(calls.answer, NOBODY, lambda s: request(s, faces=(15,)), "typed dice are off"),
    Case(calls.answer, Results(DONE, REFUSED, HIDDEN), typed(blind_defence), "typed and blind"),
    Case(calls.answer_rest, DM, lambda s: {"call": s.call()}),
    Case(calls.cancel, OWNER, lambda s: {"call": s.contest()}),
    Case(calls.cancel, DM, lambda s: {"call": s.call()}, "the DM's"),
    Case(calls.cancel, DM, seen_contest, "whose dice were seen"),
    Case(dicebox.throw, OWNER, lambda s: {"expression": "d6", "character": s.lira}),
    Case(dicebox.throw, ANY_PLAYER, lambda s: {"expression": "d6"}, "as oneself"),
    Case(
        dicebox.throw,
        Results(REFUSED, REFUSED, REFUSED),
        lambda s: {"expression": "d6", "mode": RollMode(faces=(6,))},
        "typed dice are off",
    ),
    Case(dicebox.say, ANY_PLAYER, lambda s: {"text": "Hello"}),
    Case(play.move, OWNER, attack),
    Case(play.move, DM, lambda s: s.fighter() | {"key": "ambushed"}, "for DMs"),
    Case(play.move, Results(DONE, HIDDEN, HIDDEN), hidden_rat, "for someone hidden"),
    Case(play.cast, OWNER, casting),
    Case(play.end_turn, OWNER, lambda s: s.fighter() | {"seen": 1}),
    Case(play.next_round, DM, in_the_fight(seen=1)),
    Case(encounters.prepare, DM, lambda s: {"name": "Ambush", "newcomers": RAT}),
    Case(encounters.add, DM, in_the_fight(newcomers=RAT)),
    Case(encounters.revise, DM, lambda s: s.fighter("Rat") | RENAMED),
    Case(encounters.set_hidden, DM, lambda s: s.fighter("Rat") | {"hidden": True}),
    Case(encounters.remove, DM, lambda s: s.fighter()),
    Case(encounters.end, DM, in_the_fight()),
    Case(encounters.restore, DM, discarded),
    Case(encounters.take_back, DM, latest_step),
    Case(
        encounters.prepare,
        Results(HIDDEN, FORBIDDEN, FORBIDDEN),
        with_a_stranger,
        "with a stranger",
    ),
]
