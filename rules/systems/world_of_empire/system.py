"""World of Empire, as Tenday sees it."""

from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.character.levies import Levy
from rules.character.state import Item, State
from rules.checks.rolls import Attempt, Button, Check, Contestant, Offer
from rules.creation.protocol import Circumstances
from rules.game import Game
from rules.operations.inputs import Input
from rules.sheet.lines import Sheet, SkillLine, StatLine, TraitLine, points_paid
from rules.systems.world_of_empire import attempts, decisions, gear, learning, notes
from rules.systems.world_of_empire.combat import fighter
from rules.systems.world_of_empire.combat.encounters import Combat
from rules.systems.world_of_empire.combat.ways import fighting
from rules.systems.world_of_empire.conditions import WoeConditions
from rules.systems.world_of_empire.creation.builder import Builder
from rules.systems.world_of_empire.downtime.engine import WoeDays
from rules.systems.world_of_empire.figures import NEVER_GIFTED, Figures, rank, targets_of
from rules.systems.world_of_empire.picks import pick_faults
from rules.systems.world_of_empire.procedures import procedures
from rules.systems.world_of_empire.remarks import remarks
from rules.systems.world_of_empire.teams import Teams
from rules.systems.world_of_empire.tithe import levies
from rules.systems.world_of_empire.trait_prices import trait_points
from rules.systems.world_of_empire.usual_gear import usual_gear


class WorldOfEmpire(Game):
    data = Path(__file__).parent / "data"
    gear_kinds = gear.KINDS
    rolls_under = False

    figures_class = Figures
    days_class = WoeDays
    conditions_class = WoeConditions
    groups_class = Teams
    encounters_class = Combat

    def sheet(self, state: State) -> Sheet:
        book = self.rulebook
        figures = Figures(book, state)
        stats = {
            key: StatLine(stat, figures.stats[key], figures.effects.switches(_targets(key)))
            for key, stat in book.stats.items()
            if stat.formula or key in state.stats
        }
        ids = {*state.skills, *figures.skills}
        skills = [_skill_line(figures, book.skill_ref(id_, state.skills)) for id_ in ids]
        traits = [
            TraitLine(
                held,
                book.traits[held.key],
                book.trait_name(held),
                points_paid(state, held) or trait_points(figures, held),
                list(remarks(book, held)),
            )
            for held in state.traits.values()
        ]
        skills.sort(key=lambda line: (line.ref.name.casefold(), line.ref.id))
        traits.sort(key=lambda line: (line.trait.kind != "positive", line.trait.name, line.name))
        buttons: dict[str, list[Button]] = {}
        for found in procedures(figures).values():
            if found.button:
                buttons.setdefault(found.source, []).append(Button(found.what, found.button))
        return Sheet(
            book,
            state,
            stats,
            skills,
            traits,
            buttons,
            fighting=fighting(figures),
            item_notes=notes.item_notes(figures),
            decisions=[decision for decision, _ in decisions.open_decisions(book, state)],
        )

    def skill_lines(self, state: State, refs: list[SkillRef]) -> list[SkillLine]:
        figures = Figures(self.rulebook, state)
        return [_skill_line(figures, ref) for ref in refs]

    def with_skill(self, state: State, ref: SkillRef, level: int | None, progress: int) -> State:
        return learning.with_skill(self.rulebook, state, ref, level, progress)

    def credit(self, state: State, ref: SkillRef, points: int) -> State:
        return learning.credit(Figures(self.rulebook, state), ref, points)

    def average(self) -> State:
        stats = (stat.key for stat in self.rulebook.rolled_stats if not stat.optional)
        return State(stats=dict.fromkeys(stats, int(self.rulebook.settings["average_stat"].value)))

    def usual_gear(self, item: Item) -> Item | None:
        return usual_gear(self.rulebook, item)

    def equipped(self, state: State) -> State:
        return decisions.equipped(state)

    def decide(self, state: State, key: str, answer: str) -> State:
        return decisions.decide(self.rulebook, state, key, answer)

    def builder(self, draft: object, state: State, circumstances: Circumstances) -> Builder:
        return Builder(self, draft, state, circumstances)

    def faults(self, state: State) -> list[str]:
        figures = Figures(self.rulebook, state)
        return [*_trait_faults(self.rulebook, state), *learning.skill_faults(figures)]

    def levies(self, state: State) -> list[Levy]:
        return levies(self.rulebook, state)

    def offer(self, actor: Contestant, what: str, *, opposed: bool) -> Offer:
        return attempts.offer(self.rulebook, actor, what, opposed=opposed)

    def opposition(
        self, actor: Contestant, attempt: Attempt, opponent: Contestant | None
    ) -> list[Input]:
        return attempts.opposition(self.rulebook, actor, attempt, opponent)

    def check(self, actor: Contestant, attempt: Attempt, opponent: Contestant | None) -> Check:
        return attempts.check(self.rulebook, actor, attempt, opponent)


def _targets(stat_key: str) -> list[str]:
    """The situations that change Attack and the like are shown with the ways of fighting."""
    return [] if stat_key in fighter.STATS else [f"stat:{stat_key}", f"roll:{stat_key}"]


def _skill_line(figures: Figures, ref: SkillRef) -> SkillLine:
    level = figures.level(ref)
    others = {use: figures.rating(ref, use=use) for use in ref.skill.other_bases}
    return SkillLine(
        ref,
        level,
        "Known" if ref.skill.cap == level == 0 else rank(level),
        figures.rating(ref),
        learning.next_step(figures, ref),
        extra_dice="2d6" if "reaction" in ref.skill.tags else "",
        other_ratings={use: rating for use, rating in others.items() if rating},
        switches=figures.effects.switches(targets_of(ref)),
        granted_by="" if level is None else figures.skills[ref.id].granted_by,
        note=notes.skill_note(figures, ref),
    )


def _trait_faults(rulebook: Rulebook, state: State) -> Iterator[str]:
    yield from pick_faults(rulebook, state)
    held = sorted(state.traits.values(), key=lambda trait: trait.id)
    for first, second in combinations(held, 2):
        trait = rulebook.traits[first.key]
        one, other = rulebook.trait_name(first), rulebook.trait_name(second)
        apart = first.target and second.target and first.target != second.target
        if second.key in trait.excludes and not apart:
            yield f"{one} and {other} exclude each other."
        elif first.key == second.key and not trait.repeatable:
            yield f"{trait.name} can be taken only once."
    for gift in held:
        if gift.key == "gifted_at_skill":
            skill = rulebook.skills[gift.target.partition(":")[0]]
            if skill.rating_base is None or not NEVER_GIFTED.isdisjoint(skill.tags):
                yield f"Nobody is Gifted at {skill.name}: it takes a rating, and no weapon."
        if gift.key in ("better_statistic", "worse_statistic") and gift.target not in state.stats:
            yield f"{rulebook.trait_name(gift)} needs a primary stat."
