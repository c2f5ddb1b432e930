"""Every roll that a sheet offers: its questions, its odds, and a seeded result."""

from rules.checks.groups import as_held, rollables
from rules.checks.rolls import Attempt
from tests.recordings import engine, inputs
from tests.recordings.engine import number
from tests.recordings.text import abridged, data, flags, words


def buttons(sheet):
    """What its buttons roll."""
    lists = [found for _, found in sorted(sheet.buttons.items())]
    for panel in sheet.panels:
        lists += [panel.rolls, *(line.rolls for line in panel.lines)]
    return list(dict.fromkeys(button.what for found in lists for button in found))


def throw(one):
    dice = " ".join(f"d{d.sides}={d.face}{'' if d.kept else ' dropped'}" for d in one.dice)
    bonus = number(one.bonus) if one.bonus.parts else ""
    return words(one.side, one.who, one.label, dice, bonus, flags(under=number(one.under)))


def card(outcome):
    yield words(outcome.title, outcome.result, outcome.headline, flags(retry=outcome.retry))
    for stage in outcome.stages:
        yield words(" passed" if stage.passed else " failed", stage.verdict, stage.note)
        yield from (f"  {throw(one)}" for one in stage.throws)
    for text in outcome.consequences:
        yield words(f" {text}", flags(telling=text in outcome.telling))
    if outcome.headline in outcome.telling:
        yield " the headline is telling"
    yield from (f" {line}" for line in engine.changes(outcome.difference))
    yield from (f" theirs: {line}" for line in engine.changes(outcome.theirs))


def _odds(odds):
    yield words(
        f"odds {odds.success}, fumble {odds.fumble}",
        None if odds.unaided is None else f"unaided {odds.unaided}",
        flags(uncontested=not odds.contested, always_answered=odds.always_answered),
    )
    if odds.dilemma:
        yield words("the difficulty is chosen", data(odds.dilemma.opponent))


def _throw_dice(out, game, actor, attempt, opponent, times):
    check = game.check(actor, attempt, opponent)
    out.say(check.terms, number(check.rating))
    out.say_all(_odds(odds := check.odds()))
    if odds.dilemma and out.rng.random() < 0.1:
        out.say(*abridged((f"{at}: {p}" for at, p in odds.dilemma.chances().items()), 2))
    outcome = check.roll(out)
    out.say_all(card(outcome))
    out.say_all((line for _ in range(times - 1) for line in card(check.roll(out))), 0)
    return outcome


def roll(out, game, actor, what, other=None, *, opposed=False, share=0.3, times=1):
    """The first outcome, unless it is refused. Any further throws are only in a checksum."""
    heading = words(f"> {actor.name} rolls {what}", flags(opposed=opposed))
    with out.under(heading), engine.refusals(out):
        offer = game.offer(actor, what, opposed=opposed)
        ways = flags(
            either=offer.can_be_opposed, opposed=offer.opposed, unresisted=offer.unresisted
        )
        out.say(offer.title, ways)
        out.say_once("offer", [("terms", words(offer.against, offer.summary))])
        inputs.show(out, offer.inputs)
        answers = inputs.answers(out.rng, offer.inputs, share)
        attempt = Attempt(what=what, opposed=offer.opposed, answers=answers)
        opponent = other if offer.opposed else None
        if offer.opposed:
            theirs = game.opposition(actor, attempt, opponent)
            inputs.show(out, theirs, "asks them")
            attempt = attempt.but(answers=answers | inputs.answers(out.rng, theirs, share))
        out.say(opponent and f"with {opponent.name}", data(attempt.answers))
        outcome = _throw_dice(out, game, actor, attempt, opponent, times)
        if outcome.retry and out.rng.random() < 0.2:
            with out.under("again"), engine.refusals(out):
                _throw_dice(out, game, actor, attempt.again(), opponent, 1)
        return outcome
    return None


def _together(out, game, group, what):
    rules = game.groups
    with out.under(f"> all roll {what}", flags(shared=rules.shares(what))), engine.refusals(out):
        out.say(*(as_held(game.rulebook, one.state, what) for one in group))
        inputs.show(out, asked := rules.inputs(what))
        answers = inputs.defaults(asked) | inputs.answers(out.rng, asked)
        effort = rules.group_attempt(group, Attempt(what=what, answers=answers))
        roller, attempt = group[effort.roller], effort.attempt
        out.say(roller.name, effort.title, effort.explanation, attempt.what, data(attempt.answers))
        _throw_dice(out, game, roller, attempt, None, 1)


def record(out, key):
    game, house = engine.load(key), engine.load(key, house=True)
    party = [engine.actor_of(*member) for member in engine.cast(key).items()]
    for place, actor in enumerate(party):
        sheet, other = game.sheet(actor.state), party[place - 1]
        stats = [f"stat:{key}" for key, line in sheet.stats.items() if line.stat.rollable]
        skills = [f"skill:{line.ref.id}" for line in sheet.skills if line.rating]
        if key == engine.EMPIRE:
            skills = skills[::3]
        untrained = f"skill:{[*game.rulebook.skills][place * 5]}"
        for what in dict.fromkeys(
            [*buttons(sheet), *skills, *stats[place :: len(party)], untrained]
        ):
            with out.case(f"{actor.name}, {what}"):
                opposed, opponent = out.rng.random() < 0.4, out.rng.choice((other, other, None))
                roll(out, game, actor, what, opponent, opposed=opposed, times=6)
                with out.aside():
                    for variant in (game, game, house):
                        opposed, opponent = not opposed, out.rng.choice((other, None))
                        roll(
                            out, variant, actor, what, opponent, opposed=opposed, share=0.5, times=4
                        )
    with out.case("groups"):
        rules = game.groups
        out.say(rules.summary, *sorted(rules.terms), flags(stand_ins=sorted(rules.stand_ins)))
        groups = rollables(game.rulebook, [one.state for one in party])
        callable_ = [what for group in groups.values() for what in group]
        out.say(*abridged((what for what in callable_ if rules.shares(what)), 3))
        luck = [what for what in callable_ if what == "stat:luck"] * 3
        for what in (*luck, *out.rng.sample(callable_, 8)):
            _together(out, game, out.rng.sample(party, 3), what)
    novice, expert = game.average(), engine.expert(key)
    for name, state in (("a novice", novice), ("someone with every skill", expert)):
        actor = engine.actor_of("Ana", state)
        held = [f"skill:{line.ref.id}" for line in game.sheet(expert).skills if line.rating]
        whats = [*buttons(game.sheet(state)), *(held if state is expert else held[::3])]
        with out.case(name):
            for what in dict.fromkeys(
                [*whats, *(["stat:luck"] * 6 if key == engine.EMPIRE else ())]
            ):
                with out.aside(what):
                    for opposed in (False, True):
                        other = out.rng.choice([*party[1:3], None])
                        roll(out, game, actor, what, other, opposed=opposed, share=0.4, times=5)
