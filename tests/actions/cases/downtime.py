from calendar_app.clock import calendar_of
from calendar_app.editor.change import Change
from calendar_app.importers.imported import Imported
from characters.plans import version
from downtime.advancing import services as advancing
from downtime.reports.models import PartyReport
from downtime.reports.services import mark_read
from downtime.training import services as training
from rules.downtime.plans import Lesson, Trainer
from tests.actions.expected import ANY_PLAYER, DM, DONE, FORBIDDEN, OWNER, REFUSED, Case, Results
from tests.actions.scene import do

LESSON = Lesson(skill="climbing", hours=1)


def advanced(s):
    return do(advancing.advance, s.dm, days=1)


def new_calendar(s):
    draft = Imported(calendar=calendar_of(s.campaign).but(name="Another"))
    return {"draft": draft, "seen": Change(s.dm, draft).fingerprint}


def report(s):
    assert s.lira.in_play
    return {"through": PartyReport.objects.get(action=advanced(s))}


def new_lesson(s, teacher=None):
    lesson = LESSON.but(trainer=teacher and Trainer(character=teacher.pk))
    return {"character": s.lira, "place": "town", "lesson": lesson}


def planned(s):
    do(training.add_lesson, s.player, **new_lesson(s))
    return {"character": s.lira}


def in_town(s):
    return planned(s) | {"place": "town"}


def with_a_pupil(s):
    lesson = new_lesson(s, s.lira) | {"character": s.oren}
    do(training.add_lesson, s.other, **lesson)
    return {"teacher": s.lira, "pupil": s.oren, "place": "town", "skill_id": "climbing", "hours": 1}


CASES = [
    Case(advancing.advance, DM, lambda s: {"days": 1}),
    Case(advancing.undo_advance, DM, lambda s: {"advance_id": advanced(s).advance.pk}),
    Case(advancing.change_calendar, DM, new_calendar),
    Case(mark_read, ANY_PLAYER, report),
    Case(training.add_lesson, OWNER, new_lesson),
    Case(
        training.add_lesson,
        Results(DONE, REFUSED, FORBIDDEN),
        lambda s: new_lesson(s, s.npc),
        "from an NPC",
    ),
    Case(
        training.change_lesson,
        OWNER,
        lambda s: in_town(s) | {"lesson": LESSON.but(hours=2), "seen": version(LESSON)},
    ),
    Case(training.answer_pupil, OWNER, with_a_pupil),
    Case(training.remove_lesson, OWNER, lambda s: in_town(s) | {"skill_id": "climbing"}),
    Case(training.move_lesson, OWNER, lambda s: in_town(s) | {"skill_id": "climbing", "by": 1}),
    Case(training.copy_to_road, OWNER, planned),
    Case(training.set_habits, OWNER, lambda s: {"character": s.lira, "answers": {}}),
]
