"""What a character has to learn before play, and the points that must be kept for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.catalogue.package_contents import ref_of
from rules.catalogue.packages import Package, Repertoire
from rules.catalogue.rulebook import SkillRef
from rules.expressions import formulas
from rules.systems.world_of_empire.creation.build import WoeBuild
from rules.systems.world_of_empire.creation.skill_prices import LevelOffer, level_offers
from rules.values import counted

GROOMING_PER_VANITY = 2


@dataclass(frozen=True, slots=True)
class Goal:
    """A level to reach in one skill, or a number of skills to know."""

    name: str
    source: str
    has: int
    needs: int
    steps: list[tuple[SkillRef, LevelOffer]]
    """The cheapest purchases that meet the goal."""
    ref: SkillRef | None = None
    among: tuple[SkillRef, ...] = ()
    """For a number of skills, those not yet known."""

    @property
    def met(self) -> bool:
        return self.has >= self.needs

    @property
    def least(self) -> int:
        return sum(offer.price.total for _, offer in self.steps)

    @property
    def expected(self) -> Fraction:
        return sum((offer.expected for _, offer in self.steps), Fraction())

    def is_served_by(self, ref: SkillRef, offer: LevelOffer) -> bool:
        aimed = ref in self.among or (self.ref is not None and self.ref.id == ref.id)
        return aimed and not self.met and offer.level <= self.needs


def _level_goal(build: WoeBuild, ref: SkillRef, level: int, source: str) -> Goal:
    steps = [(ref, offer) for offer in level_offers(build, ref) if offer.level <= level]
    return Goal(ref.name, source, build.figures.level(ref) or 0, level, steps, ref)


def _repertoire_goal(build: WoeBuild, package: Package, wanted: Repertoire) -> Goal:
    refs = [
        SkillRef(skill)
        for skill in build.book.skills.values()
        if wanted.tag in skill.tags and (not skill.retired or skill.key in build.state.skills)
    ]
    unknown = [ref for ref in refs if build.figures.level(ref) is None]
    unknown.sort(key=lambda ref: ref.skill.base_cost)
    needs = min(len(refs), formulas.evaluate(wanted.count, build.figures.totals))
    has = len(refs) - len(unknown)
    steps = [
        (ref, offer) for ref in unknown[: max(0, needs - has)] for offer in level_offers(build, ref)
    ]
    return Goal(wanted.name.capitalize(), package.name, has, needs, steps, among=tuple(unknown))


def _goals(build: WoeBuild) -> Iterator[Goal]:
    for package, enrolment in build.enrolments:
        for pick in (*enrolment.paid_apart, *enrolment.skills):
            if level := package.must_reach.get(pick.skill):
                yield _level_goal(build, ref_of(build.book, pick), level, package.name)
        if package.repertoire:
            yield _repertoire_goal(build, package, package.repertoire)
    if vanity := build.has("vain"):
        grooming = SkillRef(build.book.skills["grooming"])
        yield _level_goal(build, grooming, GROOMING_PER_VANITY * vanity, "Vain")


class Needs:
    def __init__(self, build: WoeBuild) -> None:
        self._build = build
        self.goals = [] if build.waives("levels") else list(_goals(build))
        self.unmet = [goal for goal in self.goals if not goal.met]
        self.least = sum(goal.least for goal in self.unmet)
        self.expected = round(sum(goal.expected for goal in self.unmet))

    def skills_short(self, *counting: str) -> int:
        """How far below the minimum the character is, once the goals are met."""
        build = self._build
        if build.waives("minimum"):
            return 0
        coming = {ref.id for goal in self.unmet for ref, _ in goal.steps}
        return max(0, build.fewest_skills - len(build.counted | coming | {*counting}))

    @property
    def reserve(self) -> int:
        """The fewest points that can finish the character. The cheapest skills cost 1 point."""
        return self.least + self.skills_short()

    @property
    def shortfall(self) -> int:
        return max(0, self.reserve - self._build.points_left)

    def kept_from(self, ref: SkillRef, offer: LevelOffer) -> int:
        """The points that must remain after this purchase, for the goals and the skill minimum."""
        if any(goal.is_served_by(ref, offer) for goal in self.unmet):
            return 0
        short = self.skills_short() if offer.level else self.skills_short(ref.id)
        if short < self.skills_short():
            # With too few points for all the skills, each point can still go to one of them.
            short = min(short, max(0, self._build.points_left - self.least - 1))
        return self.least + short

    @property
    def reason(self) -> str:
        short = self.skills_short()
        purposes = ["the required levels"] if self.least else []
        purposes += [counted(short, "more skill")] if short else []
        return (
            f"Of the {self._build.points_left} skill points left, at least {self.reserve} "
            f"must be kept for {' and '.join(purposes)}, unless the DM waives that."
        )
