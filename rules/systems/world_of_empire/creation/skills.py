"""Paying for skills, and rolling for their levels."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from rules.catalogue.held import HeldSkill
from rules.catalogue.package_contents import pick_of
from rules.catalogue.rulebook import SkillRef
from rules.character.learning import NextLevel
from rules.character.state import MAX_POINTS
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.systems.world_of_empire.creation.build import TUTORED_LEVEL, WoeBuild
from rules.systems.world_of_empire.creation.draft import Paid
from rules.systems.world_of_empire.creation.gifts import following
from rules.systems.world_of_empire.creation.goals import Needs
from rules.systems.world_of_empire.creation.legality import checked, tutoring_left
from rules.systems.world_of_empire.creation.skill_prices import (
    LevelOffer,
    level_offers,
    obstacle,
    why_no_higher_level,
)

FIRST_DIE = "Skill dice have been rolled"


def consolation(build: WoeBuild, skill_key: str) -> int:
    """The fees of a failed application that can still go into this skill."""
    fees = sum(
        application.fees
        for key, application in build.draft.applications.items()
        if (rule := build.book.packages[key].admission)
        and skill_key in rule.consolation
        and application.tries >= rule.tries
        and not application.admitted
        and key not in build.draft.packages
    )
    return fees and fees - sum(paid.credit for paid in build.draft.paid.values())


def spendable(build: WoeBuild, ref: SkillRef, offer: LevelOffer, needs: Needs | None = None) -> int:
    free = build.points_left - (needs or Needs(build)).kept_from(ref, offer)
    return max(0, free) + consolation(build, ref.skill.key)


def chance_of_reaching(offers: Sequence[LevelOffer], points: int) -> Fraction:
    """The chance of gaining all these levels before the points run out."""
    spent = {0: Fraction(1)}
    for offer in offers:
        price, climbed = offer.price.total, defaultdict[int, Fraction](Fraction)
        trying = defaultdict[int, Fraction](Fraction, spent)
        for so_far in range(points - price + 1):
            if chance := trying.get(so_far):
                climbed[so_far + price] += chance * offer.chance
                trying[so_far + price] += chance * (1 - offer.chance)
        spent = climbed
    return sum(spent.values(), Fraction())


def _charged(build: WoeBuild, ref: SkillRef, held: HeldSkill, **amounts: int) -> WoeBuild:
    """Store a skill, and add these amounts to what it has cost."""
    paid = build.draft.paid.get(ref.id, Paid())
    points = sum(amount for name, amount in amounts.items() if name != "rolls")
    credit = max(-paid.credit, min(points, consolation(build, ref.skill.key)))
    totals = {name: getattr(paid, name) + n for name, n in (amounts | {"credit": credit}).items()}
    return build.but(build.state.put("skills", ref.id, held)).put(
        "paid", ref.id, paid.but(**totals)
    )


def _buy_level(
    build: WoeBuild, ref: SkillRef, offer: LevelOffer, dice: Dice
) -> tuple[WoeBuild, str]:
    held, price = build.game.learning.holding(build.state, ref), offer.price.total
    if not offer.level:
        return _charged(build, ref, held.but(level=0), base=price), f"base {price}"
    face = dice.roll(offer.sides)
    made = face > offer.fails_on
    # Banked points come back, since the level that they were saved towards is being rolled for.
    banked = build.draft.paid.get(ref.id, Paid()).banked
    progress = max(0, held.progress - banked)
    held = held.but(level=offer.level if made else held.level or 0, progress=progress)
    after = _charged(build.settling(FIRST_DIE), ref, held, dice=price, rolls=1, banked=-banked)
    return after, f"d{offer.sides}: {face}{'' if made else ' (failed)'}"


def roll_up(
    build: WoeBuild, ref: SkillRef, level: int, dice: Dice, most: int = MAX_POINTS
) -> WoeBuild:
    """Go as far towards a level as the points allow, which may be nowhere."""
    spent, told = 0, []
    while (offers := level_offers(build, ref)) and (offer := offers[0]).level <= level:
        if offer.price.total > min(most - spent, spendable(build, ref, offer)):
            break
        build, words = _buy_level(build, ref, offer, dice)
        spent += offer.price.total
        told.append(words)
    if not told:
        return build
    reached = "learned" if ref.skill.cap == 0 else f"level {build.figures.level(ref)}"
    return build.noted(f"{ref.name} {reached}, for {spent}", ", ".join(told))


def hindrance(build: WoeBuild, ref: SkillRef, needs: Needs | None = None) -> str:
    """Why not even the next step in a skill can be paid for, if it cannot."""
    if reason := obstacle(build, ref):
        return reason
    if not (offers := level_offers(build, ref)):
        return why_no_higher_level(build, ref)
    price, needs = offers[0].price.total, needs or Needs(build)
    if price > build.points_left + consolation(build, ref.skill.key):
        return f"The next step costs {price}, and {build.points_left} skill points are left."
    if price > spendable(build, ref, offers[0], needs):
        return f"The next step costs {price}. {needs.reason}"
    return ""


def learn(
    build: WoeBuild, ref: SkillRef, level: int, dice: Dice, most: int = MAX_POINTS
) -> WoeBuild:
    if reason := hindrance(build, ref):
        raise Refusal(reason)
    first = level_offers(build, ref)[0]
    if first.level > level:
        raise Refusal(f"{ref.name} needs nothing more for level {level}.", field="level")
    if first.price.total > most:
        raise Refusal(f"The first step alone costs {first.price.total}.", field="most")
    return roll_up(build, ref, level, dice, most)


def can_tutor(build: WoeBuild, ref: SkillRef) -> bool:
    fresh = ref.id not in build.draft.paid and (build.figures.level(ref) or 0) < TUTORED_LEVEL
    return fresh and ref.skill.cap != 0 and ref.skill.difficulty <= tutoring_left(build)


def tutor(build: WoeBuild, ref: SkillRef) -> WoeBuild:
    if not can_tutor(build, ref):
        raise Refusal(f"Your tutor cannot teach {ref.name}: it is too hard, or already learned.")
    if reason := obstacle(build, ref):
        raise Refusal(reason)
    taught = following(build, build.but(tutored=(*build.draft.tutored, pick_of(ref))))
    return checked(build, taught).noted(f"{ref.name} level {TUTORED_LEVEL}, from the tutor")


def can_take_back(build: WoeBuild, ref: SkillRef) -> bool:
    if paid := build.draft.paid.get(ref.id):
        return not paid.rolls or bool(paid.banked)
    return pick_of(ref) in build.draft.tutored


def take_back(build: WoeBuild, ref: SkillRef) -> WoeBuild:
    """Undo the last thing about a skill that no die had a part in."""
    paid, held = build.draft.paid.get(ref.id), build.state.skills[ref.id]
    if not can_take_back(build, ref):
        raise Refusal(f"{ref.name} was rolled for or given, and a roll is final.")
    if not paid:
        kept = tuple(pick for pick in build.draft.tutored if pick != pick_of(ref))
        after = following(build, build.but(tutored=kept))
    elif paid.banked and (paid.rolls or paid.base):
        after = _charged(build, ref, held.but(progress=0), banked=-paid.banked)
    else:
        gift = build.gifts.get(ref.id)
        bare = held.but(progress=0) if not paid.base else None
        left = HeldSkill(subject=ref.subject, level=gift.level) if gift else bare
        after = build.but(build.state.put("skills", ref.id, left)).put("paid", ref.id, None)
    return checked(build, after).noted(f"Took back what went into {ref.name}")


def bankable(build: WoeBuild) -> list[tuple[SkillRef, NextLevel]]:
    """The skills with room for progress, which stays short of a whole level."""
    refs = (build.book.skill_ref(id_, build.state.skills) for id_ in build.state.skills)
    own = (ref for ref in refs if build.state.skills[ref.id].level == build.figures.level(ref))
    steps = ((ref, build.game.learning.step(build.figures, ref)) for ref in own)
    roomy = [(ref, step) for ref, step in steps if not step.obstacle and step.due > 1]
    return sorted(roomy, key=lambda pair: pair[0].name)


def bank(build: WoeBuild, first: str = "") -> WoeBuild:
    """Put the points that are not needed towards next levels, starting with the skill `first`."""
    needs, told = Needs(build), []
    for ref, step in sorted(bankable(build), key=lambda pair: (pair[0].id != first, -pair[1].due)):
        free = max(0, build.points_left - needs.reserve) + consolation(build, ref.skill.key)
        if points := min(free, step.due - 1):
            held = build.state.skills[ref.id]
            build = _charged(build, ref, held.but(progress=held.progress + points), banked=points)
            told.append(f"{points} in {ref.name}")
    return build.noted("Banked skill points", ", ".join(told)) if told else build
