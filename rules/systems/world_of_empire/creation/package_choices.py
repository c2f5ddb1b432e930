"""What a package asks, and the character that the answers make, legal or not."""

from collections.abc import Iterator
from typing import Any

from rules.catalogue.package_contents import alternatives, pick_of, ref_of
from rules.catalogue.packages import Alternative, Choice, Kit, Package, Pick
from rules.character.belongings import MAX_NAME, add_item
from rules.character.state import Item
from rules.errors import Refusal
from rules.operations.inputs import Answers, Input, Option
from rules.systems.world_of_empire import learning
from rules.systems.world_of_empire.creation.build import WoeBuild
from rules.systems.world_of_empire.creation.draft import Application, Enrolment
from rules.systems.world_of_empire.creation.gifts import following


def open_to(build: WoeBuild, choice: Choice) -> dict[str, Alternative]:
    """Without the languages that belong to another race."""
    return {
        key: each
        for key, each in alternatives(build.book, choice).items()
        if choice.paid_apart
        or build.waives("prerequisites")
        or not any(learning.unmet(build.state, ref_of(build.book, pick)) for pick in each.skills)
    }


def package_inputs(build: WoeBuild, package: Package) -> Iterator[Input]:
    """The usual answers are skills that the character does not have yet."""
    spoken_for = {*build.state.skills, *(pick.skill for pick in package.skills)}
    picks = list(package.skills)
    for choice in package.choices:
        if not (offered := open_to(build, choice)):
            raise Refusal(f"{package.name} has nothing left to offer for “{choice.name}”.")
        options = [Option(key, each.name) for key, each in offered.items()]
        usual = sorted(offered, key=lambda key: key in spoken_for)[: choice.count]
        spoken_for |= {*usual}
        picks += [pick for each in offered.values() for pick in each.skills]
        if choice.count == 1:
            yield Input(choice.key, choice.name, "choice", usual[0], options=options)
        else:
            yield Input(
                choice.key, f"{choice.name}: tick {choice.count}", "several", usual, options=options
            )
    for pick in picks:
        skill = build.book.skills[pick.skill]
        if skill.subject and not pick.subject:
            label = f"{skill.name}: {skill.subject.label.lower()}"
            options = [Option(each, each) for each in skill.subject.suggestions]
            is_given = pick in package.skills
            hint = "Only if you chose it." if not is_given else ""
            first = options[0].value if options else None
            yield Input(
                f"for_{skill.key}", label, "line", first, hint, options=options, required=is_given
            )
    if len(package.kits) > 1:
        options = [
            Option(str(n), kit.name, _holds(build, kit)) for n, kit in enumerate(package.kits)
        ]
        yield Input("kit", "You come away with", "choice", "0", options=options)


def _holds(build: WoeBuild, kit: Kit) -> str:
    if kit.gold:
        return f"{build.book.spell(kit.gold)} gold. It fixes your stats, and the package for good."
    return ", ".join([*(["Your weapons"] if kit.with_arms else []), *kit.items])


def _chosen(
    build: WoeBuild, package: Package, answers: Answers
) -> Iterator[tuple[Choice, Alternative]]:
    seen = {pick.skill for pick in package.skills}
    for choice in package.choices:
        keys = [answers[choice.key]] if choice.count == 1 else answers[choice.key]
        if len(keys) != choice.count:
            raise Refusal(f"Tick exactly {choice.count}, not {len(keys)}.", field=choice.key)
        for key in keys:
            each = alternatives(build.book, choice)[key]
            if key in seen:
                raise Refusal(f"The package gives {each.name} already.", field=choice.key)
            seen.add(key)
            yield choice, each


def _completed(build: WoeBuild, pick: Pick, answers: Answers) -> Pick:
    field = f"for_{pick.skill}"
    if pick.subject or field not in answers:
        return pick
    if not answers[field]:
        raise Refusal(f"Say what {build.book.skills[pick.skill].name} is for.", field=field)
    return pick_of(build.named(ref_of(build.book, pick), answers[field], field))


def chosen_kit(package: Package, answers: Answers) -> Kit:
    return package.kits[int(answers.get("kit", 0))] if package.kits else Kit(name="")


def unspent_fees(build: WoeBuild, package: Package) -> int:
    fees = build.draft.applications.get(package.key, Application()).fees
    return fees and fees - sum(paid.credit for paid in build.draft.paid.values())


def enrolled(build: WoeBuild, package: Package, answers: Answers) -> WoeBuild:
    """The package's skills and equipment, whether or not the character may have them."""
    chosen = list(_chosen(build, package, answers))
    given = [*package.skills, *(p for c, each in chosen if not c.paid_apart for p in each.skills)]
    picks = [_completed(build, pick, answers) for pick in given]
    kit, subjects = chosen_kit(package, answers), {pick.skill: pick.subject for pick in picks}
    arms = [name for _, each in chosen for name in each.arms] if kit.with_arms else []
    items = [name.format_map(subjects)[:MAX_NAME] for name in (*arms, *kit.items)]
    enrolment = Enrolment(
        paid=package.price - unspent_fees(build, package),
        skills=tuple(picks),
        paid_apart=tuple(pick for c, each in chosen if c.paid_apart for pick in each.skills),
        items=tuple(items),
    )
    state = build.state
    for name in items:
        item = Item(name=name)
        state = add_item(state, build.game.usual_gear(item) or item)
    return following(build, build.but(state).put("packages", package.key, enrolment))


def usual_answers(build: WoeBuild, package: Package) -> dict[str, Any]:
    return {question.key: question.default or "Any" for question in package_inputs(build, package)}
