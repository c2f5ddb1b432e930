"""Joining a fight, leaving it, and being seen in it."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_uppercase

from rules.encounter import casting, effects
from rules.encounter.fight import Combatant, Side
from rules.encounter.order import arrange
from rules.encounter.scene import Scene
from rules.errors import Refusal
from rules.expressions.dice import DM, Dice

MAX_COMBATANTS = 60
LOTS = 1000


def _letters() -> Iterator[str]:
    return ("".join(word) for n in count(1) for word in product(ascii_uppercase, repeat=n))


def _name(scene: Scene, who: str, *, alone: bool) -> None:
    """Name a quick foe. Hidden ones get letters, so that visible numbers have no gaps."""
    foe = scene[who]
    if not foe.kind:
        return
    others = [c for c in scene.fight.combatants if c.id != who and (foe.hidden or not c.unseen)]
    taken = {c.name for c in others}
    first = 2 if foe.kind in taken else 1
    names = (f"{foe.kind} {tag}" for tag in (_letters() if foe.hidden else count(first)))
    if alone and taken.isdisjoint({foe.kind, f"{foe.kind} 1"}):
        scene.change(who, name=foe.kind)
    else:
        scene.change(who, name=next(name for name in names if name not in taken))


def _renumber(scene: Scene) -> None:
    """While a fight is prepared, hiding or removing a foe must leave no gap among the rest."""
    foes = [c for c in scene.fight.combatants if c.kind]
    for foe in foes:
        scene.change(foe.id, name="", unseen=foe.hidden or foe.gone)
    for foe in sorted(foes, key=lambda foe: (len(foe.name), foe.name)):
        alike = [c for c in foes if (c.kind, c.hidden, c.gone) == (foe.kind, foe.hidden, False)]
        if not foe.gone:
            _name(scene, foe.id, alone=len(alike) == 1)


def join(scene: Scene, newcomers: Sequence[Combatant], dice: Dice) -> None:
    """Latecomers act in this round, after whoever has the turn."""
    if len(scene.present) + len(newcomers) > MAX_COMBATANTS:
        raise Refusal(f"An encounter holds at most {MAX_COMBATANTS} combatants.")
    lots = {c.kind or c.id: dice.roll(LOTS, DM) for c in newcomers}
    for newcomer in newcomers:
        drawn = newcomer.but(lot=lots[newcomer.kind or newcomer.id], unseen=newcomer.hidden)
        others = (c for c in scene.fight.combatants if c.id != drawn.id)
        scene.fight = scene.fight.but(combatants=(*others, drawn))
        _name(scene, drawn.id, alone=len(newcomers) == 1)
        if scene.round:
            scene.tell(f"{scene[drawn.id].name} joins the fight", drawn.id)
            scene.rules.begin_round(scene, drawn.id, dice)
    if not scene.round:
        _renumber(scene)


def leave(scene: Scene, who: str) -> None:
    effects.run_out(scene, who, leaving=True)
    if scene.round:
        scene.tell(f"{scene[who].name} leaves the fight", who)
    scene.change(who, gone=True, casting=None, timers={})
    if not scene.round:
        _renumber(scene)


def set_hidden(scene: Scene, who: str, *, hidden: bool) -> None:
    if hidden == scene[who].hidden:
        return
    if not scene.round:
        scene.change(who, hidden=hidden, unseen=hidden)
        _renumber(scene)
    elif hidden:
        scene.tell(f"{scene[who].name} is out of sight", who)
        scene.change(who, hidden=True)
    else:
        scene.change(who, hidden=False)
        if scene[who].unseen:
            scene.change(who, unseen=False)
            _name(scene, who, alone=True)
        scene.tell(f"{scene[who].name} appears", who)


def put_out(scene: Scene, who: str, why: str) -> None:
    """Stop a combatant from taking turns or, if `why` is empty, bring them back."""
    if why != scene[who].out:
        scene.change(who, out=why)
        scene.tell(f"{scene[who].name}: {why.lower() or 'back in the fight'}", who)
        casting.interrupt(scene, who)


def revise(scene: Scene, who: str, *, name: str, side: Side, initiative: int | None) -> None:
    was = scene[who]
    scene.change(who, name=name, side=side, set_initiative=initiative)
    if name != was.name:
        scene.change(who, kind="")
    if initiative != was.set_initiative:
        arrange(scene)
