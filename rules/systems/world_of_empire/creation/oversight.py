"""Waivers and restarts, and the account of a character that the DM reads."""

from rules.creation import Answers, Ask, Option, Prompt
from rules.dice import Dice
from rules.errors import Refusal
from rules.package_contents import names
from rules.state import State
from rules.systems.world_of_empire.creation.attribute_points import account, taken
from rules.systems.world_of_empire.creation.build import Build
from rules.systems.world_of_empire.creation.draft import Draft
from rules.systems.world_of_empire.creation.legality import RULES


def waiving(build: Build, rule: str) -> Prompt[Build]:
    if not build.circumstances.by_dm:
        raise Refusal("Only the DM can waive a rule.")
    options = [Option(key, text) for key, text in RULES.items() if not build.waives(key)]

    def act(answers: Answers, _: Dice) -> Build:
        key, reason = answers["rule"], answers["reason"]
        return build.put("waivers", key, reason).noted(f"Waived: {RULES[key]}", reason)

    asks = [Ask("rule", "Rule", "one", rule, options), Ask("reason", "Reason")]
    intro = "It no longer applies to this character. The waiver is kept in the history."
    return Prompt("Waive a rule", "Waive it", "stats", act, asks, intro)


def restarting(build: Build, _: str) -> Prompt[Build]:
    if not build.started:
        raise Refusal("Nothing has been rolled yet.")

    def act(answers: Answers, _: Dice) -> Build:
        fresh = Draft(restarts=build.draft.restarts + 1)
        again = Build(build.system, build.circumstances, fresh, State(), build.log)
        return again.noted("Started again", answers["reason"])

    return Prompt(
        "Start again",
        "Throw it all away",
        "stats",
        act,
        [Ask("reason", "Why?", required=False)],
        "Everything but the name goes, and you roll new stats.",
        "The DM sees each restart, and every roll that came before it.",
    )


def report(build: Build) -> dict[str, str]:
    draft, points = build.draft, account(build)
    rolls = sum(paid.rolls for paid in draft.paid.values())
    agreed = [
        f"{build.book.trait_name(held)} at {record.price or 0}"
        for held in build.state.traits.values()
        if (record := taken(build, held)).origin == "granted" or record.price is not None
    ]
    lines = {
        "Stats": "Typed in" if draft.typed else "Rolled here",
        "Restarts": str(draft.restarts or "None"),
        "Attribute points": f"{points.pool} rolled, {points.gained} from negatives, "
        f"{points.spent} spent",
        "Priced by the DM": "; ".join(agreed),
        "Skill points": f"{build.skill_budget.total - build.points_left} of "
        f"{build.skill_budget.total} spent, with {rolls} dice",
        "Packages": "; ".join(package.name for package, _ in build.enrolments),
        **{
            f"Tries at {build.book.packages[key].name}": str(application.tries)
            for key, application in draft.applications.items()
        },
        "Tutored in": names(build.book, draft.tutored) if draft.tutored else "",
        **{f"Waived: {RULES[rule]}": reason for rule, reason in draft.waivers.items()},
        "Detailed Background": draft.story if build.has("detailed_background") else "",
    }
    return {label: text for label, text in lines.items() if text and build.started}
