"""What the sheet says under an attribute, beyond its name and its buttons."""

from collections.abc import Iterator

from rules.catalogue.held import HeldTrait
from rules.catalogue.rulebook import Rulebook
from rules.catalogue.schema import Trait
from rules.character.effects import amount_at
from rules.checks.rolls import Remark
from rules.game import Chapter
from rules.names import either
from rules.systems.world_of_empire import picks
from rules.values import signed


class Remarks(Chapter):
    def trait_remarks(self, held: HeldTrait) -> Iterator[Remark]:
        trait = self.book.traits[held.key]
        if held.key in picks.TWICE:
            yield from _rolled_twice(self.book, held)
        for rule in (*trait.certainties, *trait.bans):
            if held.level >= rule.from_level:
                yield Remark(rule.reason)
        if trait.missing_rule and "creation_only" not in trait.tags:
            missing = f"Not in the rulebook: {trait.missing_rule}."
            yield Remark(" ".join([*_modifiers(self.book, trait, held.level), missing]))


def _rolled_twice(rulebook: Rulebook, held: HeldTrait) -> Iterator[Remark]:
    names = either((pick.name for pick in picks.in_force(rulebook, held)), "and")
    yield Remark(f"The {'better' if held.key == 'lucky' else 'worse'} of two dice for {names}.")
    if (unnamed := held.level - 1 - len(picks.named(rulebook, held))) > 0:
        rolls = "One more roll is" if unnamed == 1 else f"{unnamed} more rolls are"
        yield Remark(f"{rolls} still to be named: ask the DM to correct the sheet.", is_fault=True)
    for problem in picks.problems(rulebook, held):
        yield Remark(problem, is_fault=True)


def _modifiers(rulebook: Rulebook, trait: Trait, level: int) -> Iterator[str]:
    """The numbers that the DM needs in order to apply a missing rule."""
    for effect in trait.effects:
        kind, _, key = effect.targets[0].partition(":")
        if kind == "stat" and (amount := amount_at(effect.amount, level)):
            stat = rulebook.stats[key]
            when = f" ({rulebook.situations[effect.when].name.lower()})" if effect.when else ""
            yield f"{stat.name} {signed(amount)}{stat.unit}{when}."
