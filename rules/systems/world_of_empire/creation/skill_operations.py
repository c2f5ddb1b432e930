"""Learning skills in the builder, with chances and expected costs."""

from collections.abc import Iterator
from itertools import takewhile

from rules.catalogue.rulebook import SkillRef
from rules.character.state import MAX_POINTS
from rules.errors import Refusal
from rules.operations.inputs import Input, Option
from rules.operations.operation import Context, Operation
from rules.systems.world_of_empire.creation import autopilot, skills
from rules.systems.world_of_empire.creation.build import TUTORED_LEVEL, WoeBuild
from rules.systems.world_of_empire.creation.goals import Needs
from rules.systems.world_of_empire.creation.skill_prices import LevelOffer, level_offers
from rules.values import signed

LONGEST_ODDS = 300
"""The most points for which odds are worked out. More would not change the figures shown."""


def warning(build: WoeBuild) -> str:
    if build.draft.settled:
        return ""
    return (
        "A roll is final, and the first one fixes your stats and the attributes that set "
        "skill points and prices. Finish those first."
    )


def percent(chance: float) -> str:
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _ref(build: WoeBuild, id_: str) -> SkillRef:
    held = build.figures.skills.get(id_)
    return held.ref if held else build.book.skill_ref(id_, build.state.skills)


def needs_subject(build: WoeBuild, ref: SkillRef) -> bool:
    return bool(ref.skill.subject) and ref.id not in {*build.state.skills, *build.figures.skills}


def _subject_inputs(build: WoeBuild, ref: SkillRef) -> list[Input]:
    wanted = ref.skill.subject
    if not wanted or not needs_subject(build, ref):
        return []
    options = [Option(each, each) for each in wanted.suggestions]
    required = wanted.required or ref.skill.key == "scholar"
    return [Input("subject", wanted.label, options=options, required=required)]


def _levels(offers: list[LevelOffer], points: int) -> Iterator[Option]:
    for count, offer in enumerate(offers, start=1):
        climb = offers[:count]
        least = sum(each.price.total for each in climb)
        if least > points:
            return
        if not offer.level:
            yield Option("0", f"Only the base: {least}", "The rudiments, with no roll.")
            continue
        odds = float(skills.chance_of_reaching(climb, min(points, LONGEST_ODDS)))
        limit = f" Your points get there {percent(odds)} of the time." if odds < 0.995 else ""
        yield Option(
            str(offer.level),
            f"Level {offer.level}: about {float(sum(each.expected for each in climb)):.1f} points",
            f"At least {least}. Its d{offer.sides} costs {offer.price.total} a roll, "
            f"and makes it {percent(float(offer.chance))} of the time.{limit}",
        )


def _adjustments(offers: list[LevelOffer]) -> str:
    parts = {
        f"{part.label} {signed(part.amount)} {'a roll' if offer.level else 'on the base'}": None
        for offer in offers
        for part in offer.price.parts[1:]
    }
    return f" For you: {', '.join(parts)}." if parts else ""


def quote(offers: list[LevelOffer]) -> str:
    return " ".join(f"{offer.level}:{offer.price.total}:{offer.fails_on}" for offer in offers)


def learning(build: WoeBuild, id_: str) -> Operation[WoeBuild]:
    build.require_nothing_awaited()
    ref = _ref(build, id_)
    if reason := skills.hindrance(build, ref):
        raise Refusal(f"{ref.name}: {reason}")
    offers, needs = level_offers(build, ref), Needs(build)
    points = max(skills.spendable(build, ref, offer, needs) for offer in offers[:2])
    levels = list(_levels(offers, points))
    required = [goal.needs for goal in needs.unmet if goal.ref == ref]
    usual = [each for each in levels if int(each.value) <= max([*required, 1])] or levels[:1]

    def effect(context: Context) -> WoeBuild:
        chosen = build.named(ref, context.answers.get("subject", ""))
        if chosen != ref and chosen.id in build.state.skills:
            raise Refusal(f"You have {chosen.name} already.", field="subject")
        most = context.answers.get("most") or MAX_POINTS
        return skills.learn(build, chosen, int(context.answers["level"]), context.dice, most)

    inputs = _subject_inputs(build, ref)
    inputs.append(Input("level", "Roll up to", "choice", usual[-1].value, options=levels))
    rolled = any(offer.level for offer in offers)
    if rolled:
        hint = f"Rolling stops there. Empty allows all {points} that can go to this skill."
        inputs.append(
            Input("most", "Spending at most", "number", help=hint, low=1, high=MAX_POINTS)
        )
    return Operation(
        "learn",
        ref.name,
        effect,
        inputs,
        intro=ref.skill.summary + _adjustments(offers),
        warning=warning(build) if rolled else "",
        button="Pay and roll" if rolled else "Learn it",
        quote=quote(offers),
        step="skills",
    )


