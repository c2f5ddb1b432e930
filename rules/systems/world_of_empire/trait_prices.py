"""What an attribute costs, or is worth, to one character."""

from rules.catalogue.held import HeldTrait
from rules.catalogue.schema import Trait
from rules.expressions.creation_dice import bounds
from rules.systems.world_of_empire.figures import Figures
from rules.values import Part, Value, value

AVERAGE_WILLPOWER = 11


def willpower_discount(figures: Figures) -> int:
    return max(0, (figures.natural.get("willpower", 0) - AVERAGE_WILLPOWER) // 2)


def is_doubled(figures: Figures, held: HeldTrait) -> bool:
    tags = figures.rulebook.traits[held.key].tags
    return "overconfident_doubles" in tags and figures.state.trait_level("overconfident") > 0


def list_price(trait: Trait, held: HeldTrait) -> int | None:
    costs = next((form.costs for form in trait.variants if form.key == held.variant), trait.costs)
    if not costs:
        return None
    return costs[0] * held.level if trait.per_point else costs[held.level - 1]


def trait_points(figures: Figures, held: HeldTrait, bought_at: int | None = None) -> Value:
    """`bought_at` is the list price of the day on which it was taken."""
    trait = figures.rulebook.traits[held.key]
    listed = list_price(trait, held) if bought_at is None else bought_at
    if listed is None:
        return value("The DM sets the price", 0)
    points = value("List price", listed).under(trait.rule("costs", "variants"))

    if is_doubled(figures, held):
        points = points.plus(Part("Doubled by Overconfident", listed))
    if "willpower_discount" in trait.tags:
        discount = min(points.total, willpower_discount(figures))
        points = points.plus(Part("Strong Willpower", -discount, "1 for every 2 above 11"))
    if held.key == "better_statistic":
        _, highest = bounds(str(figures.rulebook.settings["stat_dice"].value))
        over = max(0, figures.natural.get(held.target, 0) - highest)
        dearer = Part(f"{over} over the dice's maximum", listed * over)
        points = points.plus(dearer.under(figures.rulebook.settings["stat_dice"].rule()))
    return points
