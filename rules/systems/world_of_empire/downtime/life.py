"""One character while days pass.

A `State` is too slow to copy for every die, so what changes daily is kept here and written back
at the end. Nothing here may outlast a night unless `written` puts it in the state: that is why
many short advances equal one long one.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.character.state import MAX_ENTRIES, MAX_MONEY, Condition, Item, State
from rules.downtime.diary import Diary, DiaryEntry, Stop
from rules.downtime.plans import Lesson, PartyMember, Place
from rules.errors import Refusal
from rules.formats import paper
from rules.systems.world_of_empire import learning
from rules.systems.world_of_empire.downtime import habits
from rules.systems.world_of_empire.downtime.courses import Course, can_be_forgotten
from rules.systems.world_of_empire.downtime.numbers import Numbers
from rules.systems.world_of_empire.procedures.aftermath import minus
from rules.systems.world_of_empire.procedures.marks import LAZY_DAY, hurts, size_of
from rules.values import Part


def lesson_ref(rulebook: Rulebook, lesson: Lesson) -> SkillRef | None:
    """None if the rules have no such skill."""
    skill = rulebook.skills.get(lesson.skill)
    if skill is None or (skill.subject and skill.subject.required and not lesson.subject):
        return None
    return SkillRef(skill, lesson.subject if skill.subject else "")


def _shapes(key: str, condition: Condition) -> bool:
    """Whether it does more than give a general minus. Lazy is counted where it is rolled."""
    return key != LAZY_DAY and any(e.targets != ("roll:*",) for e in condition.effects)


class Life:
    def __init__(self, rulebook: Rulebook, traveller: PartyMember, place: Place) -> None:
        self.rulebook, self.place = rulebook, place
        self.id, self.name, self.birthday = traveller.id, traveller.name, traveller.birthday
        self.state = state = traveller.state
        self.sheet_is_open = traveller.sheet_is_open
        self.travels = place == "road" and bool(traveller.plan.road or not traveller.is_npc)
        self.is_idle_npc = traveller.is_npc and not (
            traveller.plan.at(place) or traveller.plan.habits
        )
        self.habits = habits.answers(rulebook, state, traveller.plan.habits)
        self.lessons = [
            (lesson, ref, ref.id)
            for lesson in traveller.plan.at(place)
            if (ref := lesson_ref(rulebook, lesson))
        ]
        self.diary = Diary(state)
        self.stops: list[Stop] = []
        self.today = 0
        self.money = state.money
        self.conditions = dict(state.conditions)
        self.passing: dict[str, tuple[str, int]] = {}
        """Minuses that end tonight: the name and size of each, by its key as a condition."""
        self.counts = {
            key: (counter.name, counter.count) for key, counter in state.counters.items()
        }
        self.junk: Counter[str] = Counter()
        self._weigh()
        self.refigure()

    def refigure(self) -> None:
        shaping = {key: c for key, c in self.conditions.items() if _shapes(key, c)}
        self.numbers = Numbers(self.rulebook, self.state.but(conditions=shaping), self.place)
        self._courses: dict[str, Course] = {}
        self._forgettable: list[Course] | None = None

    def change(self, state: State) -> None:
        """Take new stats or details."""
        self.state = self.state.but(stats=state.stats, details=state.details)
        self._write_progress()
        self.refigure()

    def note(self, kind: str, text: str) -> None:
        self.diary.entries.append(DiaryEntry(self.today, kind, text))

    def log(self, roll: str) -> None:
        self.diary.dice.append((self.today, roll))

    def stop(self, reason: str) -> None:
        self.stops.append(Stop(self.id, reason))

    def count(self, key: str) -> int:
        return self.counts[key][1] if key in self.counts else 0

    def post(self, account: str, amount: int) -> None:
        if amount := min(amount, MAX_MONEY - self.money):
            self.money += amount
            self.diary.accounts[account] = self.diary.accounts.get(account, 0) + amount

    def can_pay(self, amount: int) -> bool:
        return amount <= max(0, self.money)

    def pay_towards(self, account: str, amount: int) -> bool:
        """Pay as much as the purse holds, and say whether that was all of it."""
        in_full = self.can_pay(amount)
        self.post(account, -amount if in_full else -max(0, self.money))
        return in_full

    def set_condition(self, key: str, condition: Condition | None) -> None:
        old = self.conditions.pop(key, None)
        if condition:
            self.conditions[key] = condition
        if old or condition:
            self._weigh()
        if any(each and _shapes(key, each) for each in (old, condition)):
            self._write_progress()
            self.refigure()

    def _weigh(self) -> None:
        held = self.conditions.items()
        self._lasting = [Part(c.name, -size_of(c)) for key, c in held if not _shapes(key, c)]
        self._minus = -sum(part.amount for part in self._lasting)
        self.pain = sum(size_of(c) for key, c in held if hurts(key, c))

    @property
    def minus(self) -> int:
        """The general minuses that `numbers` leaves out."""
        return self._minus + sum(size for _, size in self.passing.values())

    def minuses(self) -> Iterator[Part]:
        """Every general minus."""
        yield from self.numbers.figures.effects.parts(["roll:*"])
        yield from self._lasting
        yield from (Part(name, -size) for name, size in self.passing.values())

    @property
    def is_incapacitated(self) -> bool:
        return self.pain >= self.numbers.pain_level

    def course(self, ref: SkillRef, id_: str) -> Course:
        if id_ not in self._courses:
            course = self._courses[id_] = Course.of(self.numbers.figures, self.state, ref)
            if id_ not in self.state.skills and len(self.state.skills) >= MAX_ENTRIES:
                course.obstacle = f"A character can have at most {MAX_ENTRIES} skills."
        return self._courses[id_]

    @property
    def forgettable(self) -> list[Course]:
        if self._forgettable is None:
            state = self.state
            refs = (self.rulebook.skill_ref(id_, state.skills) for id_ in sorted(state.skills))
            self._forgettable = [
                self.course(ref, ref.id)
                for ref in refs
                if can_be_forgotten(self.rulebook, ref, state.skills[ref.id])
            ]
        return self._forgettable

    def gain(self, points: dict[Course, int]) -> None:
        """Take a day's points all at once, so that a new level counts from the next day."""
        turning = []
        for course, rolled in points.items():
            can_owe = learning.can_fall(course.held)
            amount = rolled if can_owe else max(rolled, -max(0, course.progress))
            if not amount:
                continue
            if course.absorbs(amount):
                course.progress += amount
                self._tally(course, amount)
            else:
                turning.append((course, amount))
        if turning:
            self._turn(turning)

    def _tally(self, course: Course, amount: int) -> None:
        self.diary.earned[course.name] = self.diary.earned.get(course.name, 0) + amount

    def _has_room(self, course: Course) -> bool:
        """Of two skills begun on one day, the first may have taken the last exotic slot."""
        if course.id in self.state.skills:
            return True
        self.refigure()
        return self.course(course.ref, course.id).is_open

    def _turn(self, turning: list[tuple[Course, int]]) -> None:
        self._write_progress()
        for course, amount in turning:
            if not self._has_room(course):
                continue
            self._tally(course, amount)
            self.state = learning.WoeLearning(self.rulebook).practised(
                self.state, course.ref, amount, course.highest
            )
            self._tell_level(course, self.state.skills[course.id].level)
            self._courses.pop(course.id, None)
        self._forgettable = None
        if not all(course.stands_alone for course, _ in turning):
            self.refigure()

    def _tell_level(self, course: Course, level: int | None) -> None:
        if level is None or level == course.level:
            return
        kind, verb = ("level", "reached") if level > course.level else ("level_lost", "fell to")
        text = f"{course.name} {verb} level {level}" if course.highest else f"Learned {course.name}"
        self.diary.entries.append(DiaryEntry(self.today, kind, text, course.name, level))

    def _write_progress(self) -> None:
        moved = {}
        for course in self._courses.values():
            if course.progress != course.held.progress:
                moved[course.id] = course.held = course.held.but(progress=course.progress)
        if moved:
            self.state = self.state.but(skills=self.state.skills | moved)

    def written(self) -> Diary:
        self._write_progress()
        passing = {
            key: Condition(
                name=name,
                effects=(minus(size),),
                note=f"−{size} on all rolls",
                lasts="the rest of today",
                ends=self.today + 1,
            )
            for key, (name, size) in self.passing.items()
        }
        state = self.state.but(money=self.money, conditions=self.conditions | passing)
        for key, (name, count) in self.counts.items():
            state = state.counting(key, name, count)
        for name, quantity in self.junk.items():
            with suppress(Refusal):  # A full pack is no reason to refuse the whole party its days.
                state = paper.add_item(state, Item(name=name, quantity=quantity))
        self.diary.state = state
        return self.diary
