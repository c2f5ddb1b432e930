"""The builder's operations for stats, details and the game's own choices."""

from dataclasses import replace

from rules.catalogue.schema import Detail, Stat
from rules.character.state import MAX_AGE
from rules.creation.budget import extras
from rules.creation.budget.build import BudgetBuild
from rules.errors import Refusal
from rules.expressions.creation_dice import throw
from rules.expressions.dice import Dice
from rules.operations.inputs import Input
from rules.operations.operation import Context, Operation, SheetOperation
from rules.values import unsigned


def thrown_stats(build: BudgetBuild) -> list[Stat]:
    return [stat for stat in build.book.rolled_stats if stat.thrown_as]


def typed_stats(build: BudgetBuild) -> list[Stat]:
    """The stats that can be typed in. Once dice have set a stat, only a DM can type it."""
    final = build.draft.thrown and not build.circumstances.by_dm
    return [stat for stat in build.book.rolled_stats if not (final and stat.thrown_as)]


def throw_stats(build: BudgetBuild, dice: Dice) -> BudgetBuild:
    stats, told = build.game.average().stats, []
    for stat in thrown_stats(build):
        thrown = throw(str(build.book.settings[stat.thrown_as or ""].value), dice)
        stats[stat.key] = min(max(stat.low, thrown.total), stat.high)
        told.append(f"{stat.name} {stats[stat.key]} ({thrown.working})")
    summary = f"{'Rolled' if told else 'Took the usual'} {build.book.words.stats}"
    return build.then(build.state.but(stats=stats), summary, ", ".join(told), thrown=bool(told))


def rolling(build: BudgetBuild, _: str) -> Operation[BudgetBuild]:
    stats = build.book.words.stats
    if build.started:
        raise Refusal(f"The {stats} are settled. Start again to roll new ones.")
    return Operation(
        "roll_stats",
        f"Roll the {stats}",
        lambda context: throw_stats(build, context.dice),
        warning="The roll is final, and the DM sees it.",
        button="Roll",
        step="stats",
    )


def typing(build: BudgetBuild, _: str) -> Operation[BudgetBuild]:
    stats, word = build.state.stats, build.book.words.stats
    inputs = [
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
    if not inputs:
        raise Refusal(f"The {word} were rolled, and stay as they fell.")

    def effect(context: Context) -> BudgetBuild:
        given = {
            key: number
            for key, number in (stats | {**context.answers}).items()
            if number is not None
        }
        thrown = build.draft.thrown and all(
            given.get(stat.key) == stats.get(stat.key) for stat in thrown_stats(build)
        )
        return build.then(build.state.but(stats=given), f"Typed in the {word}", thrown=thrown)

    return Operation(
        "type_stats",
        word.capitalize(),
        effect,
        inputs,
        intro="The DM sees that they were typed.",
        step="stats",
    )


def _detail_input(detail: Detail, written: str | None) -> Input:
    """Downtime reads the age and the birthday, so those are not free text."""
    question = Input(detail.key, detail.name, "line", written, detail.summary)
    if detail.key == "age" and (written or "0").isdecimal():
        return replace(
            question, kind="number", default=int(written) if written else None, low=0, high=MAX_AGE
        )
    return replace(question, kind="day") if detail.key == "birthday" else question


def describing(build: BudgetBuild, _: str) -> Operation[BudgetBuild]:
    written = build.state.details
    inputs = [_detail_input(detail, written.get(key)) for key, detail in build.book.details.items()]

    def effect(context: Context) -> BudgetBuild:
        details = {
            key: str(answer) for key, answer in context.answers.items() if answer not in (None, "")
        }
        return build.then(build.state.but(details=details), "Wrote the details")

    return Operation("details", "Details", effect, inputs, step="background")


def is_open(build: BudgetBuild, operation: SheetOperation) -> bool:
    is_free = operation.free_at_creation or not operation.dm_only
    return operation.at_creation and (build.circumstances.by_dm or is_free)


def open_operations(build: BudgetBuild) -> list[SheetOperation]:
    return [each for each in build.game.sheet(build.state).all_operations if is_open(build, each)]


def from_sheet(build: BudgetBuild, key: str) -> Operation[BudgetBuild]:
    """Wrap one of the sheet's operations as an operation of the builder."""
    own = next((each for each in open_operations(build) if each.key == key), None)
    if own is None:
        raise Refusal("That cannot be done in the builder.")

    def effect(context: Context) -> BudgetBuild:
        change = own.effect(replace(context, by_dm=build.circumstances.by_dm))
        traits = extras.trait_prices(build, change.state)
        return build.then(change.state, change.summary, change.detail, traits=traits)

    return Operation(
        "deed",
        own.title,
        effect,
        own.inputs,
        intro=own.intro,
        warning=own.warning,
        button=own.button,
        quote=own.quote,
        obstacle=own.obstacle,
        step="background",
    )
