"""Going unnoticed, noticing, and what thieves do in between."""

from rules.systems.percentile.rolling.check import Ending
from rules.systems.percentile.rolling.contests import Contest, Hindered, Hindering
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.percentile.rolling.terms import OneOf, Penalty, Switches, UpTo


class Stealth(SkillTest):
    answered_with = "skill:perception"
    terms = (
        OneOf("movement", "Movement", "stealth_movement", neither="At a walk or faster"),
        OneOf("light", "Light", "stealth_light", neither="Ordinary"),
        Switches("stealth_silence"),
        UpTo("noise", "Background noise", "stealth_noise"),
    )

    def contest(self) -> Contest:
        return Hindering(must_pass=False)

    def conclude(self, end: Ending) -> None:
        if end.theirs:
            end.headline = "Unnoticed" if end.won else "Noticed"
        cost = f"at −{end.margin}" if end.margin else "with no penalty"
        end.say(f"Anyone who might notice tests Perception {cost}.")


class Perception(SkillTest):
    answered_with = "skill:stealth"
    terms = (Penalty("concealment", "Concealment", "A thing’s rating, or a Stealth margin"),)

    def contest(self) -> Contest:
        return Hindered()

    def conclude(self, end: Ending) -> None:
        telling = end.theirs is not None
        end.announce(f"Noticed, by {end.margin}" if end.won else "Nothing noticed", telling=telling)
        if end.won and (detail := self.book.charts["perception_detail"].band(end.margin)):
            end.say(f"{detail.name}.", telling=telling)


class PickPockets(SkillTest):
    opposed = True
    against = "Victim"
    answered_with = "skill:perception"

    def contest(self) -> Contest:
        return Hindering()

    def conclude(self, end: Ending) -> None:
        noticed = "noticed" if end.theirs and end.theirs.passed else "unnoticed"
        end.headline = f"{'Taken' if end.own.passed else 'Nothing taken'}, and {noticed}"


class LockPicking(SkillTest):
    opposed = False
    terms = (Penalty("lock", "The lock’s difficulty"), Switches("lock_tools"))

    def conclude(self, end: Ending) -> None:
        end.headline = "The lock opens" if end.won else "The lock holds"
