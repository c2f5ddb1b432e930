"""Writing onto the sheet what follows from other choices, and taking it off again."""

from collections.abc import Iterator

from rules.catalogue.held import HeldSkill, HeldTrait
from rules.catalogue.packages import Package
from rules.systems.world_of_empire.creation.build import WoeBuild
from rules.systems.world_of_empire.creation.draft import Taken
from rules.systems.world_of_empire.procedures.duties import TOTAL_DUTY

COMES_WITH = {"duty": "blessed", "branded": "outlawed"}
"""The attribute that includes another, where a package does not."""


def _included(build: WoeBuild) -> Iterator[HeldTrait]:
    if build.has("blessed") and not build.has("exotic_background"):
        yield HeldTrait(key="duty", level=TOTAL_DUTY, subject="The god who gave the blessing")
    if any(t.key == "outlawed" and t.variant == "branded" for t in build.state.traits.values()):
        yield HeldTrait(key="branded", variant="cheek")
    for package, _ in build.enrolments:
        for each in package.includes:
            yield HeldTrait(key=each.trait, level=each.level, subject=each.subject)


def displacing(build: WoeBuild, package: Package) -> Iterator[HeldTrait]:
    """Bought attributes that duplicate one which the package includes for free."""
    for each in package.includes:
        free = HeldTrait(key=each.trait, subject=each.subject)
        once_only = not build.book.traits[free.key].repeatable
        for id_, held in build.state.traits.items():
            same = id_ == free.id or (once_only and held.key == free.key)
            if same and build.draft.traits.get(id_, Taken()).origin == "bought":
                yield held


def with_trait(build: WoeBuild, held: HeldTrait, record: Taken) -> WoeBuild:
    return build.but(build.state.put("traits", held.id, held)).put("traits", held.id, record)


def without_trait(build: WoeBuild, id_: str) -> WoeBuild:
    return build.but(build.state.put("traits", id_, None)).put("traits", id_, None)


def _with_included_traits(build: WoeBuild) -> WoeBuild:
    for id_, record in build.draft.traits.items():
        if record.origin == "included":
            build = without_trait(build, id_)
    for held in list(_included(build)):
        once_only = not build.book.traits[held.key].repeatable
        if held.id not in build.state.traits and not (once_only and build.has(held.key)):
            build = with_trait(build, held, Taken(origin="included"))
    return build


def following(before: WoeBuild, after: WoeBuild) -> WoeBuild:
    """`after`, with the skills and attributes that its draft now gives, and no others."""
    state = after.state
    for id_ in before.gifts | after.gifts:
        gift, held = after.gifts.get(id_), state.skills.get(id_)
        if gift == before.gifts.get(id_):
            continue
        if held and id_ in after.draft.paid:
            level = max(held.level or 0, gift.level if gift else 0)
            state = state.put("skills", id_, held.but(level=level))
        else:
            given = gift and HeldSkill(subject=gift.ref.subject, level=gift.level)
            state = state.put("skills", id_, given)
    if after.has("fearless"):
        state = state.put("details", "mortal_fear", None)
    return _with_included_traits(after.but(state))
