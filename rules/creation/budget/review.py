"""What is wrong with a character in the making, and the account of it that the DM reads."""

from collections.abc import Iterator

from rules.creation.budget import extras, person, skills
from rules.creation.budget.build import BudgetBuild
from rules.creation.builder import Problem
from rules.operations.inputs import Option

RULES = {
    "budget": "The budget of points",
    "cap": "The highest level for a new character",
    "minimums": "What a package asks for",
    "game": "The game’s other rules",
}


def _all_problems(build: BudgetBuild) -> Iterator[Problem]:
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


def problems(build: BudgetBuild) -> list[Problem]:
    return [problem for problem in _all_problems(build) if not build.waives(problem.rule)]


def _origin_of_stats(build: BudgetBuild) -> str:
    if build.draft.thrown:
        return "Rolled here"
    is_usual = not person.thrown_stats(build) and build.state.stats == build.game.average().stats
    return "The usual ones" if is_usual else "Typed in"


def report(build: BudgetBuild) -> dict[str, str]:
    draft, book = build.draft, build.book
    lines = {
        book.words.stats.capitalize(): _origin_of_stats(build),
        "Restarts": str(draft.restarts or "None"),
        "Spent": f"{build.budget - build.points_left} of {build.budget} {book.words.points}",
        "Packages": "; ".join(book.packages[key].name for key in draft.packages),
    }
    waived = {f"Waived: {RULES[rule]}": reason for rule, reason in draft.waivers.items()}
    return {label: text for label, text in (lines | waived).items() if text and build.started}
