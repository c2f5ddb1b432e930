"""The moves that say who a character is: stats, details, and the game's own choices."""

from dataclasses import replace

from rules.catalogue.schema import Detail, Stat
from rules.character.state import MAX_AGE
from rules.creation import extras
from rules.creation.build import Build
from rules.creation.protocol import Prompt
from rules.errors import Refusal
from rules.expressions.creation_dice import throw
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.sheet.panels import Deed, Doing
from rules.values import unsigned


def thrown_stats(build: Build) -> list[Stat]:
    return [stat for stat in build.book.rolled_stats if stat.thrown_as]


def typed_stats(build: Build) -> list[Stat]:
    """Dice are final, except for a DM."""
    final = build.draft.thrown and not build.circumstances.by_dm
    return [stat for stat in build.book.rolled_stats if not (final and stat.thrown_as)]


def throw_stats(build: Build, dice: Dice) -> Build:
    stats, told = build.game.average().stats, []
    for stat in thrown_stats(build):
        thrown = throw(str(build.book.settings[stat.thrown_as or ""].value), dice)
        stats[stat.key] = min(max(stat.low, thrown.total), stat.high)
        told.append(f"{stat.name} {stats[stat.key]} ({thrown.working})")
    summary = f"{'Rolled' if told else 'Took the usual'} {build.book.words.stats}"
    return build.then(build.state.but(stats=stats), summary, ", ".join(told), thrown=bool(told))


def rolling(build: Build, _: str) -> Prompt[Build]:
    stats = build.book.words.stats
    if build.started:
        raise Refusal(f"The {stats} are settled. Start again to roll new ones.")
    return Prompt(
        f"Roll the {stats}",
        "Roll",
        "stats",
        lambda _, dice: throw_stats(build, dice),
        warning="The roll is final, and the DM sees it.",
    )


def typing(build: Build, _: str) -> Prompt[Build]:
    stats, word = build.state.stats, build.book.words.stats
    asks = [
        Input(
            stat.key,
            stat.name,
            "number",
            stats.get(stat.key, None if stat.optional else stat.usual),
            f"From {unsigned(stat.low)} to {unsigned(stat.high)}{stat.unit}",
            low=stat.low,
            high=stat.high,
            required=not stat.optional,
        )
        for stat in typed_stats(build)
    ]
    if not asks:
        raise Refusal(f"The {word} were rolled, and stay as they fell.")

    def act(answers: Answers, _: Dice) -> Build:
        given = {key: number for key, number in (stats | {**answers}).items() if number is not None}
        thrown = build.draft.thrown and all(
            given.get(stat.key) == stats.get(stat.key) for stat in thrown_stats(build)
        )
        return build.then(build.state.but(stats=given), f"Typed in the {word}", thrown=thrown)

    return Prompt(
        word.capitalize(), "Save", "stats", act, asks, "The DM sees that they were typed."
    )


def _detail_ask(detail: Detail, written: str | None) -> Input:
    """The days read an age and a birthday, so those are not free text."""
    ask = Input(detail.key, detail.name, "line", written, detail.summary)
    if detail.key == "age" and (written or "0").isdecimal():
        return replace(
            ask, kind="number", default=int(written) if written else None, low=0, high=MAX_AGE
        )
    return replace(ask, kind="day") if detail.key == "birthday" else ask


def describing(build: Build, _: str) -> Prompt[Build]:
    written = build.state.details
    asks = [_detail_ask(detail, written.get(key)) for key, detail in build.book.details.items()]

    def act(answers: Answers, _: Dice) -> Build:
        details = {key: str(answer) for key, answer in answers.items() if answer not in (None, "")}
        return build.then(build.state.but(details=details), "Wrote the details")

    return Prompt("Details", "Save", "background", act, asks)


def is_open(build: Build, deed: Deed) -> bool:
    is_free = deed.free_at_creation or not deed.dm_only
    return deed.at_creation and (build.circumstances.by_dm or is_free)


def open_deeds(build: Build) -> list[Deed]:
    return [deed for deed in build.game.sheet(build.state).all_deeds if is_open(build, deed)]


def done(build: Build, deed: Deed, answers: Answers, dice: Dice) -> Build:
    note = deed.do(Doing(answers, dice, by_dm=build.circumstances.by_dm))
    traits = extras.trait_prices(build, note.state)
    return build.then(note.state, note.summary, note.detail, traits=traits)


def doing(build: Build, key: str) -> Prompt[Build]:
    deed = next((deed for deed in open_deeds(build) if deed.key == key), None)
    if deed is None:
        raise Refusal("That cannot be done in the builder.")
    return Prompt(
        deed.title,
        deed.button,
        "background",
        lambda answers, dice: done(build, deed, answers, dice),
        deed.asks,
        deed.intro,
        deed.warning,
        deed.quote,
    )
