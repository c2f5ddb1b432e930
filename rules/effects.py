"""The bonuses and penalties that a character carries, found by what they act on."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from rules import formulas
from rules.grants import standings
from rules.names import plain
from rules.rulebook import Rulebook
from rules.schema import Amount, Effect, Situation
from rules.state import HeldTrait, State
from rules.values import Part


def amount_at(amount: Amount, level: int) -> int:
    match amount:
        case int():
            return amount
        case str():
            return formulas.evaluate(amount, {"level": level})
    return amount[min(level, len(amount)) - 1] if level else 0


@dataclass(frozen=True, slots=True, eq=False)
class Modifier:
    source: str
    amount: int
    when: str | None = None


@dataclass(frozen=True, slots=True)
class Switch:
    """A situation that would change a number, or rule a roll out."""

    situation: Situation
    amount: int
    bans: bool = False


class Effects:
    def __init__(self, rulebook: Rulebook, state: State) -> None:
        self._rulebook = rulebook
        self._state = state
        self._situations = dict(rulebook.situations)
        self._by_target: dict[str, list[Modifier]] = defaultdict(list)
        for trait in state.traits.values():
            effects = (self._narrowed(e, trait) for e in rulebook.traits[trait.key].effects)
            self.add(rulebook.trait_name(trait), effects, trait.level, trait.target)
        self.skills = standings(rulebook, state)
        for held in self.skills.values():
            self.add(f"{held.ref.name} {held.level}", held.ref.skill.effects, held.level)
        for condition in state.conditions.values():
            self.add(condition.name, condition.effects, 1)

    def _narrowed(self, effect: Effect, trait: HeldTrait) -> Effect:
        """The effect, tied to a situation of this trait's own if its subject calls for one."""
        general = self._situations.get(effect.when or "")
        if not (general and general.per_subject and trait.subject):
            return effect
        key, name = f"{general.key}_{plain(trait.subject)}", f"{general.name}: {trait.subject}"
        self._situations[key] = general.model_copy(update={"key": key, "name": name})
        return effect.model_copy(update={"when": key})

    def add(self, source: str, effects: Iterable[Effect], level: int, subject: str = "") -> None:
        for effect in effects:
            if amount := amount_at(effect.amount, level):
                modifier = Modifier(source, amount, effect.when)
                for target in effect.targets:
                    self._by_target[target.replace("$", subject)].append(modifier)

    def _on(self, targets: Iterable[str]) -> Iterable[Modifier]:
        """An effect counts once, however many of the targets it names."""
        return dict.fromkeys(m for target in targets for m in self._by_target.get(target, ()))

    def parts(self, targets: Iterable[str], situations: Collection[str] = ()) -> Iterator[Part]:
        """What always applies to these targets, and what applies in these situations."""
        for modifier in self._on(targets):
            if modifier.when is None:
                yield Part(modifier.source, modifier.amount)
            elif modifier.when in situations:
                note = self._situations[modifier.when].name
                yield Part(modifier.source, modifier.amount, note)

    def switches(self, targets: Collection[str]) -> list[Switch]:
        """The situations that matter to these targets, and no others."""
        amounts: dict[str, int] = defaultdict(int)
        for modifier in self._on(targets):
            if modifier.when:
                amounts[modifier.when] += modifier.amount
        banned = {when for _, when, _ in self._bans(targets) if when}
        return [
            Switch(situation, amounts[key], key in banned)
            for key, situation in self._situations.items()
            if amounts[key] or key in banned
        ]

    def ban(self, targets: Collection[str], situations: Collection[str] = ()) -> str:
        """Why these targets cannot be rolled, if they cannot."""
        for trait, when, reason in self._bans(targets):
            if when is None or when in situations:
                return f"{self._rulebook.trait_name(trait)}: {reason}"
        return ""

    def _bans(self, targets: Collection[str]) -> Iterator[tuple[HeldTrait, str | None, str]]:
        for trait in self._state.traits.values():
            for ban in self._rulebook.traits[trait.key].bans:
                if trait.level >= ban.from_level and not set(ban.targets).isdisjoint(targets):
                    yield trait, ban.when, ban.reason
