from uuid import uuid4

from characters.models import Character
from table.encounters import play, services
from table.encounters.models import Line
from tests.site.routes.roles import BUTTON, DM, MEMBERS, OWNER, Route

ROUTES = {
    "encounters:index": Route(MEMBERS),
    "encounters:detail": Route(MEMBERS),
    "encounters:account": Route(MEMBERS),
    "encounters:line": Route(MEMBERS),
    "encounters:new": Route(DM),
    "encounters:add": Route(DM),
    "encounters:edit": Route(DM),
    "encounters:end": Route(DM),
    "encounters:hide": Route(DM, **BUTTON),
    "encounters:remove": Route(DM, **BUTTON),
    "encounters:next_round": Route(DM, **BUTTON),
    "encounters:take_back": Route(DM, **BUTTON),
    "encounters:combatant": Route(OWNER),
    "encounters:move": Route(OWNER),
    "encounters:cast": Route(OWNER),
    "encounters:odds": Route(OWNER, **BUTTON),
    "encounters:end_turn": Route(OWNER, **BUTTON),
}


def props(table, scene):
    newcomers = services.Newcomers([Character.objects.get(pk=scene["character_id"])], "Bandit")
    act = services.prepare(table.dm, uuid4(), name="A fight", newcomers=newcomers)
    encounter = act.encounter_step.encounter
    play.next_round(table.dm, uuid4(), encounter=encounter, seen=0)
    return {
        "encounter_id": encounter.pk,
        "who": encounter.participants.get().combatant,
        "move_key": "attack",
        "line_key": Line.objects.get().key,
    }
