"""The order of a day."""

from collections.abc import Mapping, Sequence

from rules.catalogue.rulebook import Rulebook
from rules.downtime.day import Day
from rules.downtime.diary import AdvanceResult
from rules.downtime.plans import PartyMember, Place
from rules.expressions.dice import Dice
from rules.systems.world_of_empire.downtime import addiction, occasions, routine
from rules.systems.world_of_empire.downtime.life import Life
from rules.systems.world_of_empire.downtime.study import study
from rules.systems.world_of_empire.downtime.timetable import Timetable, free_hours


def lives(rulebook: Rulebook, party: Sequence[PartyMember], place: Place) -> dict[int, Life]:
    return {t.id: Life(rulebook, t, place) for t in sorted(party, key=lambda t: t.id)}


def pass_days(party: Mapping[int, Life], days: Sequence[Day], dice: Dice) -> AdvanceResult:
    passed = miles = 0
    lessons = (lesson for life in party.values() for lesson, _, _ in life.lessons)
    trainers = {lesson.trainer.character for lesson in lessons if lesson.trainer}
    present = {id_: life for id_, life in party.items() if id_ in trainers or not life.is_idle_npc}
    bystanders = [life for id_, life in party.items() if id_ not in present]
    for day in days:
        miles += _pass_day(present, day, dice)
        for life in bystanders:
            _stand_by(life, day)
        passed += 1
        if any(life.stops for life in party.values()):
            break
    stops = [stop for life in party.values() for stop in life.stops]
    return AdvanceResult(passed, {id_: life.written() for id_, life in party.items()}, stops, miles)


def _pass_day(party: Mapping[int, Life], day: Day, dice: Dice) -> int:
    """Returns the miles covered. Who is fit is settled in the morning, before anything heals."""
    for life in party.values():
        _morning(life, day, dice)
    fit = {id_: life for id_, life in party.items() if not life.is_incapacitated}
    miles = _miles(party, fit)
    hours = {id_: _hours(life, day, dice) if id_ in fit else 0 for id_, life in party.items()}
    timetable = Timetable(party, hours)
    for id_, life in party.items():
        study(life, timetable.sessions[id_], dice)
        _evening(life, day, dice, is_fit=id_ in fit)
    return miles


def _stand_by(life: Life, day: Day) -> None:
    life.today = day.number
    routine.expire(life)
    if day.tag != occasions.DEATH:
        routine.heal(life)


def _morning(life: Life, day: Day, dice: Dice) -> None:
    life.today = day.number
    occasions.celebrate(life, day)
    routine.expire(life)
    addiction.settle_doses(life, dice)
    routine.wake(life, dice)
    if life.is_incapacitated:
        life.note("incapacitated", "Spent the day incapacitated")


def _hours(life: Life, day: Day, dice: Dice) -> int:
    """What is left for lessons, given or taken."""
    free = free_hours(life).total
    hunting = routine.hunting_hours(life, free)
    if hunting and day.tag == occasions.WORLD:
        life.note("no_hunting", f"Did not hunt on {occasions.called(day)}")
        hunting = 0
    lazy = routine.laze(life, dice)
    routine.shop(life, dice)
    routine.hunt(life, hunting, dice)
    return max(0, free - hunting - lazy)


def _evening(life: Life, day: Day, dice: Dice, *, is_fit: bool) -> None:
    if day.tag == occasions.DEATH:
        occasions.fester(life, day)
    else:
        routine.heal(life)
    if is_fit:
        routine.earn(life)
    routine.pay_upkeep(life)
    occasions.oblige(life, day, dice)
    if is_fit:
        routine.drink(life, dice)


def _miles(party: Mapping[int, Life], fit: Mapping[int, Life]) -> int:
    travellers = [life for life in party.values() if life.travels]
    walkers = [life for life in travellers if life.id in fit]
    if not walkers:
        return 0
    slowest = max(0, min(life.numbers.figures.totals["daily_travel"] for life in walkers))
    if len(walkers) == len(travellers):
        return slowest
    return slowest * int(walkers[0].rulebook.settings["carrying_pace"].value) // 100
