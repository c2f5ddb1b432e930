"""What is wrong with a character in the making, and the DM's say in it."""

from collections.abc import Iterator

from rules.character.state import State
from rules.creation import extras, person, skills
from rules.creation.build import BudgetDraft, Build
from rules.creation.operations import restart_operation, waiver_operation
from rules.creation.protocol import Problem
from rules.errors import Refusal
from rules.operations.inputs import Option
from rules.operations.operation import Operation

RULES = {
    "budget": "The budget of points",
    "cap": "The highest level for a new character",
    "minimums": "What a package asks for",
    "game": "The game’s other rules",
}


def _all_problems(build: Build) -> Iterator[Problem]:
    book, points = build.book, build.book.words.points
    if not build.started:
        yield Problem("missing", "stats", f"Settle the {book.words.stats}.")
        return
    for fault in build.game.faults(build.state):
        yield Problem("missing", "background", fault, "game")
    for key in build.draft.packages:
        if short := extras.unmet(build, book.packages[key]):
            yield Problem("illegal", "extras", short, "minimums")
    for id_ in build.draft.levels:
        ref = book.skill_ref(id_, build.state.skills)
        if skills.level_of(build, ref) > skills.highest(build):
            text = f"{ref.name} is above {book.words.a_level(skills.highest(build))}."
            yield Problem("illegal", "skills", text, "cap")
    if (left := build.points_left) < 0:
        yield Problem("illegal", "skills", f"You have spent {-left} more than you have.", "budget")
    elif left:
        remedy = Option("fill", "Choose for me")
        if build.state.skills:
            yield Problem("advice", "skills", f"Unspent {points} are lost: {left}.", remedy=remedy)
        else:
            yield Problem("missing", "skills", f"Spend your {points}.", "budget", remedy=remedy)


def problems(build: Build) -> list[Problem]:
    return [problem for problem in _all_problems(build) if not build.waives(problem.rule)]


def waiving(build: Build, rule: str) -> Operation[Build]:
    def waive(key: str, reason: str) -> Build:
        waivers = build.draft.waivers | {key: reason}
        return build.then(build.state, f"Waived: {RULES[key]}", reason, waivers=waivers)

    open_rules = {key: text for key, text in RULES.items() if not build.waives(key)}
    return waiver_operation(build.circumstances, open_rules, rule, waive)


def restarting(build: Build, _: str) -> Operation[Build]:
    if not build.started:
        raise Refusal("Nothing has been chosen yet.")
    fresh = Build(
        build.game, build.circumstances, BudgetDraft(restarts=build.draft.restarts + 1), State()
    )
    return restart_operation(lambda reason: fresh.then(State(), "Started again", reason))


def _origin_of_stats(build: Build) -> str:
    if build.draft.thrown:
        return "Rolled here"
    is_usual = not person.thrown_stats(build) and build.state.stats == build.game.average().stats
    return "The usual ones" if is_usual else "Typed in"


def report(build: Build) -> dict[str, str]:
    draft, book = build.draft, build.book
    lines = {
        book.words.stats.capitalize(): _origin_of_stats(build),
        "Restarts": str(draft.restarts or "None"),
        "Spent": f"{build.budget - build.points_left} of {build.budget} {book.words.points}",
        "Packages": "; ".join(book.packages[key].name for key in draft.packages),
    }
    waived = {f"Waived: {RULES[rule]}": reason for rule, reason in draft.waivers.items()}
    return {label: text for label, text in (lines | waived).items() if text and build.started}
