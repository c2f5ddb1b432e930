"""Who spends today's hours on what, and with whom."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.downtime.plans import Lesson
from rules.systems.world_of_empire.downtime.courses import Course
from rules.systems.world_of_empire.downtime.life import Life
from rules.values import Part, Value


@dataclass(slots=True)
class Session:
    """One skill's share of a day, which earns one learning roll."""

    course: Course
    hours: int
    lesson: Lesson | None = None
    """None for the roll that a trainer gets for teaching."""
    trainer: str = ""
    lead: int = 0
    """The trainer's levels above the student's."""
    fee: int = 0
    is_booked: bool = False
    """Whether its hours are agreed with another character."""
    is_veiled: bool = False
    """Whether its trainer's level is a secret, even if it is too low to help."""
    alone: str = ""
    """Why the lesson's trainer is no help today, or for fewer hours than it wants."""

    def target(self, life: Life) -> int:
        roll = life.numbers.learning
        helped = (self.hours - 1) * roll.per_hour + self.lead * roll.per_lead
        return roll.base + helped + self.course.bonus

    def explained(self, life: Life) -> Value:
        usual = life.numbers.learning.explained(self.hours, self.trainer, self.lead)
        return usual.plus(*self.course.aptitude)


def free_hours(life: Life) -> Value:
    """Before Lazy, teaching and incapacity."""
    hours = life.numbers.free_hours
    if life.place == "road" and life.habits.get("sleep", "train_less") != "train_less":
        name = life.rulebook.traits["needs_more_sleep"].name
        hours = Value(tuple(part for part in hours.parts if part.label != name))
    if work := life.habits.get(f"work_{life.place}"):
        hours = hours.plus(Part("Work", -min(work, max(0, hours.total))))
    return hours


def is_finished(lesson: Lesson, course: Course) -> bool:
    return not course.is_open or (lesson.target is not None and course.level >= lesson.target)


def _wanted(life: Life) -> list[Session]:
    """The lessons still to be learned, each with the hours of those finished just above it."""
    sessions: dict[str, Session] = {}
    passed_on = 0
    for lesson, ref, id_ in life.lessons:
        course = life.course(ref, id_)
        passed_on += lesson.hours
        if id_ not in sessions and not is_finished(lesson, course):
            sessions[id_] = Session(course, passed_on, lesson)
            passed_on = 0
    return list(sessions.values())


def _as_agreed(session: Session, party: Mapping[int, Life]) -> Session:
    """A lesson is as long as its trainer allows. If they allow nothing, it is studied alone."""
    trainer = session.lesson.trainer if session.lesson else None
    if trainer and trainer.agreed is not None and trainer.character in party:
        session.alone = trainer.withholds(session.hours, "trainer")
        session.hours = trainer.gives(session.hours) or session.hours
    return session


def _fitted(sessions: list[Session], hours: int) -> Iterator[tuple[Session, int]]:
    """A short day is cut from the bottom of the plan."""
    for session in sessions:
        given = max(0, min(session.hours, hours))
        hours -= given
        yield session, given


class Timetable:
    """Lessons between two characters are booked first, since both have to keep the hours."""

    def __init__(self, party: Mapping[int, Life], hours: Mapping[int, int]) -> None:
        self._party = party
        self._left = dict(hours)
        self.sessions = {
            id_: [_as_agreed(session, party) for session in _wanted(life)]
            for id_, life in party.items()
        }
        self.classes: dict[int, dict[Course, int]] = {id_: {} for id_ in party}
        """The hours for which each character teaches each skill, to however many students."""
        for id_, sessions in self.sessions.items():
            if any(s.lesson and s.lesson.trainer for s in sessions):
                for session, given in list(_fitted(sessions, hours[id_])):
                    self._book(party[id_], session, min(given, self._left[id_]))
        for id_, life in party.items():
            self._fill(life, self.sessions[id_])

    def _book(self, student: Life, session: Session, hours: int) -> None:
        trainer = session.lesson.trainer if session.lesson else None
        if not (trainer and hours) or trainer.character is None:
            return
        teacher = self._party.get(trainer.character)
        if teacher is None or teacher is student:
            session.alone = "The trainer is not with the party."
            return
        if trainer.agreed == 0:
            return
        session.is_veiled = not teacher.sheet_is_open
        taught = teacher.course(session.course.ref, session.course.id)
        lead = taught.level - max(0, session.course.level)
        more = max(0, hours - self.classes[teacher.id].get(taught, 0))
        if lead <= 0:
            session.alone = f"{teacher.name} has no higher level to teach from."
        elif more > self._left[teacher.id]:
            session.alone = f"{teacher.name} does not have the hours to teach it."
        else:
            session.hours, session.trainer, session.lead = hours, teacher.name, lead
            session.is_booked = True
            self._left[student.id] -= hours
            self._left[teacher.id] -= more
            self.classes[teacher.id][taught] = self.classes[teacher.id].get(taught, 0) + more

    def _fill(self, life: Life, sessions: list[Session]) -> None:
        purse = max(0, life.money)
        unbooked = [session for session in sessions if not session.is_booked]
        for session, given in _fitted(unbooked, self._left[life.id]):
            session.hours = given
            trainer = session.lesson.trainer if session.lesson else None
            if not (trainer and given) or trainer.character is not None:
                continue
            name, lead = trainer.name or "a trainer", trainer.level - max(0, session.course.level)
            if lead <= 0:
                session.alone = "The trainer has no higher level to teach from, and is not paid."
            elif trainer.fee > purse:
                session.alone = "There is no money for the trainer’s fee."
            else:
                session.trainer, session.lead, session.fee = name, lead, trainer.fee
                purse -= trainer.fee
        for course in self.classes[life.id]:
            if course.is_open and not any(s.course is course and s.hours for s in sessions):
                sessions.append(Session(course, 1))
