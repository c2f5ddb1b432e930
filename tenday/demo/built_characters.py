"""Two characters made in the builder, move by move."""

from typing import Any
from uuid import uuid4

from campaign.models import Member
from characters.creation import services
from characters.models import Character
from characters.sheet.services import set_portrait
from rules.expressions.dice import FixedDice, RandomDice
from tenday.demo.arms import draw_arms


class BuilderRun:
    """The rolls that a story depends on are given; the rest come from a seed."""

    def __init__(self, member: Member, name: str) -> None:
        self.member, self.dice = member, RandomDice(seed=3031)
        act = services.start(member, uuid4(), name=name, owner=member.user)
        self.character = act.entries.get().character

    def move(self, move: str, *faces: int, **answers: Any) -> None:
        dice = FixedDice(*faces) if faces else self.dice
        services.move(
            self.member, uuid4(), character=self.character, move=move, answers=answers, dice=dice
        )

    def roll_stats(self, stats: list[int], *, day_of_year: int) -> None:
        """Eleven stats, then age 24, the birthday, 20 attribute points and a human birth."""
        halves = (face for stat in stats for face in (stat // 2, stat - stat // 2))
        self.move("roll_stats", *halves, 4, 5, day_of_year, 7, 8, 41)

    def finish(self, field: str, tincture: str, charge: str) -> Character:
        self.move("fill")
        arms = draw_arms(field, tincture, charge)
        set_portrait(self.member, uuid4(), character=self.character, jpeg=arms)
        services.send_in(self.member, uuid4(), character=self.character)
        return self.character


def honan(member: Member) -> Character:
    sitting = BuilderRun(member, "Kestrel Oda")
    sitting.roll_stats([13, 11, 10, 9, 13, 15, 14, 15, 8, 12, 10], day_of_year=112)
    sitting.move("arrange:honan")
    sitting.move("origins", homeland="The high passes", mortal_fear="Crowds")
    sitting.move("take:exotic_background", subject="Raised in a mountain school")
    sitting.move("take:hunted", subject="A client's heirs")
    sitting.move("take:modest", grade="2:")
    sitting.move("take:quick_thinker")
    sitting.move("take:light_sleeper")
    sitting.move("take:pain_resistant")
    sitting.move("take:skill_points_positive", points=8)
    sitting.move("apply:honan", 6, 14)
    sitting.move("apply:honan", 17, 9)
    sitting.move("enrol:honan")
    sitting.move("extras:honan")
    sitting.move(
        "qualify", learn=["armour", "bolt", "edge", "guide", "heal", "pow_punch", "shield"]
    )
    return sitting.finish("#1f1f24", "#c9b27c", "roundel")


def bard(member: Member) -> Character:
    sitting = BuilderRun(member, "Finch Marlow")
    sitting.roll_stats([9, 14, 8, 12, 13, 10, 15, 16, 11, 11, 8], day_of_year=200)
    sitting.move("arrange:bard")
    sitting.move("origins", homeland="Jennaru", mortal_fear="Thunderstorms")
    sitting.move("take:unusual_background", subject="Born on a show barge")
    sitting.move("take:vain")
    sitting.move("take:smart_ass", grade="2:")
    sitting.move("take:good_voice", grade="3:")
    sitting.move("take:attractive", grade="2:")
    sitting.move("take:lucky")
    sitting.move("take:linguist")
    sitting.move("enrol:bard", for_musician="Fiddle", harder_language="romaine", act="juggling")
    sitting.move("qualify")
    return sitting.finish("#5b2a57", "#f0dcae", "chevron")
