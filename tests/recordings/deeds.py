"""Characters who do what their sheets offer, one thing after another, and keep the results."""

from collections import Counter
from functools import cache

from rules.operations.inputs import Input
from tests.recordings import engine, inputs, rolls, sheets
from tests.recordings.text import Recording, data, flags, new_lines, words


def _do(out, game, state, operation, **given):
    with out.under(f"> {operation.key}"), engine.refusals(out):
        marks = flags(
            quote=operation.quote,
            dm_only=operation.dm_only,
            at_creation=operation.at_creation,
            free_at_creation=operation.free_at_creation,
        )
        told = words(
            operation.label,
            operation.title,
            operation.button,
            operation.intro,
            operation.warning,
            marks,
        )
        out.say_once("form", [(operation.key, told)])
        inputs.show(out, operation.inputs, marks_optional=True)
        answers = inputs.answers(out.rng, operation.inputs) | given
        by_dm = out.rng.random() < 0.6 or operation.dm_only
        out.say(data(answers), flags(by_dm=by_dm))
        note = operation.perform(answers, out, today=engine.TODAY, by_dm=by_dm)
        out.say(note.summary, note.detail)
        out.say_all(engine.changed(state, note.state))
        return note.state
    return state


def _decide(out, game, state, decision):
    with out.under(f"> {decision.key}"), engine.refusals(out):
        [asked] = decision.inputs or [Input("", "")]
        out.say(decision.title, decision.intro, asked.label, flags(price=decision.price))
        out.say(*(f"{value}={label}" for value, label in asked.labels.items()))
        answer = out.rng.choice([*asked.labels] or ["Ash" if asked.label else ""])
        out.say(flags(answer=answer))
        decided = decision.perform({"answer": answer}, out).state
        out.say_all(engine.changed(state, decided))
        return decided
    return state


def _roll(out, game, name, state, what):
    other = engine.actor_of("Dov", engine.cast(game.rulebook.key)["Dov"])
    actor = engine.actor_of(name, state)
    outcome = rolls.roll(out, game, actor, what, other, opposed=out.rng.random() < 0.2)
    return outcome.difference.applied_to(state) if outcome else state


def step(out, game, name, state, done):
    """Whatever has been done least comes first, so that what a step opens up is soon tried."""
    sheet = game.sheet(state)
    offered = {each.key: each for each in sheet.all_operations}
    keys = sorted({*offered, *rolls.buttons(sheet)})
    if not keys:
        return state
    key = min(keys, key=lambda key: done[key] + 2 * out.rng.random())
    done[key] += 1
    if key in offered:
        return (_decide if offered[key].is_decision else _do)(out, game, state, offered[key])
    return _roll(out, game, name, state, key)


def practised(out, game, state):
    """After three rolls of every skill, some of which leave something on the sheet."""
    for id_ in sorted(state.skills) * 3:
        state = _roll(out, game, "Ana", state, f"skill:{id_}")
    return state


def injured(out, game, state, amount):
    """After a wound in The Game, and then after each thing that only the wounded can do."""
    sheet = game.sheet(state)
    usual = {*(operation.key for operation in sheet.all_operations), *rolls.buttons(sheet)}
    state = _do(out, game, state, sheet.operation("body-damage"), amount=amount, kind="critical")
    sheet = game.sheet(state)
    yield state
    yield from (_do(out, game, state, d) for d in sheet.all_operations if d.key not in usual)
    yield from (_roll(out, game, "Ana", state, b) for b in rolls.buttons(sheet) if b not in usual)


def play(out, game, name, state, steps, done):
    said = list(sheets.lines(game, state))
    for _ in range(steps):
        before, state = state, step(out, game, name, state, done)
        if state != before:
            was, said = said, list(sheets.lines(game, state))
            out.say_all((f" now {line}" for line in new_lines(was, said)), 1)
    return state


@cache
def veterans(key):
    """The cast, with whatever guilds, wounds and debts a little play leaves them."""
    out, game, found = Recording(), engine.load(key), {}
    for name, state in engine.cast(key).items():
        with out.case(name):
            found[name], done = state, Counter()
            for _ in range(3 if key == engine.EMPIRE else 16):
                found[name] = step(out, game, name, found[name], done)
    return found


def record(out, key):
    game, done = engine.load(key), Counter()
    steps = {engine.EMPIRE: 4, "the-game": 30}.get(key, 15)
    for name, state in engine.cast(key).items():
        with out.case(name):
            play(out, game, name, state, steps, done)
    with out.case("someone with every skill"):
        state = engine.expert(key)
        if key == engine.EMPIRE:
            state = engine.with_plain_items(state, ("Rapier", "Buckler", "Short bow"))
            state = game.with_skill(state, game.rulebook.find_skill("Scholar"), 6, 0)
            for name in [each.key for each in game.sheet(state).all_operations]:
                if decision := game.sheet(state).operation(name):
                    state = _decide(out, game, state, decision)
        else:
            play(out, game, "Ana", state, 2 * steps, Counter())
    with out.case("under house rules"), out.aside():
        play(
            out, engine.load(key, house=True), "Ana", engine.cast(key)["Ana"], 2 * steps, Counter()
        )
