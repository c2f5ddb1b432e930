"""A day of lessons: hours are counted, and each full block of them earns an Instruction test."""

from rules.catalogue.rulebook import SkillRef
from rules.checks.core import GameCore
from rules.checks.rolls import Contestant
from rules.checks.under import Result
from rules.downtime.character import WorkingCharacter
from rules.downtime.loop import Today
from rules.expressions.dice import Dice
from rules.game import Chapter
from rules.systems.percentile.downtime import instruction
from rules.systems.percentile.downtime.course import PercentileCourse
from rules.systems.percentile.learning import raised_skill
from rules.systems.percentile.rolling.roller import Marked
from rules.values import counted, unsigned


class Attendance(Chapter):
    def end_day(self, character: WorkingCharacter, today: Today) -> None:
        for course in today.timetable.courses[character.id]:
            if course.hours:
                _attend(self.game, course, today.dice)
            elif not course.is_finished():
                name = course.ref.name
                character.note(f"no_lesson:{course.skill_id}", f"No lesson in {name}{_why(course)}")


def _is_secret(course: PercentileCourse) -> bool:
    return bool(course.teacher and not course.teacher.member.sheet_is_open)


def _why(course: PercentileCourse) -> str:
    problem = course.problem.removesuffix(".") or "No hours were left for it"
    return "" if _is_secret(course) else f": {problem[0].lower()}{problem[1:]}"


def _attend(game: GameCore, course: PercentileCourse, dice: Dice) -> None:
    book = game.rulebook
    course.banked += course.hours
    block = max(1, book.number("instruction_hours"))
    while course.banked >= block and not course.is_finished() and (test := course.test(game)):
        course.banked = course.banked - block if book.is_on("carry_spare_hours") else 0
        result = test.roll(dice)
        points = instruction.roll_gain(book, dice) if result.passed else 0
        _learn(course, result, points)
        if course.teacher:
            _teach(game, course.teacher, course.ref, result)


def _learn(course: PercentileCourse, result: Result, points: int) -> None:
    """A private teacher's die is not shown: a few of them would tell the teacher's numbers."""
    student, ref, before = course.student, course.ref, course.level
    student.state = raised_skill(student.figures, ref, points)
    gained = course.level - before
    die = f"{result.face} for {unsigned(result.test.target.total)} or less"
    if _is_secret(course):
        die = "made" if result.passed else "failed"
    student.note_dice(f"Instruction in {ref.name}: {die}, {counted(gained, 'point')}")
    student.note(f"lesson:{ref.id}", f"Instruction test in {ref.name}")
    if gained:
        student.note_points(ref.name, gained)
        _note_level(student, ref)


def _teach(game: GameCore, teacher: WorkingCharacter, taught: SkillRef, result: Result) -> None:
    teacher.note(f"taught:{taught.id}", f"Finished a block of teaching {taught.name}")
    if not result.passed or result.margin:
        return
    before = teacher.figures
    sheet = Marked(game, Contestant(teacher.name, teacher.state))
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


def _note_level(character: WorkingCharacter, ref: SkillRef) -> None:
    level = character.figures.level(ref)
    character.note(f"level:{ref.id}", f"{ref.name} rose to {level}%", ref.name, level)
