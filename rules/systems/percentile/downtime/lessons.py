"""A day of lessons: hours are counted, and each full block of them earns an Instruction test."""

from contextlib import suppress

from rules.catalogue.rulebook import SkillRef
from rules.checks.rolls import Contestant
from rules.checks.under import Result
from rules.downtime.days import Life
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.systems.percentile.downtime import instruction
from rules.systems.percentile.downtime.timetable import Course, Study, Timetable
from rules.systems.percentile.learning import raised_skill
from rules.systems.percentile.rolling.roller import Marked
from rules.values import counted, unsigned


def give(timetable: Timetable, dice: Dice) -> None:
    timetable.draw_up()
    for course in timetable.everyones:
        if course.hours:
            _attend(course, dice)
        elif not course.is_finished:
            name = course.ref.name
            course.student.note(f"no_lesson:{course.ref.id}", f"No lesson in {name}{_why(course)}")


def close(timetable: Timetable) -> None:
    """Write the hours that are left over onto the sheets."""
    for course in timetable.everyones:
        life, study = course.student, Study(name=course.ref.name, skill=course.ref.id)
        if not course.banked:
            life.state = study.taken_from(life.state)
            continue
        with suppress(Refusal):  # A sheet that is full of them must not stop the days.
            life.state = study.but(hours=course.banked).put_in(life.state)


def _is_veiled(course: Course) -> bool:
    return bool(course.teacher and not course.teacher.who.sheet_is_open)


def _why(course: Course) -> str:
    hitch = course.hitch.removesuffix(".") or "No hours were left for it"
    return "" if _is_veiled(course) else f": {hitch[0].lower()}{hitch[1:]}"


def _attend(course: Course, dice: Dice) -> None:
    student, book = course.student, course.student.game.rulebook
    if (hired := course.hired) and hired.fee:
        student.receive(-hired.fee, "Teachers")
    course.banked += course.hours
    block = max(1, book.number("instruction_hours"))
    while course.banked >= block and not course.is_finished and (test := course.test()):
        course.banked = course.banked - block if book.is_on("carry_spare_hours") else 0
        result = test.roll(dice)
        points = instruction.roll_gain(book, dice) if result.passed else 0
        _learn(course, result, points)
        if course.teacher:
            _teach(course.teacher, course.ref, result)


def _learn(course: Course, result: Result, points: int) -> None:
    """A private teacher's die is not shown: a few of them would tell the teacher's numbers."""
    student, ref, before = course.student, course.ref, course.level
    student.state = raised_skill(student.figures, ref, points)
    gained = course.level - before
    die = f"{result.face} for {unsigned(result.test.target.total)} or less"
    if _is_veiled(course):
        die = "made" if result.passed else "failed"
    student.note_dice(f"Instruction in {ref.name}: {die}, {counted(gained, 'point')}")
    student.note(f"lesson:{ref.id}", f"Instruction test in {ref.name}")
    if gained:
        student.diary.earned[ref.name] = student.diary.earned.get(ref.name, 0) + gained
        _note_level(student, ref)


def _teach(teacher: Life, taught: SkillRef, result: Result) -> None:
    teacher.note(f"taught:{taught.id}", f"Finished a block of teaching {taught.name}")
    if not result.passed or result.margin:
        return
    game, before = teacher.game, teacher.figures
    sheet = Marked(game, Contestant(teacher.who.name, teacher.state))
    teaching = SkillRef(game.rulebook.skills[instruction.SKILL])
    gains = sheet.practise(teaching)
    if taught != teaching:
        gains += sheet.practise(taught, with_attribute=False)
    teacher.state = sheet.state
    if gains:
        teacher.note("exact", f"An exact roll taught the teacher: {', '.join(gains)}")
    for ref in {teaching.id: teaching, taught.id: taught}.values():
        if teacher.figures.level(ref) != before.level(ref):
            _note_level(teacher, ref)


def _note_level(life: Life, ref: SkillRef) -> None:
    level = life.figures.level(ref)
    life.note(f"level:{ref.id}", f"{ref.name} rose to {level}%", ref.name, level)
