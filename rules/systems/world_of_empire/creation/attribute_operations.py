"""Taking, changing and dropping an attribute, at its prices for this character."""

from collections.abc import Iterator

from rules.catalogue.held import HeldTrait
from rules.catalogue.schema import Trait
from rules.character import retirement
from rules.errors import Refusal
from rules.operations.inputs import Input, Option
from rules.operations.operation import Context, Operation
from rules.systems.world_of_empire.creation import attributes, random_attributes, stats
from rules.systems.world_of_empire.creation.attribute_points import account, price, taken
from rules.systems.world_of_empire.creation.build import WoeBuild
from rules.systems.world_of_empire.creation.draft import Taken
from rules.values import Value, signed

FORGETTING = (
    Option("harder", "Every skill is 1 harder"),
    Option("fails", "Skill dice fail on 1 and 2"),
)
DICE_WARNINGS = {
    "slow_learner": "The dice pick the skill, so it cannot be dropped afterwards.",
    "code_of_honor": "A code with rolled restrictions cannot be dropped afterwards.",
    **dict.fromkeys(attributes.RANDOM_TABLES, "A rolled one cannot be dropped afterwards."),
}


def offered_at(build: WoeBuild, trait: Trait, level: int, variant: str = "") -> Value:
    usual = build.setting("birthplace_price") if trait.key == "choose_birthplace" else None
    held = HeldTrait(key=trait.key, level=level, variant=variant)
    return price(build, held, Taken(origin="bought", level=level, price=usual))


def _forms(build: WoeBuild, trait: Trait) -> Iterator[Option]:
    verb = "costs" if trait.kind == "positive" else "gives"
    for variant in [(each.key, each.name) for each in trait.variants] or [("", "")]:
        for level in range(1, trait.max_level + 1):
            points = offered_at(build, trait, level, variant[0])
            name = build.book.trait_name(HeldTrait(key=trait.key, level=level))
            working = (f"{part.label} {signed(part.amount)}" for part in points.parts[1:])
            yield Option(
                f"{level}:{variant[0]}",
                f"{name}{f', {variant[1].lower()}' if variant[1] else ''}: {verb} {points.total}",
                ", ".join(working),
            )


def _subject(build: WoeBuild, trait: Trait, old: HeldTrait | None) -> Iterator[Input]:
    wanted, initial = trait.subject, old.subject if old else ""
    if not wanted or trait.key == "slow_learner":
        return
    listed = [Option(each, each) for each in wanted.suggestions]
    if trait.key == "code_of_honor":
        choices = [
            each for row in wanted.suggestions for each in attributes.TWOFOLD.get(row, [row])
        ]
        listed = [Option(each, each) for each in choices]
        ticked = [each for each in choices if each in initial]
        yield Input(
            "restrictions", "Restrictions: 2, 4 or 8, by level", "several", ticked, options=listed
        )
        yield Input("roll_rest", "Leave the rest to the dice, for 1 more point each", "switch")
    elif wanted.kind == "stat":
        names = build.book.stat_names
        options = [Option(names[key], f"{names[key]} {n}") for key, n in build.natural.items()]
        hint = (
            "Past the dice's maximum, the price is multiplied." if trait.kind == "positive" else ""
        )
        yield Input("subject", wanted.label, "choice", initial, hint, options=options)
    else:
        if wanted.kind == "skill":
            listed = [Option(s.name, s.name) for s in build.book.skills.values() if s.cap != 0]
        hint = "Only for a chosen one." if trait.key in attributes.RANDOM_TABLES else ""
        yield Input(
            "subject", wanted.label, "line", initial, hint, options=listed, required=wanted.required
        )


