"""Where a character stands in one skill or stat, for setting several side by side."""

from dataclasses import dataclass
from functools import lru_cache

from rules.catalogue.held import key_of
from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.catalogue.schema import Skill, Stat
from rules.checks.rolls import Actor, Attempt
from rules.errors import Refusal
from rules.names import Index, plain, split_subject
from rules.sheet.lines import GameSheets, Sheet, SkillLine
from rules.values import Value

MOST_GUESSES = 8


@dataclass(frozen=True, slots=True)
class Ability:
    """A stat or a skill. A skill without a subject matches any: Musician, on any instrument."""

    of: Stat | SkillRef

    @property
    def name(self) -> str:
        return self.of.name

    @property
    def what(self) -> str:
        return f"stat:{self.of.key}" if isinstance(self.of, Stat) else f"skill:{self.of.id}"

    @property
    def is_rolled(self) -> bool:
        return self.of.rollable if isinstance(self.of, Stat) else bool(self.of.skill.rating_base)


@dataclass(frozen=True, slots=True)
class AbilityScore:
    ability: Ability
    rating: Value | None = None
    """As it would be rolled now, wounds and all. None if there is no such number."""
    line: SkillLine | None = None
    note: str = ""
    """Why it cannot be rolled, or what the number takes for granted."""
    rolled_as: str = ""
    """The title of a stat's roll, which may differ from the stat's name: Fitness Feat."""

    @property
    def name(self) -> str:
        return self.rolled_as or self.ability.name

    @property
    def is_untrained(self) -> bool:
        return self.line is not None and self.line.level is None

    @property
    def can_roll(self) -> bool:
        return self.ability.is_rolled and self.rating is not None

    @property
    def sort_key(self) -> tuple[bool, int, int]:
        """A sort key, higher being better. Levels break ties, and order skills with no rating."""
        level = self.line.level if self.line else None
        total = self.rating.total if self.rating else 0
        return self.rating is not None, total, -1 if level is None else level


def ability_of(rulebook: Rulebook, what: str) -> Ability:
    kind, _, key = what.partition(":")
    return Ability(rulebook.stats[key] if kind == "stat" else SkillRef(rulebook.skills[key]))


def score_in(system: GameSheets, who: Actor, sheet: Sheet, ability: Ability) -> AbilityScore:
    if isinstance(ability.of, Stat):
        found = [_in_stat(sheet, ability.of)]
    else:
        lines = _lines(sheet, ability.of) or system.skill_lines(sheet.state, [ability.of])
        found = [AbilityScore(Ability(line.ref), line.rating, line) for line in lines]
    return max((_as_rolled(system, who, each) for each in found), key=lambda each: each.sort_key)


def _in_stat(sheet: Sheet, stat: Stat) -> AbilityScore:
    """A number that weapons change is given for the way of fighting that is best at it."""
    if ways := [
        way for way in sheet.fighting.ways if stat.key in way.numbers and not stat.rollable
    ]:
        best = max(ways, key=lambda way: way.numbers[stat.key].total)
        return AbilityScore(Ability(stat), best.numbers[stat.key], note=best.name)
    line = sheet.stats.get(stat.key)
    return AbilityScore(Ability(stat), line.value if line else None)


def _lines(sheet: Sheet, ref: SkillRef) -> list[SkillLine]:
    return [line for line in sheet.skills if ref.id in (line.ref.id, key_of(line.ref.id))]


def _as_rolled(system: GameSheets, who: Actor, found: AbilityScore) -> AbilityScore:
    if found.is_untrained and found.ability.is_rolled and found.rating is None:
        return AbilityScore(found.ability, None, found.line, "It takes training.")
    if not found.can_roll:
        return found
    line, ability = found.line, found.ability
    if line and found.is_untrained and line.ref.id not in who.state.skills:
        # A subject that is not on the sheet is rolled as the bare skill.
        ability = Ability(SkillRef(line.ref.skill))
    try:
        rating = system.check(who, Attempt(what=ability.what), None).rating
        title = "" if line else system.offer(who, ability.what, opposed=False).title
    except Refusal as refusal:
        return AbilityScore(ability, None, line, refusal.message)
    # A roll that cannot fail has no rating of its own.
    return AbilityScore(ability, rating if rating.parts else found.rating, line, rolled_as=title)


def _entries(rulebook: Rulebook) -> list[Stat | Skill]:
    return [*rulebook.stats.values(), *rulebook.skills.values()]


@lru_cache(maxsize=32)
def _index(rulebook: Rulebook) -> Index[Stat | Skill]:
    index = Index[Stat | Skill]("skill or stat")
    for entry in _entries(rulebook):
        index.add(entry, entry.name, entry.aliases)
    return index


def guesses(rulebook: Rulebook, text: str) -> list[str]:
    """The names that an unfinished or misspelt one may stand for, likeliest first."""
    typed = plain(text)
    places = {
        entry.name: min(found)
        for entry in _entries(rulebook)
        if (
            found := [
                spelling.index(typed)
                for spelling in map(plain, (entry.name, *entry.aliases))
                if typed and typed in spelling
            ]
        )
    }
    names = sorted(places, key=lambda name: (places[name], name))
    return names[:MOST_GUESSES] or _index(rulebook).nearest(split_subject(text)[0])


def find_ability(rulebook: Rulebook, text: str) -> Ability:
    """The ability meant by a name, an alias, or an unambiguous part of one."""
    if rulebook.is_stat(text):
        return Ability(rulebook.find_stat(text))
    if rulebook.is_skill(text):
        return Ability(SkillRef(rulebook.named_skill(text)))
    name, subject = split_subject(text)
    if subject and rulebook.is_skill(name):
        return Ability(rulebook.find_skill(text))
    match guesses(rulebook, text):
        case [only] if not subject:
            return find_ability(rulebook, only)
        case []:
            raise Refusal(f"There is no skill or stat called “{text[:60]}”.")
    raise Refusal("Which of these do you mean?")
