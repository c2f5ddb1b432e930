"""The slots on the sheet: what decides their number, and filling and freeing them."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.catalogue.held import HeldSkill, HeldTrait
from rules.catalogue.rulebook import SkillRef
from rules.catalogue.schema import Trait
from rules.character.faults import Fault
from rules.character.figures import Figures
from rules.character.state import Rated, State
from rules.errors import Refusal
from rules.game import Chapter
from rules.names import either
from rules.operations.inputs import Input, Option
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.sheet.panels import Panel, PanelLine
from rules.systems.wildspace.slots import POOLS, ChosenPool, Slots, takes_slots, worded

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


def _taking(slots: Slots) -> Iterator[SheetOperation]:
    skills = slots.figures.rulebook.skills.values()
    offered = {
        ":".join((skill.key, *way)): (skill, way)
        for skill in skills
        if takes_slots(skill) and not skill.retired and skill.key not in slots.filled
        for way in slots.ways(skill)
    }
    obstacles = {key: slots.obstacle(*pick) for key, pick in offered.items()}

    def effect(context: Context) -> SheetChange:
        if obstacle := obstacles[context.answers["skill"]]:
            raise Refusal(obstacle, field="skill")
        skill, way = offered[context.answers["skill"]]
        state = slots.state.put("skills", skill.key, HeldSkill(level=0))
        if len(slots.ways(skill)) > 1:
            state = ChosenPool(name=skill.name, skill=skill.key, pool=way[0]).put_in(state)
        return SheetChange(f"Took {skill.name}", f"It fills {worded(way)}", state)

    options = [
        Option(key, f"{skill.name}, in {worded(way)}", obstacles[key])
        for key, (skill, way) in offered.items()
    ]
    free = either([f"{max(0, slots.free(pool))} {name}" for pool, name in POOLS.items()], "and")
    first_open = next((key for key in offered if not obstacles[key]), None)
    if options:
        yield Operation(
            "fill-slot",
            "Take a skill",
            effect,
            [Input("skill", "Skill", "choice", first_open, options=options)],
            title="Take a slot skill",
            intro=f"Free slots: {free}.",
            button="Take it",
            at_creation=True,
        )


def _freeing(slots: Slots) -> Iterator[SheetOperation]:
    names = {ref.id: ref.name for ref in slots.held}

    def effect(context: Context) -> SheetChange:
        id_ = context.answers["skill"]
        state = slots.state.put("skills", id_, None).put("ratings", f"skill:{id_}", None)
        if choice := ChosenPool.find(state, id_):
            state = choice.taken_from(state)
        return SheetChange(f"Gave up {names[id_]}", f"It frees {worded(slots.filled[id_])}", state)

    if names:
        yield Operation(
            "free-slot",
            "Give one up",
            effect,
            [Input("skill", "Skill", "choice", options=[Option(*pair) for pair in names.items()])],
            title="Give up a slot skill",
            button="Give it up",
            dm_only=True,
            at_creation=True,
            free_at_creation=True,
        )


def _type_chance(state: State, ref: SkillRef, context: Context) -> SheetChange:
    chance = context.answers["chance"]
    typed = None if chance is None else Rated(name=ref.name, rating=chance)
    summary = f"Set {ref.name} at {chance}%" if typed else f"Left {ref.name} to its ability"
    return SheetChange(summary, "", state.put("ratings", f"skill:{ref.id}", typed))


class SlotPanel(Chapter):
    def panels(self, figures: Figures) -> Iterable[Panel]:
        slots = Slots(figures)
        lines = [
            PanelLine(
                name,
                note=", ".join(ref.name for ref in slots.held if pool in slots.filled[ref.id]),
                gauge=(slots.used(pool), slots.size(pool)),
                alarming=slots.free(pool) < 0,
            )
            for pool, name in POOLS.items()
        ]
        if held := [t.name for t in origins(figures) if t.key in figures.state.traits]:
            lines.append(PanelLine("Origins", note=", ".join(held)))
        operations = [
            origins_operation(figures),
            *_taking(slots),
            numbers_operation(figures),
            *_freeing(slots),
        ]
        yield Panel("slots", "Slots", lines, operations=operations)

    def operations(self, figures: Figures) -> Iterable[tuple[str, SheetOperation]]:
        for ref in Slots(figures).held:
            what = f"skill:{ref.id}"
            typed = figures.state.ratings.get(what)
            question = Input(
                "chance",
                "Chance, in percent",
                "number",
                typed.rating if typed else None,
                "It includes any racial bonus. Left empty, it comes from the ability.",
                low=0,
                high=200,
            )
            effect = partial(_type_chance, figures.state, ref)
            title = f"The chance of {ref.name}"
            yield (
                what,
                Operation(
                    f"chance-{ref.id}",
                    "Type a chance",
                    effect,
                    [question],
                    title=title,
                    dm_only=True,
                ),
            )

    def faults(self, figures: Figures) -> Iterable[Fault]:
        slots = Slots(figures)
        for ref in slots.held:
            if unmet := slots.unmet(ref.skill):
                yield Fault(f"needs:{ref.id}", f"{ref.name}: {unmet}")
        for pool, name in POOLS.items():
            if slots.free(pool) < 0:
                text = f"Too few {name} slots: {slots.used(pool)} needed, of {slots.size(pool)}."
                yield Fault(f"slots:{pool}", text, -slots.free(pool))
