"""Being quick enough: the speed of an action, a dodge, and surprise."""

from dataclasses import replace
from functools import partial

from rules.checks.procedure import MODIFIER
from rules.checks.rolls import Attempt, Check
from rules.encounter.account import AccountDetail
from rules.encounter.order import arrange
from rules.operations.inputs import Answers, Input, LazyInputs
from rules.operations.operation import Context, FightOperation, Operation, Preview
from rules.systems.the_game import d20
from rules.systems.the_game.body.fighting.fighter import SPEED, TheGameFighter
from rules.values import Part

DEXTERITY_FEAT = "stat:dexterity"


def speed(fighter: TheGameFighter) -> FightOperation:
    def effect(context: Context) -> None:
        scene, declared = fighter.scene, context.answers[SPEED.key]
        scene.mark(fighter.who, speed=declared, declared=1)
        text = f"{fighter.name} declares an action"
        scene.tell(text, fighter.who, figures=f"Speed {declared}", private=True)
        arrange(scene)

    return Operation(
        "speed",
        "Speed",
        effect,
        [replace(SPEED, default=fighter.speed)],
        intro="The DM says how slow an action is. "
        "It holds, round after round, until it is changed.",
        button="Declare it",
        prominent=True,
    )


def _is_struck(fighter: TheGameFighter) -> bool:
    """Whether there is a blow that they have not yet tried to dodge."""
    return len(fighter.blows) > fighter.mark("undodged")


def _dodge_inputs(fighter: TheGameFighter) -> list[Input]:
    feat = fighter.scene.game.offer(fighter.as_actor, DEXTERITY_FEAT, opposed=False)
    return [question for question in feat.inputs if question.key != "using"]


def _feat(fighter: TheGameFighter, answers: Answers) -> Check:
    attempt = Attempt(what=DEXTERITY_FEAT, answers=dict(answers))
    return fighter.scene.game.check(fighter.as_actor, attempt, None)


def _dodge_forecast(fighter: TheGameFighter, answers: Answers, target: str) -> Preview:
    feat = _feat(fighter, answers)
    odds = feat.odds()
    chances = {"to dodge": odds.success, "to fumble": odds.fumble}
    return Preview(feat.terms, chances, dice=(d20.SIDES,))


def _try_to_dodge(fighter: TheGameFighter, context: Context) -> None:
    scene, who, blows = fighter.scene, fighter.who, fighter.blows
    outcome = _feat(fighter, context.answers).roll(context.dice)
    dodged = outcome.result == "success"
    if _is_struck(fighter) and dodged:
        fighter.set_blows(blows[:-1])
    elif _is_struck(fighter):
        scene.mark(who, undodged=fighter.mark("undodged") + 1)
    if outcome.difference:
        state = outcome.difference.applied_to(scene.state(who))
        scene.write(who, state, f"Dodge: {outcome.headline}")
    scene.tell(
        f"{fighter.name} tries to dodge",
        who,
        figures=" ".join(outcome.consequences) or outcome.headline,
        verdict="Dodged" if dodged else "Fumble" if outcome.result == "fumble" else "Too slow",
        result=outcome.result,
        details=tuple(
            AccountDetail(whose=(who,), throw=t) for s in outcome.stages for t in s.throws
        ),
    )


def dodge(fighter: TheGameFighter) -> FightOperation:
    return Operation(
        "dodge",
        "Dodge",
        partial(_try_to_dodge, fighter),
        LazyInputs(partial(_dodge_inputs, fighter)),
        intro="A Dexterity Feat, at the difficulty that the DM sets. "
        "A success avoids the last blow.",
        button="Roll",
        forecast=partial(_dodge_forecast, fighter),
        rolls=True,
        pressing=_is_struck(fighter),
    )


def _resistances(fighter: TheGameFighter, answers: Answers) -> dict[str, d20.D20]:
    side = (
        c for c in fighter.scene.fight.order() if c.side == fighter.combatant.side and not c.out
    )
    modifier = Part(MODIFIER.label, answers[MODIFIER.key])
    return {
        c.id: d20.resistance_check(
            TheGameFighter(fighter.scene, c.id).figures, c.name, "surprise", modifier
        )
        for c in (side if answers["everyone"] else [fighter.combatant])
    }


def _surprise_forecast(fighter: TheGameFighter, answers: Answers, target: str) -> Preview:
    checks = _resistances(fighter, answers).values()
    return Preview(chances={f"that {c.test.who} reacts": c.odds().success for c in checks})


def _roll_for_surprise(fighter: TheGameFighter, context: Context) -> None:
    scene = fighter.scene
    through = max(1, scene.round) - 1 + scene.game.rulebook.number("surprise_rounds")
    for who, check in _resistances(fighter, context.answers).items():
        result = check.throw(context.dice)
        if not result.passed:
            scene.mark(who, surprised_through=through)
            scene.change(who, done=bool(scene.round))
        scene.tell(
            f"{scene[who].name}: Resist Surprise",
            who,
            figures=result.verdict,
            verdict="Reacts" if result.passed else "Surprised",
            result="success" if result.passed else "failure",
            details=(AccountDetail(whose=(who,), throw=result.stage.throws[0]),),
        )


def surprise(fighter: TheGameFighter) -> FightOperation:
    return Operation(
        "surprise",
        "Surprise",
        partial(_roll_for_surprise, fighter),
        [MODIFIER, Input("everyone", "For everyone on their side", "switch", True)],
        intro="Whoever fails to Resist Surprise loses their turn, and cannot dodge.",
        button="Roll for it",
        dm_only=True,
        forecast=partial(_surprise_forecast, fighter),
    )
