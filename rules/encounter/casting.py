"""Rolls that take rounds to make, and can be broken before they are made."""

from rules.checks.rolls import Actor, Check, Outcome
from rules.encounter.fight import Casting, Combatant, Fight
from rules.encounter.fighter import Fighter
from rules.encounter.order import arrange
from rules.encounter.scene import Scene
from rules.operations.operation import FightOperation, Operation


def begin(scene: Scene, who: str, casting: Casting, takes: str) -> None:
    scene.change(who, casting=casting)
    figures = f"{casting.title}, which takes {takes}"
    scene.tell(f"{scene[who].name} begins {casting.doing}", who, figures=figures)
    arrange(scene)


def is_due(fight: Fight, combatant: Combatant) -> bool:
    casting = combatant.casting
    return casting is not None and casting.due <= fight.round and fight.has_turn(combatant)


def check(scene: Scene, who: str) -> Check:
    """The roll as it would be made now. Refused if the sheet no longer allows it."""
    caster = scene[who]
    assert caster.casting
    actor = Actor(caster.name, scene.state(who), scene.today)
    return scene.game.check(actor, caster.casting.attempt, None)


def interrupt(scene: Scene, who: str, what: str = "is interrupted") -> None:
    if casting := scene[who].casting:
        scene.change(who, casting=None)
        scene.tell(f"{scene[who].name} {what}", who, figures=f"{casting.title} is lost")


def finish(scene: Scene, who: str, outcome: Outcome) -> None:
    """End a casting whose roll has been made and already applied to the sheet."""
    casting = scene[who].casting
    assert casting
    scene.change(who, casting=None, done=casting.delay is None)
    scene.tell(f"{scene[who].name} finishes {casting.doing}", who, with_roll=True)
    scene.rules.after_casting(scene, who, casting.attempt.what, outcome)


def break_off(fighter: Fighter) -> FightOperation:
    return Operation(
        "break-off",
        "Break off",
        lambda _: interrupt(fighter.scene, fighter.who, "breaks off"),
        intro="Give up what is being cast. Nothing is rolled.",
        button="Break off",
    )
