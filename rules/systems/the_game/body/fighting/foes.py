"""A quick foe's few numbers."""

from rules.character.state import Chosen, Rated, State
from rules.errors import Refusal
from rules.operations.inputs import Answers, Input
from rules.sheet.gear import checked

WEAPON = Input("weapon", "Weapon damage", "line", help="Such as d8 or 2d6+1. Empty is unarmed.")
SPEED = Input("speed", "Action speed", "number", 0, "Added to initiative", low=-99, high=99)
ATTACK = Input("attack", "Attack check", "number", 10, "0, if you decide what hits", low=0, high=99)
STATS = (
    Input("stamina", "Stamina", "number", 20, low=1),
    Input("critical_hit_points", "Critical", "number", 10, low=1),
    Input("fitness_bonus", "FI Bonus", "number", 0, low=-99, high=99),
    Input("dexterity_bonus", "DX Bonus", "number", 0, low=-99, high=99),
)
INPUTS = [*STATS, ATTACK, SPEED, WEAPON]


def weapon_in(answers: Answers) -> str:
    try:
        return str(checked(WEAPON, answers[WEAPON.key]))
    except Refusal as refusal:
        raise Refusal(refusal.message, field=WEAPON.key) from None


def numbered(average: State, answers: Answers) -> State:
    ratings = {f"stat:{q.key}": Rated(name=q.label, rating=answers[q.key]) for q in STATS}
    typed = (
        (WEAPON, weapon_in(answers)),
        (SPEED, str(answers[SPEED.key])),
        (ATTACK, str(answers[ATTACK.key] or "")),
    )
    choices = {q.key: Chosen(name=q.label, value=text, label=text) for q, text in typed}
    return average.but(ratings=ratings, choices=choices)
