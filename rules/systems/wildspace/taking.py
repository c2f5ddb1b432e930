"""The slots on the sheet: filling and freeing them, and a chance that the DM types."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.catalogue.held import HeldSkill
from rules.catalogue.rulebook import SkillRef
from rules.chapter import Chapter
from rules.character.figures import Figures
from rules.character.state import Rated, State
from rules.creation.protocol import Note
from rules.errors import Refusal
from rules.names import either
from rules.operations.inputs import Input, Option
from rules.sheet.panels import Deed, Doing, Line, Panel
from rules.systems.wildspace.origins import numbers_deed, origins, origins_deed
from rules.systems.wildspace.slots import POOLS, Slots, Slotted, takes_slots, worded


def _taking(slots: Slots) -> Iterator[Deed]:
    skills = slots.figures.rulebook.skills.values()
    offered = {
        ":".join((skill.key, *way)): (skill, way)
        for skill in skills
        if takes_slots(skill) and not skill.retired and skill.key not in slots.filled
        for way in slots.ways(skill)
    }
    obstacles = {key: slots.obstacle(*pick) for key, pick in offered.items()}

    def act(doing: Doing) -> Note:
        if obstacle := obstacles[doing.answers["skill"]]:
            raise Refusal(obstacle, field="skill")
        skill, way = offered[doing.answers["skill"]]
        state = slots.state.put("skills", skill.key, HeldSkill(level=0))
        if len(slots.ways(skill)) > 1:
            state = Slotted(name=skill.name, skill=skill.key, pool=way[0]).put_in(state)
        return Note(f"Took {skill.name}", f"It fills {worded(way)}", state)

    options = [
        Option(key, f"{skill.name}, in {worded(way)}", obstacles[key])
        for key, (skill, way) in offered.items()
    ]
    free = either([f"{max(0, slots.free(pool))} {name}" for pool, name in POOLS.items()], "and")
    first_open = next((key for key in offered if not obstacles[key]), None)
    if options:
        yield Deed(
            "fill-slot",
            "Take a skill",
            "Take a slot skill",
            act,
            [Input("skill", "Skill", "choice", first_open, options=options, required=True)],
            f"Free slots: {free}.",
            "Take it",
            at_creation=True,
        )


def _freeing(slots: Slots) -> Iterator[Deed]:
    names = {ref.id: ref.name for ref in slots.held}

    def act(doing: Doing) -> Note:
        id_ = doing.answers["skill"]
        state = slots.state.put("skills", id_, None).put("ratings", f"skill:{id_}", None)
        if choice := Slotted.find(state, id_):
            state = choice.taken_from(state)
        return Note(f"Gave up {names[id_]}", f"It frees {worded(slots.filled[id_])}", state)

    if names:
        yield Deed(
            "free-slot",
            "Give one up",
            "Give up a slot skill",
            act,
            [
                Input(
                    "skill",
                    "Skill",
                    "choice",
                    options=[Option(*pair) for pair in names.items()],
                    required=True,
                )
            ],
            button="Give it up",
            dm_only=True,
            at_creation=True,
            free_at_creation=True,
        )


def _type_chance(state: State, ref: SkillRef, doing: Doing) -> Note:
    chance = doing.answers["chance"]
    typed = None if chance is None else Rated(name=ref.name, rating=chance)
    summary = f"Set {ref.name} at {chance}%" if typed else f"Left {ref.name} to its ability"
    return Note(summary, "", state.put("ratings", f"skill:{ref.id}", typed))


class Taking(Chapter):
    def panels(self, figures: Figures) -> Iterable[Panel]:
        slots = Slots(figures)
        lines = [
            Line(
                name,
                note=", ".join(ref.name for ref in slots.held if pool in slots.filled[ref.id]),
                gauge=(slots.used(pool), slots.size(pool)),
                alarming=slots.free(pool) < 0,
            )
            for pool, name in POOLS.items()
        ]
        if held := [t.name for t in origins(figures) if t.key in figures.state.traits]:
            lines.append(Line("Origins", note=", ".join(held)))
        deeds = [origins_deed(figures), *_taking(slots), numbers_deed(figures), *_freeing(slots)]
        yield Panel("slots", "Slots", lines, deeds=deeds)

    def deeds(self, figures: Figures) -> Iterable[tuple[str, Deed]]:
        for ref in Slots(figures).held:
            what = f"skill:{ref.id}"
            typed = figures.state.ratings.get(what)
            ask = Input(
                "chance",
                "Chance, in percent",
                "number",
                typed.rating if typed else None,
                "It includes any racial bonus. Left empty, it comes from the ability.",
                low=0,
                high=200,
            )
            act = partial(_type_chance, figures.state, ref)
            title = f"The chance of {ref.name}"
            yield what, Deed(f"chance-{ref.id}", "Type a chance", title, act, [ask], dm_only=True)

    def faults(self, figures: Figures) -> Iterable[str]:
        slots = Slots(figures)
        for ref in slots.held:
            if unmet := slots.unmet(ref.skill):
                yield f"{ref.name}: {unmet}"
        for pool, name in POOLS.items():
            if slots.free(pool) < 0:
                yield f"Too few {name} slots: {slots.used(pool)} needed, of {slots.size(pool)}."
