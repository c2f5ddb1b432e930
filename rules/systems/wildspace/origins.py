"""What decides a character's slots: where they come from, and the numbers that the DM sets."""

from rules.catalogue.held import HeldTrait
from rules.catalogue.schema import Trait
from rules.character.figures import Figures
from rules.character.state import Rated
from rules.operations.inputs import Input
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation

LEVEL = "level_reached"
SIZED = ("mental_slots", "physical_slots", "untrained_climbing")


def origins(figures: Figures) -> list[Trait]:
    traits = (trait for trait in figures.rulebook.traits.values() if "origin" in trait.tags)
    return [trait for trait in traits if not trait.retired or trait.key in figures.state.traits]


def origins_operation(figures: Figures) -> SheetOperation:
    held, offered = figures.state.traits, origins(figures)

    def effect(context: Context) -> SheetChange:
        state, chosen = figures.state, [trait for trait in offered if context.answers[trait.key]]
        for trait in offered:
            kept = held.get(trait.key, HeldTrait(key=trait.key)) if trait in chosen else None
            state = state.put("traits", trait.key, kept)
        return SheetChange(
            "Set the origins", ", ".join(t.name for t in chosen) or "None of them", state
        )

    return Operation(
        "origins",
        "Origins",
        effect,
        [Input(t.key, t.name, "switch", t.key in held, t.summary) for t in offered],
        title="Race and experience",
        dm_only=True,
        at_creation=True,
        free_at_creation=True,
    )


def numbers_operation(figures: Figures) -> SheetOperation:
    stats, ratings = figures.rulebook.stats, figures.state.ratings
    level = stats[LEVEL]
    now = figures.state.stats.get(LEVEL, level.usual)
    inputs = [
        Input(LEVEL, level.name, "number", now, low=level.low, high=level.high, required=True)
    ]
    for key in SIZED:
        typed = ratings.get(f"stat:{key}")
        usual = f"Left empty: {figures.rulebook.spell(stats[key].formula or '')}."
        initial = typed.rating if typed else None
        inputs.append(Input(key, stats[key].name, "number", initial, usual, low=0, high=100))

    def effect(context: Context) -> SheetChange:
        state = figures.state.put("stats", LEVEL, context.answers[LEVEL])
        for key in SIZED:
            number = context.answers[key]
            rated = None if number is None else Rated(name=stats[key].name, rating=number)
            state = state.put("ratings", f"stat:{key}", rated)
        return SheetChange("Set the level and slots", "", state)

    title = "Level, slots and untrained climbing"
    return Operation(
        "size-slots", "Level and slots", effect, inputs, title=title, dm_only=True, at_creation=True
    )
