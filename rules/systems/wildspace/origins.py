"""What decides a character's slots: where they come from, and the numbers that the DM sets."""

from rules.catalogue.held import HeldTrait
from rules.catalogue.schema import Trait
from rules.character.figures import Figures
from rules.character.state import Rated
from rules.creation.protocol import Note
from rules.operations.inputs import Input
from rules.sheet.panels import Deed, Doing

LEVEL = "level_reached"
SIZED = ("mental_slots", "physical_slots", "untrained_climbing")


def origins(figures: Figures) -> list[Trait]:
    traits = (trait for trait in figures.rulebook.traits.values() if "origin" in trait.tags)
    return [trait for trait in traits if not trait.retired or trait.key in figures.state.traits]


def origins_deed(figures: Figures) -> Deed:
    held, offered = figures.state.traits, origins(figures)

    def act(doing: Doing) -> Note:
        state, chosen = figures.state, [trait for trait in offered if doing.answers[trait.key]]
        for trait in offered:
            kept = held.get(trait.key, HeldTrait(key=trait.key)) if trait in chosen else None
            state = state.put("traits", trait.key, kept)
        return Note("Set the origins", ", ".join(t.name for t in chosen) or "None of them", state)

    return Deed(
        "origins",
        "Origins",
        "Race and experience",
        act,
        [Input(t.key, t.name, "switch", t.key in held, t.summary) for t in offered],
        dm_only=True,
        at_creation=True,
        free_at_creation=True,
    )


def numbers_deed(figures: Figures) -> Deed:
    stats, ratings = figures.rulebook.stats, figures.state.ratings
    level = stats[LEVEL]
    now = figures.state.stats.get(LEVEL, level.usual)
    asks = [Input(LEVEL, level.name, "number", now, low=level.low, high=level.high, required=True)]
    for key in SIZED:
        typed = ratings.get(f"stat:{key}")
        usual = f"Left empty: {figures.rulebook.spell(stats[key].formula or '')}."
        initial = typed.rating if typed else None
        asks.append(Input(key, stats[key].name, "number", initial, usual, low=0, high=100))

    def act(doing: Doing) -> Note:
        state = figures.state.put("stats", LEVEL, doing.answers[LEVEL])
        for key in SIZED:
            number = doing.answers[key]
            rated = None if number is None else Rated(name=stats[key].name, rating=number)
            state = state.put("ratings", f"stat:{key}", rated)
        return Note("Set the level and slots", "", state)

    title = "Level, slots and untrained climbing"
    return Deed("size-slots", "Level and slots", title, act, asks, dm_only=True, at_creation=True)
