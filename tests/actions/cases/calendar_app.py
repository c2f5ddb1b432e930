from calendar_app.events import services as events
from calendar_app.time_of_day import set_time
from campaign.audience import Audience
from tests.actions.expected import (
    ANY_PLAYER,
    DM,
    DONE,
    FORBIDDEN,
    OWNER,
    OWNER_ALONE,
    OWNER_UNSEEN,
    Case,
    Results,
)
from tests.actions.scene import do


def change(before, after):
    return lambda s: {"event": s.event(before), "details": s.details(after)}


def deleted(s):
    do(events.delete, s.player, event=(event := s.event()))
    return {"event": event}


PUBLIC, PRIVATE = Audience.EVERYONE, Audience.AUTHOR
CASES = [
    Case(set_time, DM, lambda s: {"part": 3}),
    Case(events.add, ANY_PLAYER, lambda s: {"details": s.details()}),
    Case(events.add, DM, lambda s: {"details": s.details(Audience.DM)}, "for DMs"),
    Case(events.change, OWNER, change(PUBLIC, PUBLIC)),
    Case(events.change, DM, change(PUBLIC, Audience.DM), "for DMs"),
    Case(events.change, OWNER_ALONE, change(PRIVATE, PUBLIC), "private"),
    Case(events.change, Results(FORBIDDEN, DONE, FORBIDDEN), change(PUBLIC, PRIVATE), "to private"),
    Case(events.delete, OWNER, lambda s: {"event": s.event()}),
    Case(events.delete, OWNER_ALONE, lambda s: {"event": s.event(PRIVATE)}, "private"),
    Case(events.restore, OWNER_UNSEEN, deleted),
]
