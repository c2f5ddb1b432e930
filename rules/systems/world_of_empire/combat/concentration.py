"""Disciplines and Block Pain in a fight, where they take their time."""

from collections.abc import Iterator

from rules.catalogue.rulebook import Rulebook
from rules.character.state import Condition
from rules.checks.rolls import Attempt, Outcome
from rules.encounter import casting
from rules.encounter.fight import Casting
from rules.encounter.scene import Scene
from rules.errors import Refusal
from rules.operations.inputs import Answers, Input, LazyInputs
from rules.operations.operation import Context, FightOperation, Operation, Preview
from rules.systems.world_of_empire.combat import exhaustion
from rules.systems.world_of_empire.combat.fighter import BOLT, WoeFighter
from rules.systems.world_of_empire.procedures.castings import castings
from rules.systems.world_of_empire.procedures.skills.combat import CONCENTRATION
from rules.values import counted

BLOCK_PAIN = "block_pain"
HALF_A_ROUND, A_SECOND = 10, 6
"""What a part of a round takes off Initiative."""


def _obstacle(fighter: WoeFighter, key: str, *, whole_round: bool) -> str:
    if fighter.mark("shaken") and key != BLOCK_PAIN:
        return f"{fighter.name} has been hit in this round, and cannot cast until the next."
    if fighter.combatant.done or fighter.mark("cast") or (fighter.mark("spent") and whole_round):
        return f"{fighter.name} has too little of this round left."
    return exhaustion.shortfall(fighter)


def _rounds(key: str, answers: Answers) -> int:
    if key != BLOCK_PAIN:
        return castings()[key][0].rounds
    return CONCENTRATION - int(answers["skipped"])


def _takes(key: str, answers: Answers) -> str:
    if key != BLOCK_PAIN:
        return castings()[key][0].takes
    return counted(left, "round") if (left := _rounds(key, answers)) else "a second"


def _casting(fighter: WoeFighter, key: str, answers: Answers) -> Casting:
    whole, part = _rounds(key, answers), A_SECOND if key == BLOCK_PAIN else HALF_A_ROUND
    return Casting(
        title=fighter.book.skills[key].name,
        attempt=Attempt(what=f"skill:{key}", answers=dict(answers)),
        due=fighter.scene.round + max(0, whole - 1),
        delay=None if whole else part,
        doing="concentrating" if key == BLOCK_PAIN else "casting",
    )


def _concentrate(fighter: WoeFighter, key: str) -> FightOperation:
    scene, skill, is_discipline = fighter.scene, fighter.book.skills[key], key != BLOCK_PAIN

    def inputs() -> list[Input]:
        """The discipline's inputs, without the option of studying first: a fight has no time."""
        offer = scene.game.offer(fighter.as_actor, f"skill:{key}", opposed=False)
        return [question for question in offer.inputs if question.key != "studied"]

    def forecast(answers: Answers, _: str) -> Preview:
        planned = _casting(fighter, key, answers)
        if why := _obstacle(fighter, key, whole_round=planned.delay is None):
            raise Refusal(why)
        check = scene.game.check(fighter.as_actor, planned.attempt, None)
        odds = check.odds()
        risk = ", at −3 to Attack and Defense. A hit breaks it" if is_discipline else ""
        return Preview(check.terms + risk, {"to succeed": odds.success, "to fumble": odds.fumble})

    def effect(context: Context) -> None:
        planned = _casting(fighter, key, context.answers)
        casting.begin(scene, fighter.who, planned, _takes(key, context.answers))

    return Operation(
        key,
        skill.name,
        effect,
        LazyInputs(inputs),
        intro=skill.summary,
        button="Begin",
        forecast=forecast,
        group="Cast" if is_discipline else "",
        prominent=is_discipline and not _obstacle(fighter, key, whole_round=True),
    )


def moves(fighter: WoeFighter) -> Iterator[FightOperation]:
    """Heal takes hours, and so has no place in a fight. Those of many rounds come last."""
    quick = [key for key, forms in castings().items() if not forms[0].meditation]
    quick.sort(key=lambda key: castings()[key][0].rounds > 1)
    for key in [*quick, BLOCK_PAIN]:
        if fighter.state.level_in(key) is not None:
            yield _concentrate(fighter, key)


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
        bolt = Condition(name="Bolt in hand", note=note, lasts=counted(1, "round"), ends=ends)
        scene.put(who, BOLT, bolt, bolt.name)
    changed = {change.key for change in outcome.difference.changes}
    for id_, condition in scene.state(who).conditions.items():
        # A recast with the same margin changes nothing on the sheet, but restarts the timer.
        is_new = id_ in changed or id_ in (key, f"discipline:{key}")
        if is_new and (span := scene.rules.span(condition)):
            scene.time(who, id_, scene.round + span.rounds)
