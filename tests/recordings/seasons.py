"""A season in town and on the road, with lessons, habits and whatever stops the days."""

from collections import Counter
from dataclasses import replace

from rules.downtime.day import Day
from rules.downtime.plans import Lesson, PartyMember, Plan, Trainer
from tests.recordings import deeds, engine, inputs, sheets
from tests.recordings.engine import TODAY, number
from tests.recordings.text import data, flags, words

TAGS = {12: "world", 25: "death", 40: "eternity", 41: "new_beginnings", 70: "death"}
LEGS = (("town", 30), ("road", 20), ("town", 41))


def _day(count):
    """Days are counted from today. The year turns on the 41st."""
    starts = {"starts_year": count == 41, "starts_season": count in (2, 41)}
    return Day(TODAY + count, f"Winter {count}", tag=TAGS.get(count, ""), **starts)


def _lesson(out, game, state, cast):
    book, rng = game.rulebook, out.rng
    teacher = rng.choice([*cast])
    scale = 10 if book.words.level_unit else 1
    fee, level = rng.choice((0, 150, 2000)), rng.randint(3, 9) * scale
    hired = Trainer(name="Master Oak", level=level, fee=fee, teaching=rng.randint(30, 90))
    friend = Trainer(
        character=engine.NAMES.index(teacher) + 1, agreed=rng.choice((None, None, 0, 2))
    )
    trainer = rng.choice((None, hired, friend, friend))
    source = cast[teacher] if trainer is friend else state
    ref = book.skill_ref(rng.choice(sorted(source.skills)), source.skills)
    if trainer is not friend and rng.random() < 0.3:
        ref = engine.some_skill(rng.choice([*book.skills.values()]), rng)
    held = state.skills.get(ref.id)
    target = rng.choice((None, ((held and held.level) or 0) + rng.randint(1, 3)))
    hours = rng.choice((1, 2, 2, 3, 4, 6, 8, 30))
    return Lesson(
        skill=ref.skill.key, subject=ref.subject, hours=hours, target=target, trainer=trainer
    )


def _plan(out, game, state, cast):
    lessons = {}
    for _ in range(4):
        lesson = _lesson(out, game, state, cast)
        with (
            out.under("lesson", data(lesson.model_dump(exclude_defaults=True))),
            engine.refusals(out),
        ):
            game.downtime.check_lesson(state, lesson)
            lessons[lesson.skill] = lesson
    inputs.show(out, asked := game.downtime.habits(state), "habits")
    habits = inputs.answers(out.rng, asked, 0.4)
    out.say(data(habits))
    return Plan(town=(*lessons.values(),), road=(*lessons.values(),)[1:], habits=habits)


def _party(out, game, cast):
    party = []
    for name, state in cast.items():
        place = engine.NAMES.index(name)
        with out.under(f"{name} plans"):
            plan = Plan() if place in (3, 7) else _plan(out, game, state, cast)
        wound = game.conditions.wound(state, "Cut", out.rng.randint(1, 9), out.rng.randint(2, 30))
        hurt = game.conditions.put(state, "imposed:cut", wound) if place % 2 else state
        about = {"is_npc": place % 4 == 3, "sheet_is_open": place % 3 != 1}
        party.append(PartyMember(place + 1, name, hurt, plan, f"Winter {place * 7 + 3}", **about))
    return party


def _forecast(game, party, who, place):
    forecast = game.downtime.forecast(party, who.id, place)
    yield words(f"forecast for {who.name}", number(forecast.free_hours), *forecast.notes)
    for one in forecast.lessons:
        yield words(
            f" {one.name}",
            f"{one.hours} of {one.lesson.hours} hours",
            number(one.target),
            one.chance,
            f"level {one.next_level} in {one.days_to_next}, target in {one.days_to_target}",
            one.warning,
            one.progress,
        )


def _diary(out, who, diary):
    with out.under(who.name):
        out.say(flags(earned=diary.earned, accounts=diary.accounts))
        told = (words(h.day, h.kind, h.text, h.skill, h.level) for h in diary.entries)
        out.say_all(told, 5)
        out.say_all((words(day, text) for day, text in diary.dice), 2)
        out.say_all(engine.changed(who.state, diary.state), 3)


