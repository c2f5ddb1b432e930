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
    builder = BuilderRun(member, "Kestrel Oda")
    builder.roll_stats([13, 11, 10, 9, 13, 15, 14, 15, 8, 12, 10], day_of_year=112)
    builder.move("arrange:honan")
    builder.move("origins", homeland="The high passes", mortal_fear="Crowds")
    builder.move("take:exotic_background", subject="Raised in a mountain school")
    builder.move("take:hunted", subject="A client's heirs")
    builder.move("take:modest", grade="2:")
    builder.move("take:quick_thinker")
    builder.move("take:light_sleeper")
    builder.move("take:pain_resistant")
    builder.move("take:skill_points_positive", points=8)
    builder.move("apply:honan", 6, 14)
    builder.move("apply:honan", 17, 9)
    builder.move("enrol:honan")
    builder.move("extras:honan")
    builder.move(
        "qualify", learn=["armour", "bolt", "edge", "guide", "heal", "pow_punch", "shield"]
    )
    return builder.finish("#1f1f24", "#c9b27c", "roundel")


def bard(member: Member) -> Character:
    builder = BuilderRun(member, "Finch Marlow")
    builder.roll_stats([9, 14, 8, 12, 13, 10, 15, 16, 11, 11, 8], day_of_year=200)
    builder.move("arrange:bard")
    builder.move("origins", homeland="Jennaru", mortal_fear="Thunderstorms")
    builder.move("take:unusual_background", subject="Born on a show barge")
    builder.move("take:vain")
    builder.move("take:smart_ass", grade="2:")
    builder.move("take:good_voice", grade="3:")
    builder.move("take:attractive", grade="2:")
    builder.move("take:lucky")
    builder.move("take:linguist")
    builder.move("enrol:bard", for_musician="Fiddle", harder_language="romaine", act="juggling")
    builder.move("qualify")
    return builder.finish("#5b2a57", "#f0dcae", "chevron")
