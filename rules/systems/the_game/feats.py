"""Feats: of attributes, of the senses, of lifting, and of winning someone over."""

from collections.abc import Sequence
from itertools import combinations

from rules.catalogue.rulebook import SkillRef
from rules.character.figures import Figures
from rules.checks.plain import Rolled
from rules.checks.procedure import MODIFIER, Procedure, situations_in, switches_for, typed
from rules.checks.rolls import Actor, Attempt, Certain, Check
from rules.checks.under import Test
from rules.errors import Refusal
from rules.names import either
from rules.operations.inputs import Input, grouped_options
from rules.systems.the_game.d20 import D20, SIDES, fumble_range
from rules.systems.the_game.epithets import best_known
from rules.systems.the_game.figures import ATTRIBUTES, HEAVIEST, share_of_max_lift
from rules.systems.the_game.rolls import chosen, from_chart
from rules.systems.the_game.stakes import Stakes
from rules.values import Part, Value, signed

BASE = 10
LIFTED_FREELY = 50
"""Percent of Max Lift."""
WITNESSED = Input(
    "witnessed",
    "There are witnesses",
    "switch",
    help="The hardest Feats earn renown, if they are seen.",
)
ATTITUDE = Input("attitude", "Their attitude", "number", 0, "Above 0 if they are well disposed.")


class Feat(Procedure):
    """The base class of every kind of Feat."""

    @property
    def difficulty(self) -> Input:
        return from_chart(self.book, "feat_difficulty", "difficulty", "Difficulty", "normal")

    @property
    def onlookers(self) -> list[Input]:
        names = {epithet.id: epithet.name for epithet in best_known(self.actor.state)}
        if len(names) < 2:
            return [WITNESSED]
        known_as = Input.choice("epithet", "Witnesses tell of", names)
        return [WITNESSED, known_as]

    @staticmethod
    def targets(attributes: Sequence[str]) -> list[str]:
        kinds = ("roll:{}", "stat:{}", "stat:{}_bonus")
        return [*(kind.format(key) for key in attributes for kind in kinds), "roll:*"]

    def score(self, attributes: Sequence[str], attempt: Attempt) -> Value:
        """The score to roll under. Permanent effects are in the bonus already, so are skipped."""
        effects, targets = self.figures.effects, self.targets(attributes)
        situations = situations_in(attempt.answers)
        if ban := effects.ban(targets, situations):
            raise Refusal(ban)
        counted = list(effects.parts([target for target in targets if target.startswith("stat:")]))
        more = (part for part in effects.parts(targets, situations) if part not in counted)
        return Value((Part("Base", BASE), self._bonus(attributes))).plus(*more)

    def _bonus(self, attributes: Sequence[str]) -> Part:
        stats = [self.book.stats[f"{key}_bonus"] for key in attributes]
        amounts = [self.figures.totals[stat.key] for stat in stats]
        rule = next(filter(None, (self.figures.stats[stat.key].rule for stat in stats)), "")
        if len(stats) == 1:
            return Part(stats[0].name, amounts[0]).under(rule)
        each = ", ".join(f"{s.name} {signed(n)}" for s, n in zip(stats, amounts, strict=True))
        # Fractions are discarded, so a negative average rounds towards 0.
        return Part("Average bonus", int(sum(amounts) / len(amounts)), each).under(rule)

    def attempted(self, title: str, score: Value, used: Sequence[str], attempt: Attempt) -> D20:
        difficulty = chosen(attempt, self.difficulty)
        score = score.plus(
            self.book.row_part("feat_difficulty", difficulty), typed(attempt.answers)
        )
        known = [epithet.id for epithet in best_known(self.actor.state)]
        named = attempt.answers.get("epithet")
        epithet = str(named) if named in known else next(iter(known), "")
        witnessed = bool(attempt.answers.get(WITNESSED.key))
        stakes = Stakes(self.figures, difficulty, used, witnessed, epithet, self.actor.today)
        test = Test(self.actor.name, title, score, SIDES)
        return D20(test, fumble_range(self.figures), sequel=stakes.settle)

    @property
    def risk(self) -> str:
        rows = [row for row in self.book.charts["feat_penalty"].rows if row.number > 0]
        costs = ", ".join(f"{row.name} {signed(-row.number)}" for row in rows)
        return f"Failing a hard Feat lowers the attribute for weeks: {costs}." if rows else ""