def _advance(out, game, party, place, days):
    """Returns the party afterwards, and how many days passed."""
    for seen in game.downtime.preview(party, days):
        out.say("foreseen", seen.character, seen.day, seen.text, flags(peril=seen.is_peril))
    result = game.downtime.pass_days(party, days, place, out)
    out.say(f"{result.days} days pass", flags(miles=result.miles))
    out.say_all(words("stop", stop.character, stop.reason) for stop in result.stops)
    for who in party:
        _diary(out, who, result.diaries[who.id])
    return [replace(who, state=result.diaries[who.id].state) for who in party], result.days


def _season(out, game, cast):
    party, passed = _party(out, game, cast), 0
    for place, length in LEGS:
        for who in party:
            out.say_all(_forecast(game, party, who, place), 0 if passed else None)
        end, advances = passed + length, 0
        while passed < end:
            days = [_day(count) for count in range(passed + 1, end + 1)]
            with out.under(f"> {len(days)} days, {place}"), out.aside(when=advances > 1):
                party, count = _advance(out, game, party, place, days)
            passed, advances = passed + count, advances + 1
    for who in party:
        with out.under(f"{who.name} in the end"):
            out.say_all(engine.changed(cast[who.name], who.state))


def _days_and_deeds(out, game, name, state):
    """A few deeds, then a few days, so that each meets what the other leaves."""
    done, passed = Counter(), 0
    for _ in range(3 if game.rulebook.key == engine.EMPIRE else 8):
        with out.aside(f"from day {passed}"):
            for _ in range(5):
                state = deeds.step(out, game, name, state, done)
            habits = inputs.answers(out.rng, game.downtime.habits(state))
            who = PartyMember(engine.NAMES.index(name) + 1, name, state, Plan(habits=habits))
            days = [_day(passed + count + 1) for count in range(out.rng.choice((2, 9, 35)))]
            [who], count = _advance(out, game, [who], "town", days)
            state, passed = who.state, passed + count
            out.say_all(sheets.lines(game, state))
            panels = game.party_panels([engine.actor_of(name, state)])
            out.say_all(line for one in panels for line in sheets.panel(one))


def _wounds(out, game):
    for amount in (3, 8, 10, 12, 14, 40):
        with out.aside(f"{amount} points", when=amount != 12):
            for state in deeds.injured(out, game, game.average(), amount):
                out.say_all(sheets.lines(game, state), 0)
                party = [PartyMember(1, "Ana", state, Plan())]
                _advance(out, game, party, "town", [_day(count) for count in range(1, 30)])


def record(out, key):
    game, cast = engine.load(key), [*deeds.veterans(key).items()]
    with out.case("the days"):
        rules, school = game.downtime, game.downtime.lesson_rules
        out.say(flags(places=rules.has_places, lessons=rules.has_lessons))
        out.say(school.teacher, flags(needed=school.needs_teacher), school.teaching_skill)
        out.say(school.period, school.chance_of, school.promise, school.caveat)
        for count in range(1, 43):
            out.say_all(words(count, omen) for omen in rules.day_rules(_day(count)))
    for start in range(0, len(cast), 4):
        with out.case(f"party {start // 4 + 1}"):
            _season(out, game, dict(cast[start : start + 4]))
    if key != engine.EMPIRE:
        with out.case("with a teacher who has every skill"):
            _season(out, game, dict(cast[1:3]) | {"Ana": engine.expert(key)})
    with out.case("under house rules"), out.aside():
        _season(out, engine.load(key, house=True), dict(cast[:: len(cast) // 4]))
    for name, state in cast:
        with out.case(f"{name}, between deeds"):
            _days_and_deeds(out, game, name, state)
    if key != engine.EMPIRE:
        with out.case("after using every skill"):
            with out.aside():
                state = deeds.practised(out, game, engine.expert(key))
            _days_and_deeds(out, game, "Ana", state)
    if key == "the-game":
        with out.case("wounds"):
            _wounds(out, game)
    if key == engine.EMPIRE:
        with out.case("duties"):
            for level in (1, 2, 3):
                duty = game.rulebook.find_trait("Duty", level, "The Crown")
                state = game.average().put("traits", duty.id, duty).but(money=50000)
                _days_and_deeds(out, game, "Ana", state)
                with out.aside():
                    _season(out, game, {"Ana": cast[0][1].put("traits", duty.id, duty)})
