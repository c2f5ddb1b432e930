"""What it means when the DM ends one of the body's conditions."""

from rules.character.conditions import Conditions
from rules.character.state import Condition, State
from rules.systems.the_game.body.body import Body
from rules.systems.the_game.body.vitals import BED_REST, Status


class BodyConditions(Conditions):
    """The fallen get the point that they lack, and a complete rest loses its days."""

    def put(self, state: State, id_: str, condition: Condition | None) -> State:
        if condition is None and id_ in state.conditions:
            body = Body(self.figures(state))
            _end(body, id_)
            state = body.state
        return super().put(state, id_, condition)


def _end(body: Body, id_: str) -> None:
    if id_ == BED_REST:
        body.get_up()
    elif id_ == Status.UNCONSCIOUS.id:
        body.heal(stamina=1)
    elif id_ in (Status.COMATOSE.id, Status.DEAD.id):
        body.revive(resisted=True)
