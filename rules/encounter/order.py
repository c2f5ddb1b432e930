"""Who acts when."""

from rules.encounter.scene import Scene


def arrange(scene: Scene, *, keep_turn: bool = False) -> None:
    """Sort by initiative those who have yet to act, leaving the others where they are.

    So nobody loses a turn or gets a second, whatever happens to their initiative.
    """
    fight, order = scene.fight, scene.fight.order()
    found = {c.id: scene.rules.initiative(scene, c.id) for c in order}
    turn = fight.turn(with_hidden=False) or fight.turn()
    ahead = order[order.index(turn) + 1 :] if turn and keep_turn else order
    movable = {c.id: c for c in ahead if not c.done}
    by_number = sorted(movable.values(), key=lambda c: (len(c.name), c.name))
    ranked = iter(sorted(by_number, key=lambda c: (found[c.id].rank, -c.lot)))
    placed = (next(ranked) if c.id in movable else c for c in fight.combatants)
    scored = (c if c.gone else c.but(initiative=found[c.id].score) for c in placed)
    scene.fight = fight.but(combatants=tuple(scored))