def one_roll(offers: list[LevelOffer]) -> list[LevelOffer]:
    """The next die, with the base before it if that is unpaid."""
    return offers[: len(list(takewhile(lambda offer: not offer.level, offers))) + 1]


def rolling(build: WoeBuild, id_: str) -> Operation[WoeBuild]:
    build.require_nothing_awaited()
    ref = _ref(build, id_)
    if needs_subject(build, ref):
        return learning(build, id_)
    if reason := skills.hindrance(build, ref):
        raise Refusal(f"{ref.name}: {reason}")
    offers = one_roll(level_offers(build, ref))
    price = sum(offer.price.total for offer in offers)
    return Operation(
        "roll",
        f"{ref.name} {offers[-1].level}",
        lambda context: skills.learn(build, ref, offers[-1].level, context.dice, price),
        warning=warning(build),
        button=f"Pay {price}",
        quote=quote(offers),
        step="skills",
    )


def tutoring(build: WoeBuild, id_: str) -> Operation[WoeBuild]:
    ref = _ref(build, id_)
    return Operation(
        "tutor",
        f"{ref.name} from your tutor",
        lambda context: skills.tutor(build, build.named(ref, context.answers.get("subject", ""))),
        _subject_inputs(build, ref),
        intro=f"It uses {ref.skill.difficulty} of your tutor's Difficulty. "
        "The skills that a tutor teaches have to belong together, which the DM judges.",
        button=f"Take level {TUTORED_LEVEL}",
        step="skills",
    )


def taking_back(build: WoeBuild, id_: str) -> Operation[WoeBuild]:
    if id_ not in build.state.skills:
        raise Refusal("The character does not have that skill.")
    ref = _ref(build, id_)
    return Operation(
        "take_back",
        ref.name,
        lambda _: skills.take_back(build, ref),
        button="Take it back",
        step="skills",
    )


def achieving(before: WoeBuild, after: WoeBuild) -> WoeBuild:
    if len(after.log) == len(before.log):
        needs = Needs(before)
        short = needs.reserve and needs.reserve >= before.points_left
        raise Refusal(needs.reason if short else "Nothing more can be bought with the points left.")
    return after


def banking(build: WoeBuild, _: str) -> Operation[WoeBuild]:
    build.require_nothing_awaited()
    options = [
        Option(ref.id, f"{ref.name}: room for {step.due - 1}")
        for ref, step in skills.bankable(build)
    ]
    if not options:
        raise Refusal("No skill has room for banked points.")
    return Operation(
        "bank",
        "Bank what is left",
        lambda context: achieving(build, skills.bank(build, context.answers["first"])),
        [Input("first", "Starting with", "choice", options[0].value, options=options)],
        intro="Banked points count towards a skill's next level in play. They never buy a level "
        "now: what one skill has no room for goes to the others.",
        button="Bank the points",
        step="skills",
    )


def qualifying(build: WoeBuild, _: str) -> Operation[WoeBuild]:
    build.require_nothing_awaited()
    needs = Needs(build)
    if not needs.unmet:
        raise Refusal("Every required level has been reached.")
    inputs = [
        Input(
            "learn",
            f"{goal.name}: tick {goal.needs - goal.has}",
            "several",
            [ref.id for ref, _ in goal.steps],
            "The cheapest are ticked, and make up the number if you tick fewer.",
            options=[
                Option(r.id, f"{r.name}: costs {r.skill.base_cost}", r.skill.summary)
                for r in goal.among
            ],
        )
        for goal in needs.unmet
        if goal.among
    ]

    def effect(context: Context) -> WoeBuild:
        after = build
        for id_ in context.answers.get("learn", ()):
            after = skills.learn(after, _ref(after, id_), 0, context.dice)
        return achieving(build, autopilot.meet_goals(after, context.dice))

    offers = [offer for goal in needs.unmet for _, offer in goal.steps]
    odds = skills.chance_of_reaching(offers, min(build.points_left, LONGEST_ODDS))
    intro = (
        f"This rolls until every requirement is met. It takes at least {needs.least} points, and "
        f"about {needs.expected}. Your {build.points_left} are enough {percent(float(odds))} "
        "of the time."
    )
    return Operation(
        "qualify",
        "Meet the requirements",
        effect,
        inputs,
        intro=intro,
        warning=warning(build),
        button="Pay and roll",
        quote=quote(offers),
        step="skills",
    )
