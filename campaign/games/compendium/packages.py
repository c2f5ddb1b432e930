"""A package's rules, in words."""

from collections.abc import Iterator

from rules.catalogue.held import HeldTrait
from rules.catalogue.package_contents import alternatives, names, requirements, teaching
from rules.catalogue.packages import Kit, Package
from rules.catalogue.rulebook import Rulebook
from rules.names import either


def _kit(rulebook: Rulebook, package: Package, kit: Kit) -> str:
    if kit.gold:
        return f"{rulebook.spell(kit.gold)} gold"
    subjects = {
        pick.skill: f"the chosen {wanted.label.lower()}"
        for pick in package.skills
        if (wanted := rulebook.skills[pick.skill].subject)
    }
    items = ["the chosen weapons"] * kit.with_arms + [i.format_map(subjects) for i in kit.items]
    return ", ".join(items).lower()


def terms(rulebook: Rulebook, package: Package) -> Iterator[tuple[str, str]]:
    """Each heading with its text."""
    points = rulebook.words["points"]
    yield "Price", f"{package.price} {points}"
    yield "Requires", either(requirements(rulebook, package) or ["nothing"], "and")
    if rule := package.admission:
        consolation = either(rulebook.skills[key].name for key in rule.consolation)
        getting_in = (
            f"A {rulebook.words['roll']} of those stats' average against {rule.difficulty}: "
            f"{rule.tries} tries at {rule.fee} {points} each. The fees go towards the price, or "
            f"if every try fails to {consolation}"
        )
        yield "Getting in", getting_in
    if rulebook.catalogue.package_levels_are_bought:
        yield f"{rulebook.words.a_level(1).capitalize()} in", names(rulebook, package.skills)
        to_buy = package.must_reach
    else:
        yield "Teaches", teaching(rulebook, package)
        to_buy = {}
    for choice in package.choices:
        among = "; ".join(each.name for each in alternatives(rulebook, choice).values())
        yield f"{choice.name}: choose {choice.count}{', paid apart' * choice.paid_apart}", among
    if package.extras:
        yield f"Optional, for {package.extras.price}", names(rulebook, package.extras.skills)
    needed = [f"{rulebook.skills[key].name} {level}" for key, level in to_buy.items()]
    if wanted := package.repertoire:
        needed.append(f"{wanted.name} to the number of {rulebook.spell(wanted.count)}")
    if needed:
        yield "Before play, of those taken", either(needed, "and")
    if package.easier_again:
        easier = either((rulebook.skills[key].name for key in package.easier_again), "and")
        yield "1 easier to start again", easier
    if package.includes:
        held = (HeldTrait(key=i.trait, level=i.level, subject=i.subject) for i in package.includes)
        yield "Brings, for no points", either(map(rulebook.trait_name, held), "and")
    if package.kits:
        yield "Comes with", "; or ".join(_kit(rulebook, package, kit) for kit in package.kits)