class AttributeFeat(Feat):
    """A Feat of one attribute or several, which always include `first` if it is given."""

    def __init__(self, figures: Figures, actor: Actor, first: str = "") -> None:
        super().__init__(figures, actor)
        self.first = [first] if first else []
        self.title, self.summary = f"{self._names(self.first)} Feat" if first else "Feat", self.risk

    def _names(self, attributes: Sequence[str]) -> str:
        return either((self.book.stat_names[key] for key in attributes), "and")

    @property
    def using(self) -> Input:
        rest = [key for key in ATTRIBUTES if key not in self.first]
        choices: dict[str, dict[str, str]] = {}
        for count in range(1, len(ATTRIBUTES) + 1):
            groups = ([*self.first, *more] for more in combinations(rest, count - len(self.first)))
            heading = f"The average of {count}" if count > 1 else ""
            choices[heading] = {"+".join(group): self._names(group) for group in groups}
        # A field named "attributes" would hide that property of its form, which htmx reads.
        return Input(
            "using", "Using", "choice", next(iter(choices[""])), options=grouped_options(choices)
        )

    def inputs(self) -> list[Input]:
        switches = switches_for(self.figures, self.targets(self.first or ATTRIBUTES))
        return [self.using, self.difficulty, MODIFIER, *switches, *self.onlookers]

    def check(self, attempt: Attempt, opponent: Actor | None) -> Check:
        used = chosen(attempt, self.using).split("+")
        return self.attempted(f"{self._names(used)} Feat", self.score(used, attempt), used, attempt)


class SenseFeat(Feat):
    """A Feat of a given sense, or of the one chosen in the form."""

    def __init__(self, figures: Figures, actor: Actor, ref: SkillRef | None = None) -> None:
        super().__init__(figures, actor)
        usable = (s for s in self.book.skills.values() if not s.retired or figures.level_in(s.key))
        senses = (SkillRef(skill) for skill in usable if "sense" in skill.tags)
        self.senses = {s.id: Rolled(figures, f"skill:{s.id}") for s in ([ref] if ref else senses)}
        if not self.senses:
            raise Refusal("No skill is a sense.")
        first, *others = self.senses.values()
        self.title = "Sense Feat" if others else first.name

    @property
    def sense(self) -> Input:
        names = {id_: rolled.name.removeprefix("Sense: ") for id_, rolled in self.senses.items()}
        return Input.choice("sense", "Sense", names)

    def inputs(self) -> list[Input]:
        targets = [target for rolled in self.senses.values() for target in rolled.targets]
        inputs = [self.difficulty, MODIFIER, *switches_for(self.figures, targets), *self.onlookers]
        return [self.sense, *inputs] if len(self.senses) > 1 else inputs

    def check(self, attempt: Attempt, opponent: Actor | None) -> Check:
        rolled = self.senses[chosen(attempt, self.sense)]
        return self.attempted(
            rolled.name, rolled.rating(situations_in(attempt.answers)), (), attempt
        )


class Lifting(Feat):
    title, used = "Lifting Feat", ("fitness",)

    def __init__(self, figures: Figures, actor: Actor) -> None:
        super().__init__(figures, actor)
        most = figures.totals["max_lift"]
        self.summary = (
            f"Up to {max(0, most) * LIFTED_FREELY // 100} kg takes no roll. "
            f"Above {most} kg, the DM says whether it can be tried, and how hard it is."
        )

    @property
    def weight(self) -> Input:
        most = min(max(1, self.figures.totals["max_lift"]), HEAVIEST)
        return Input("weight", "Weight in kg", "number", most, low=1, high=HEAVIEST)

    def inputs(self) -> list[Input]:
        switches = switches_for(self.figures, self.targets(self.used))
        return [self.weight, MODIFIER, self.difficulty, *switches, *self.onlookers]

    def check(self, attempt: Attempt, opponent: Actor | None) -> Check:
        kilograms = typed(attempt.answers, self.weight).amount
        percent = share_of_max_lift(self.figures, kilograms)
        if percent <= LIFTED_FREELY:
            return Certain(self.title, f"{kilograms} kg is no more than half of Max Lift.")
        share = f"{percent}% of Max Lift"
        strain = self.book.part(f"{kilograms} kg", "lifting_modifier", share, percent=percent)
        score = self.score(self.used, attempt).plus(strain)
        return self.attempted(f"Lifting {kilograms} kg", score, self.used, attempt)


class Reaction(Feat):
    """A Reaction Check. It has an attitude in place of a difficulty, and so no stakes."""

    title, used = "Reaction Check", ("charisma",)
    summary = "To persuade, impress or intimidate someone."

    def inputs(self) -> list[Input]:
        return [ATTITUDE, MODIFIER, *switches_for(self.figures, self.targets(self.used))]

    def check(self, attempt: Attempt, opponent: Actor | None) -> Check:
        score = self.score(self.used, attempt).plus(
            typed(attempt.answers, ATTITUDE), typed(attempt.answers)
        )
        return D20(Test(self.actor.name, self.title, score, SIDES), fumble_range(self.figures))
