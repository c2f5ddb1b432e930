"""Skills bought a level at a time, from level 1."""

from rules.catalogue.held import MAX_LEVEL, HeldSkill
from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.character import retirement
from rules.character.figures import Figures
from rules.character.state import State
from rules.errors import Refusal
from rules.sheet.lines import Step
from rules.values import Part, Value


class Learning:
    """A level costs the `level_price` setting. The first also costs the skill's base cost."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.book = rulebook

    def price(self, ref: SkillRef, level: int) -> Value:
        skill = ref.skill
        label = self.book.words.a_level(level).capitalize()
        own = self.book.part(label, "level_price", level=level, difficulty=skill.difficulty)
        least = Part("No level is free", max(0, 1 - own.amount))
        base = Part("Base cost", skill.base_cost * (level == 1)).under(skill.rule("base_cost"))
        return Value((own,)).under(skill.rule("difficulty")).plus(least, base)

    def obstacle(self, figures: Figures, ref: SkillRef, level: int) -> str:
        """Why this character cannot buy this level, if they cannot."""
        if retired := retirement.obstacle(self.book, figures.state, ref):
            return retired
        highest = MAX_LEVEL if ref.skill.cap is None else ref.skill.cap
        return f"{ref.name} stops at {highest}." if level > highest else ""

    def rank(self, figures: Figures, ref: SkillRef) -> str:
        return "" if figures.level(ref) else "Untrained"

    def note(self, figures: Figures, ref: SkillRef) -> str:
        """What a skill's rule comes to for this character."""
        return ""

    def step(self, figures: Figures, ref: SkillRef) -> Step:
        held = figures.state.skills.get(ref.id, HeldSkill())
        level = (held.level or 0) + 1
        price, obstacle = self.price(ref, level), self.obstacle(figures, ref, level)
        # A price that has fallen below what was paid leaves one point to pay, and loses none.
        return Step(level, price, min(held.progress, price.total - 1), obstacle)

    def credit(self, figures: Figures, ref: SkillRef, points: int) -> State:
        held = figures.state.skills.get(ref.id, HeldSkill(subject=ref.subject))
        level, left = held.level or 0, held.progress + points
        while left:
            if obstacle := self.obstacle(figures, ref, level + 1):
                if left >= points:
                    raise Refusal(obstacle)
                raise Refusal(f"{obstacle} Spend at most {points - left}.", field="points")
            if left < (price := self.price(ref, level + 1).total):
                break
            level, left = level + 1, left - price
        return figures.state.put("skills", ref.id, held.but(level=level or None, progress=left))

    def written(self, state: State, ref: SkillRef, level: int | None, progress: int) -> State:
        """A skill copied onto a sheet, free of charge."""
        if not 0 <= (level or 0) <= MAX_LEVEL:
            raise Refusal(f"{ref.name} must be from 0 to {MAX_LEVEL}.")
        if not 0 <= progress < (price := self.price(ref, (level or 0) + 1).total):
            raise Refusal(f"The next level of {ref.name} costs {price}: less than that is paid.")
        held = HeldSkill(subject=ref.subject, level=level, progress=progress)
        return state.put("skills", ref.id, held)
