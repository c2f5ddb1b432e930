"""Disciplines and Block Pain in a fight, where they take their time."""

from collections.abc import Iterator

from rules.catalogue.rulebook import Rulebook
from rules.character.state import Condition
from rules.checks.rolls import Attempt, Contestant, Outcome
from rules.encounter import casting
from rules.encounter.account import rounds
from rules.encounter.fight import Casting
from rules.encounter.protocol import Move, Prospect
from rules.encounter.scene import Scene
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.systems.world_of_empire.combat import exhaustion
from rules.systems.world_of_empire.combat.fighter import BOLT, WoeFighter
from rules.systems.world_of_empire.procedures.castings import castings
from rules.systems.world_of_empire.procedures.skills.combat import CONCENTRATION

BLOCK_PAIN = "block_pain"
HALF_A_ROUND, A_SECOND = 10, 6
"""What a part of a round takes off Initiative."""


class Concentrate(Move):
    group, verb, when = "Cast", "Begin", "any"

    def __init__(self, scene: Scene, who: str, skill_key: str) -> None:
        super().__init__(scene, who)
        skill = scene.game.rulebook.skills[skill_key]
        self.key, self.label, self.summary = skill_key, skill.name, skill.summary
        self.what = f"skill:{skill_key}"
        if skill_key == BLOCK_PAIN:
            self.group = ""
        else:
            self.prominent = not self._obstacle(whole_round=True)

    def _obstacle(self, *, whole_round: bool) -> str:
        actor = self.actor
        if actor.mark("shaken") and self.key != BLOCK_PAIN:
            return f"{actor.name} has been hit in this round, and cannot cast until the next."
        if actor.done or actor.mark("cast") or (actor.mark("spent") and whole_round):
            return f"{actor.name} has too little of this round left."
        return exhaustion.shortfall(WoeFighter(self.scene, self.who))

    @property
    def _caster(self) -> Contestant:
        return Contestant(self.actor.name, self.scene.state(self.who), self.scene.today)

    def inputs(self) -> list[Input]:
        """There are no 20 minutes for study in a fight."""
        offer = self.scene.game.offer(self._caster, self.what, opposed=False)
        return [question for question in offer.inputs if question.key != "studied"]

    def _rounds(self, answers: Answers) -> int:
        if self.key != BLOCK_PAIN:
            return castings()[self.key][0].rounds
        return CONCENTRATION - int(answers["skipped"])

    def _takes(self, answers: Answers) -> str:
        if self.key != BLOCK_PAIN:
            return castings()[self.key][0].takes
        return rounds(left) if (left := self._rounds(answers)) else "a second"

    def _casting(self, answers: Answers) -> Casting:
        whole = self._rounds(answers)
        part = A_SECOND if self.key == BLOCK_PAIN else HALF_A_ROUND
        return Casting(
            title=self.label,
            attempt=Attempt(what=self.what, answers=dict(answers)),
            due=self.scene.round + max(0, whole - 1),
            delay=None if whole else part,
            doing="concentrating" if self.key == BLOCK_PAIN else "casting",
        )

    def prospect(self, answers: Answers, target: str) -> Prospect:
        planned = self._casting(answers)
        if why := self._obstacle(whole_round=planned.delay is None):
            raise Refusal(why)
        check = self.scene.game.check(self._caster, planned.attempt, None)
        odds = check.odds()
        risk = "" if self.key == BLOCK_PAIN else ", at −3 to Attack and Defense. A hit breaks it"
        return Prospect(check.terms + risk, {"to succeed": odds.success, "to fumble": odds.fumble})

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        casting.begin(self.scene, self.who, self._casting(answers), self._takes(answers))


def moves(fighter: WoeFighter) -> Iterator[Move]:
    """Heal takes hours, and so has no place in a fight. Those of many rounds come last."""
    quick = [key for key, forms in castings().items() if not forms[0].meditation]
    quick.sort(key=lambda key: castings()[key][0].rounds > 1)
    for key in [*quick, BLOCK_PAIN]:
        if fighter.state.level_in(key) is not None:
            yield Concentrate(fighter.scene, fighter.who, key)


def move_for(rulebook: Rulebook, what: str) -> str:
    key = what.removeprefix("skill:")
    if key in castings() and castings()[key][0].meditation:
        raise Refusal(
            f"{rulebook.skills[key].name} takes hours, and must wait until the fight ends."
        )
    return key if key in (*castings(), BLOCK_PAIN) else ""


def aftermath(scene: Scene, who: str, what: str, outcome: Outcome) -> None:
    """A discipline is cast as the round ends, so its own rounds are counted from the next."""
    scene.mark(who, cast=1)
    if outcome.result != "success":
        return
    key = what.removeprefix("skill:")
    if key == BOLT:
        note, ends = outcome.consequences[0], scene.today + 1
        bolt = Condition(name="Bolt in hand", note=note, lasts=rounds(1), ends=ends)
        scene.put(who, BOLT, bolt, bolt.name)
    changed = {change.key for change in outcome.difference.changes}
    for id_, condition in scene.state(who).conditions.items():
        # Cast again with the same margin, it leaves the sheet as it was.
        is_new = id_ in changed or id_ in (key, f"discipline:{key}")
        if is_new and (span := scene.rules.span(condition)):
            scene.time(who, id_, scene.round + span.rounds)
