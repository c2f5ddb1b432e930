"""Everything on a sheet, and what points buy."""

from tests.recordings import engine, inputs
from tests.recordings.engine import number
from tests.recordings.text import abridged, data, flags, words


def _switches(switches):
    return "; ".join(
        f"{s.situation.key} {s.situation.name} {'bans' if s.bans else s.amount}" for s in switches
    )


def _buttons(buttons):
    return "; ".join(f"{button.what}={button.label}" for button in buttons)


def _operations(deeds):
    return "; ".join(f"{operation.key}={operation.label}" for operation in deeds)


def _numbers(numbers):
    return "; ".join(f"{key} {number(found)}" for key, found in numbers.items())


def skill(line):
    step = line.step
    return words(
        f"skill {line.ref.id}",
        line.ref.name,
        line.level,
        line.rank,
        number(line.rating),
        words(f"next {step.level} for {number(step.left)}", step.obstacle),
        line.extra_dice,
        _numbers(line.other_ratings),
        _switches(line.switches),
        flags(granted_by=line.granted_by),
        line.note,
    )


def panel(one):
    about = (flags(leads=one.leads), _buttons(one.rolls), _operations(one.operations))
    yield words(f"panel {one.key}", one.title, one.empty, *about)
    for line in one.lines:
        yield words(
            f" {line.label}",
            line.written,
            line.dated(None),
            number(line.value),
            flags(gauge=line.gauge, alarming=line.alarming, drains=line.drains, about=line.about),
            _buttons(line.rolls),
            _operations(line.operations),
        )


def _ways(fighting):
    yield words(*fighting.columns.values(), flags(uncounted=", ".join(fighting.uncounted)))
    for way in fighting.ways:
        damage = f"damage {way.damage} {number(way.damage.bonus)}"
        about = (way.name, way.style, way.item, way.skill)
        yield words(f"way {way.key}", *about, _numbers(way.numbers), damage, *way.notes)
        situations = (f" when {name}: {_numbers(found)}" for name, found in way.when.items())
        yield from abridged(situations, 0)


def lines(game, state):
    sheet = game.sheet(state)
    shown = {line.stat.key for group in sheet.stat_groups.values() for line in group}
    for key, line in sheet.stats.items():
        if key in shown:
            yield words(f"stat {key}", line.shown, number(line.value), _switches(line.switches))
    yield from map(skill, sheet.skills)
    for line in sheet.traits:
        remarks = (("fault: " if r.is_fault else "") + r.text for r in line.remarks)
        yield words(f"trait {line.held.id}", line.name, number(line.points), *remarks)
    yield from (words(f"rolls of {at}", _buttons(b)) for at, b in sorted(sheet.buttons.items()))
    for at, offered in sorted(sheet.operations.items()):
        if not offered[0].is_decision:
            yield words(f"deeds of {at}", _operations(offered))
    yield from (words(f"item {id_}", note) for id_, note in sorted(sheet.item_notes.items()))
    yield from _ways(sheet.fighting)
    for one in sheet.panels:
        yield from panel(one)
    for at, offered in sheet.operations.items():
        yield from (words(f"decision {d.key}", at, d.title) for d in offered if d.is_decision)
    yield from (words("fault", fault.text) for fault in game.faults(state))
    for levy in game.levies(state):
        yield words(f"levy {levy.key}", levy.name, levy.income, levy.percent, levy.payee)


def _learning(out, game, state):
    book = game.rulebook
    refs = [book.skill_ref(id_, state.skills) for id_ in out.rng.sample(sorted(state.skills), 2)]
    refs += [engine.some_skill(s, out.rng) for s in out.rng.sample([*book.skills.values()], 3)]
    for ref in refs:
        points = out.rng.choice((1, 3, 10, 25, 60))
        with out.under(f"> put {points} into {ref.id}"), engine.refusals(out):
            before, state = state, game.credit(state, ref, points)
            out.say_all(engine.changed(before, state))
            out.say_all(map(skill, game.skill_lines(state, [ref])))


def _conditions(out, game, state):
    for key, usual in game.conditions.usual(state).items():
        told = words(usual.name, usual.advice, usual.target, usual.amount, usual.days)
        out.say_once("usual condition", [(key, told)])
    wound = game.conditions.wound(state, "Cut", out.rng.randint(1, 6), out.rng.randint(2, 20))
    out.say_all(engine.changed(state, game.conditions.put(state, "imposed:cut", wound)))


def record(out, key):
    game, cast = engine.load(key), engine.cast(key)
    with out.case("the game"):
        out.say(f"d{game.die}", flags(rolls_under=game.rolls_under))
        out.say_all(engine.whole(game.average()))
        for kind in game.gear_kinds.values():
            out.say(kind.key, kind.name, kind.stowed, flags(one_at_a_time=kind.one_at_a_time))
            inputs.show(out, kind.inputs)
        party = [engine.actor_of(*member) for member in cast.items()]
        out.say_all(line for one in game.party_panels(party) for line in panel(one))
    for name, state in cast.items():
        with out.case(name):
            out.say(data({id_: item.gear for id_, item in state.items.items()}))
            out.say_all(lines(game, state))
            refs = [engine.some_skill(s, out.rng) for s in game.rulebook.skills.values()]
            with out.under("any skill"):
                out.say_all(map(skill, game.skill_lines(state, refs)), 1)
            _learning(out, game, state)
            _conditions(out, game, state)
            with out.under("under house rules"):
                out.say_all(lines(engine.load(key, house=True), state), 0)
    with out.case("someone with every skill"):
        everything = list(lines(game, engine.expert(key)))
        for start in range(0, len(everything), 20):
            out.say_all(everything[start : start + 20], 1)
