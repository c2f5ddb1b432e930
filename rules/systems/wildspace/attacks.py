"""What ropes and known weaknesses do to an attack, in a fight or from the sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.catalogue.held import key_of
from rules.catalogue.rulebook import Rulebook
from rules.checks.procedure import Procedure
from rules.checks.rolls import Actor, Attempt
from rules.errors import Refusal
from rules.game import Chapter
from rules.names import plain
from rules.operations.inputs import Answers, Input
from rules.systems.percentile.combat.fighter import attack_skills
from rules.systems.percentile.rolling.check import Ending, PercentileCheck
from rules.systems.percentile.rolling.roller import Roller
from rules.systems.percentile.rolling.terms import NEITHER, Factor, ForTheResult
from rules.systems.percentile.skills.weapons import Strike
from rules.systems.wildspace import aloft
from rules.systems.wildspace.weaknesses import Studied, weaknesses
from rules.values import Part, signed

ROPES = "climbing_combat"
HEIGHT, REAR, STUDIED = "height", "rear", "studied"


def _labelled(book: Rulebook, row: str) -> str:
    return f"{book.charts[ROPES].row(row).name} ({aloft.modifier(book, row)} to hit)"


def switch(book: Rulebook, row: str) -> Input:
    return Input(row, _labelled(book, row), "switch")


def height(book: Rulebook) -> Input:
    names = {NEITHER: "Level with them"} | {row: _labelled(book, row) for row in ("above", "below")}
    return Input.choice(HEIGHT, "Height", names, NEITHER)


def is_defenceless(book: Rulebook, target: Actor) -> bool:
    return bool(aloft.place_of(target.state)) and not book.is_on("climbers_defend")


@dataclass(frozen=True, slots=True)
class AttackModifiers:
    """One attack's modifiers. The text gives points, each worth `percent_per_point` percent."""

    book: Rulebook
    attacker: Actor
    answers: Answers
    target: Actor | None = None

    @property
    def _studied(self) -> Studied | None:
        known = weaknesses(self.attacker.state, self.attacker.today)
        named = plain(self.target.name) if self.target else ""
        return known.get(named) or known.get(self.answers.get(STUDIED, "").removeprefix("of:"))

    @property
    def _climbing(self) -> list[Part]:
        return (
            [self.book.row_part(ROPES, "climbing")] if aloft.place_of(self.attacker.state) else []
        )

    def _ropes(self) -> list[Part]:
        rows = [row for row in ("above", "below") if self.answers.get(HEIGHT) == row]
        is_off = self.target and aloft.is_off_balance(self.target.state)
        rows += [aloft.OFF_BALANCE] if is_off or self.answers.get(aloft.OFF_BALANCE) else []
        rows += [REAR] if self.answers.get(REAR) else []
        parts = self._climbing + [self.book.row_part(ROPES, row) for row in rows]
        if self.book.is_on("climbing_modifiers_stack"):
            return parts
        ranked = sorted(parts, key=lambda part: part.amount)
        return [p for p in ranked[:1] if p.amount < 0] + [p for p in ranked[-1:] if p.amount > 0]

    def to_hit(self) -> list[Part]:
        """The modifiers to the attack's chance, in percent."""
        scale = self.book.part("", "percent_per_point")
        points = [*self._ropes(), *(self._studied.to_hit(self.book).parts if self._studied else ())]
        return [
            replace(
                scale,
                label=p.label,
                amount=p.amount * scale.amount,
                note=f"{signed(p.amount)} to hit",
            )
            for p in points
        ]

    def tell_damage(self, end: Ending) -> None:
        parts = self._climbing + (self._studied.lasting(self.book) if self._studied else [])
        if end.won and parts:
            told = ", ".join(f"{signed(part.amount)} for {part.label.lower()}" for part in parts)
            end.say(f"Damage: {told}.")


class WeaponTest(Strike):
    """An attack rolled from the sheet. A target who has a sheet need not be described."""

    def asks(self, *, opposed: bool) -> Sequence[Factor]:
        off_balance = replace(
            switch(self.book, aloft.OFF_BALANCE), about="stranger" if opposed else ""
        )
        inputs = [height(self.book), switch(self.book, REAR), off_balance]
        if known := weaknesses(self.actor.state, self.actor.today):
            names = {NEITHER: "Nobody"} | {f"of:{id_}": each.name for id_, each in known.items()}
            inputs.append(Input.choice(STUDIED, "Using the weakness of", names, NEITHER))
        return [*super().asks(opposed=opposed), *map(ForTheResult, inputs)]

    def check(self, attempt: Attempt, opponent: Actor | None) -> PercentileCheck:
        if aloft.is_off_balance(self.actor.state):
            raise Refusal(f"{self.actor.name} is off balance, and can only regain it or fall.")
        self.edge = AttackModifiers(self.book, self.actor, attempt.answers, opponent)
        if opponent and is_defenceless(self.book, opponent):
            attempt = attempt.but(opposed=False)
        return super().check(attempt, opponent)

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        return [*super().modifiers(answers, other), *self.edge.to_hit()]

    def conclude(self, end: Ending) -> None:
        super().conclude(end)
        self.edge.tell_damage(end)
        if end.won and (target := self.edge.target) and aloft.place_of(target.state):
            end.say(f"{target.name} must make a climbing check, or lose their balance.")


class Attacks(Chapter):
    def procedure(self, actor: Actor, what: str) -> Procedure | None:
        kind, _, id_ = what.partition(":")
        is_attack = kind == "skill" and key_of(id_) in attack_skills(self.book)
        if is_attack and not self.book.skills[key_of(id_)].resisted_by:
            return WeaponTest(self.game, actor, what)
        return None
