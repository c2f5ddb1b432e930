"""Skills that are bought by the percent, ranked by level, and raised by an exact roll."""

from rules.catalogue.held import HeldSkill
from rules.catalogue.rulebook import SkillRef
from rules.catalogue.schema import Stat
from rules.character import retirement
from rules.character.figures import Figures
from rules.character.learning import Learning
from rules.character.state import State
from rules.systems.percentile.membership import guild_for


class PercentileLearning(Learning):
    is_rolled = True

    def in_guild(self, figures: Figures, ref: SkillRef) -> bool:
        """Whether the character is in a guild for the skill, and so uses the guild's ranks."""
        return guild_for(figures.state, ref) is not None

    def rank(self, figures: Figures, ref: SkillRef) -> str:
        if not (level := figures.level(ref)):
            return "Untrained"
        labels = self.book.charts["guild_labels" if self.in_guild(figures, ref) else "skill_labels"]
        return band.name if (band := labels.band(level)) else ""


def raised_skill(figures: Figures, ref: SkillRef, points: int) -> State:
    """Raise a skill for free, up to its cap. One that lacks its specialty stays as it is."""
    state, skill, level = figures.state, ref.skill, figures.level(ref) or 0
    gain = min(points, figures.highest(ref) - level)
    if retirement.obstacle(figures.rulebook, state, ref):
        return state
    if gain <= 0 or (skill.subject and skill.subject.required and not ref.subject):
        return state
    if typed := state.ratings.get(f"skill:{ref.id}"):
        state = state.put("ratings", f"skill:{ref.id}", typed.but(rating=typed.rating + gain))
    held = state.skills.get(ref.id, HeldSkill(subject=ref.subject))
    return state.put("skills", ref.id, held.but(level=level + gain))


def raised_attribute(state: State, stat: Stat, points: int) -> State:
    if stat.key not in state.stats or (gain := min(points, stat.high - state.stats[stat.key])) <= 0:
        return state
    return state.put("stats", stat.key, state.stats[stat.key] + gain)