def _inputs(build: WoeBuild, trait: Trait, old: HeldTrait | None) -> Iterator[Input]:
    if trait.per_point:
        level = old.level if old else 1
        yield Input("points", "Points", "number", level, low=1, high=trait.per_point, required=True)
    else:
        forms = list(_forms(build, trait))
        chosen = f"{old.level}:{old.variant}" if old else forms[0].value
        yield Input(
            "grade", "Level" if len(forms) > 1 else "Points", "choice", chosen, options=forms
        )
    yield from _subject(build, trait, old)
    if trait.key == "poor_memory":
        yield Input(
            "forgetting", "While being made", "choice", build.draft.forgetting, options=FORGETTING
        )
    if trait.key == "detailed_background":
        yield Input("story", "The character's past", "text", build.draft.story, required=True)
    if build.circumstances.by_dm:
        yield Input(
            "price",
            "The DM's price",
            "number",
            taken(build, old).price if old else None,
            "Empty for the usual one. 0 makes it a gift, such as a race's.",
            low=0,
            high=1000,
        )


def _warning(build: WoeBuild, trait: Trait) -> str:
    closed = [
        f"{package.name} includes its own, so you cannot have both."
        for package in retirement.on_offer(build.book.packages.values())
        if not trait.repeatable and any(each.trait == trait.key for each in package.includes)
    ]
    return " ".join([DICE_WARNINGS.get(trait.key, ""), *closed]).strip()


def _operation(build: WoeBuild, trait: Trait, old: HeldTrait | None) -> Operation[WoeBuild]:
    def effect(context: Context) -> WoeBuild:
        level, _, variant = context.answers.get(
            "grade", f"{context.answers.get('points')}"
        ).partition(":")
        given = {**context.answers, "level": int(level), "variant": variant}
        return attributes.take(build, trait, given, context.dice, old)

    points = account(build)
    room = points.allowance - points.gained
    standing = f"You have {points.left} attribute points."
    if trait.kind == "negative":
        standing = f"You can take {room} more points of negative attributes."
    inputs = list(_inputs(build, trait, old))
    return Operation(
        "take",
        trait.name,
        effect,
        inputs,
        intro=f"{trait.summary} {standing}",
        warning=_warning(build, trait),
        button="Change" if old else "Take it",
        quote=" ".join(option.label.rpartition(" ")[2] for option in inputs[0].options),
        step="attributes",
    )


def _windfall(build: WoeBuild, _: str) -> Operation[WoeBuild]:
    trait = build.book.traits["windfall"]
    return Operation(
        "take",
        trait.name,
        lambda context: attributes.windfall(build, context.dice),
        intro=trait.summary,
        warning="Once the money is rolled, the points do not come back.",
        button=f"Pay {trait.costs[0]} and roll",
        step="attributes",
    )


BY_DICE = {
    "windfall": _windfall,
    "reroll": stats.rerolling,
    "random_attribute": random_attributes.rolling,
    "random_negative": random_attributes.rolling,
}


def taking(build: WoeBuild, key: str) -> Operation[WoeBuild]:
    trait = build.book.traits.get(key)
    if not trait or not attributes.is_offered(build, trait):
        raise Refusal("That attribute is not offered at this table.")
    if key in BY_DICE:
        return BY_DICE[key](build, key)
    held = next((held for held in build.state.traits.values() if held.key == key), None)
    if held and not trait.repeatable and taken(build, held).origin != "included":
        return changing(build, held.id)
    return _operation(build, trait, None)


def _own(build: WoeBuild, id_: str) -> HeldTrait:
    if id_ not in build.state.traits:
        raise Refusal("The character does not have that attribute.")
    attributes.require_unlocked(build, build.state.traits[id_])
    return build.state.traits[id_]


def changing(build: WoeBuild, id_: str) -> Operation[WoeBuild]:
    held = _own(build, id_)
    return _operation(build, build.book.traits[held.key], held)


def dropping(build: WoeBuild, id_: str) -> Operation[WoeBuild]:
    held = _own(build, id_)
    title = f"Drop {build.book.trait_name(held)}"
    return Operation(
        "drop", title, lambda _: attributes.drop(build, held), button="Drop it", step="attributes"
    )
