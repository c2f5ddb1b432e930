"""Waivers and restarts, and the account of a character that the DM reads."""

from rules.catalogue.package_contents import names
from rules.character.state import State
from rules.creation.operations import restart_operation, waiver_operation
from rules.errors import Refusal
from rules.operations.operation import Operation
from rules.systems.world_of_empire.creation.attribute_points import account, taken
from rules.systems.world_of_empire.creation.build import Build
from rules.systems.world_of_empire.creation.draft import WoeDraft
from rules.systems.world_of_empire.creation.legality import RULES
from rules.systems.world_of_empire.creation.package_choices import unspent_fees
from rules.systems.world_of_empire.creation.to_do import out_of_reach


def waiving(build: Build, rule: str) -> Operation[Build]:
    def waive(key: str, reason: str) -> Build:
        return build.put("waivers", key, reason).noted(f"Waived: {RULES[key]}", reason)

    standing = {key: text for key, text in RULES.items() if not build.waives(key)}
    return waiver_operation(build.circumstances, standing, rule, waive)


def restarting(build: Build, _: str) -> Operation[Build]:
    if not build.started:
        raise Refusal("Nothing has been rolled yet.")
    fresh = WoeDraft(restarts=build.draft.restarts + 1)
    again = Build(build.system, build.circumstances, fresh, State(), build.log)
    return restart_operation(lambda reason: again.noted("Started again", reason))


def _fees(build: Build, key: str) -> str:
    package, fees = build.book.packages[key], build.applications[key].fees
    if key in build.draft.packages or build.awaited is package:
        return f"{fees} skill points, towards its price"
    if build.applications[key].given_up:
        return f"{fees} skill points, lost by giving it up"
    used = fees - unspent_fees(build, package)
    return f"{fees} skill points, of which {used} went to Personal Training"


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
        "Against the rules, as the points ran out": " ".join(out_of_reach(build)),
        "Packages": "; ".join(package.name for package, _ in build.enrolments),
        **{
            f"Tries at {build.book.packages[key].name}": str(application.tries)
            for key, application in draft.applications.items()
        },
        **{
            f"Fees for {build.book.packages[key].name}": _fees(build, key)
            for key in build.applications
        },
        "Tutored in": names(build.book, draft.tutored) if draft.tutored else "",
        **{f"Waived: {RULES[rule]}": reason for rule, reason in draft.waivers.items()},
        "Detailed Background": draft.story if build.has("detailed_background") else "",
    }
    return {label: text for label, text in lines.items() if text and build.started}
