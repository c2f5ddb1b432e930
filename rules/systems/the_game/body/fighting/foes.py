"""A quick foe's few numbers."""

from rules.character.state import Chosen, Rated, State
from rules.checks.rolls import Question
from rules.encounter.protocol import Answers
from rules.errors import Refusal
from rules.sheet.gear import checked

WEAPON = Question("weapon", "Weapon damage", "", "Such as d8 or 2d6+1. Empty is unarmed.")
SPEED = Question("speed", "Action speed", 0, "Added to initiative", low=-99, high=99)
ATTACK = Question("attack", "Attack check", 10, "0, if you decide what hits", low=0, high=99)
STATS = (
    Question("stamina", "Stamina", 20, low=1),
    Question("critical_hit_points", "Critical", 10, low=1),
    Question("fitness_bonus", "FI Bonus", 0, low=-99, high=99),
    Question("dexterity_bonus", "DX Bonus", 0, low=-99, high=99),
)
QUESTIONS = [*STATS, ATTACK, SPEED, WEAPON]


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
