"""Which entries refer to which, for the links at the foot of a panel."""

from campaign.games.compendium.contents import Entry
from rules.catalogue.package_contents import skill_keys
from rules.catalogue.packages import Package
from rules.catalogue.rulebook import Rulebook
from rules.catalogue.schema import Article, Chart, Skill, Stat, Trait
from rules.expressions import formulas

Links = dict[str, list[Entry]]
"""Entries under a heading that says how they are related. Empty headings are not shown."""


def _stats_in(rulebook: Rulebook, *written: str | None) -> list[Entry]:
    read = {name for formula in written if formula for name in formulas.names(formula)}
    return [stat for stat in rulebook.stats.values() if stat.key in read]


def _acting_on(rulebook: Rulebook, targets: set[str]) -> list[Entry]:
    sources: list[Skill | Trait] = [*rulebook.traits.values(), *rulebook.skills.values()]
    return [s for s in sources if any(targets.intersection(e.targets) for e in s.effects)]


def charts_of(rulebook: Rulebook, *targets: str) -> list[Chart]:
    return [chart for chart in rulebook.charts.values() if set(targets) & set(chart.about)]


def _articles_on(rulebook: Rulebook, target: str) -> list[Entry]:
    return [article for article in rulebook.articles.values() if target in article.about]


def about(rulebook: Rulebook, entry: Article | Chart) -> Links:
    skills = (s for s in rulebook.skills.values() if f"skill:{s.key}" in entry.about)
    stats = (s for s in rulebook.stats.values() if f"stat:{s.key}" in entry.about)
    articles = (a for a in rulebook.articles.values() if entry.key in a.charts and a is not entry)
    return {"See also": [*articles, *skills, *stats]}


def of_skill(rulebook: Rulebook, skill: Skill) -> Links:
    skills = rulebook.skills
    targets = {f"{kind}:{skill.key}" for kind in ("skill", "cap", "learn")}
    targets |= {f"{kind}:{tag}" for kind in ("tag", "learn") for tag in skill.tags}
    relatives = (
        s for s in skills.values() if s.shares_base == skill.shares_base and s is not skill
    )
    return {
        "Figured from": _stats_in(rulebook, skill.rating_base, *skill.other_bases.values()),
        "Prerequisites": [
            *(rulebook.traits[key] for need in skill.requires for key in need.traits),
            *(skills[key] for need in skill.requires for key in need.skills),
        ],
        "Usually resisted by": [skills[skill.resisted_by]] if skill.resisted_by else [],
        "Can be rolled in place of": [skills[key] for key in skill.covers],
        "Shares its base cost with": list(relatives) if skill.shares_base else [],
        "Changed by": _acting_on(rulebook, targets),
        "In the packages": [
            package
            for package in rulebook.packages.values()
            if skill.key in skill_keys(rulebook, package)
        ],
        "See also": _articles_on(rulebook, f"skill:{skill.key}"),
    }


def of_trait(rulebook: Rulebook, trait: Trait) -> Links:
    return {
        "Cannot be taken with": [
            other
            for other in rulebook.traits.values()
            if other.key in trait.excludes or trait.key in other.excludes
        ],
        "Opens the way to": [
            skill
            for skill in rulebook.skills.values()
            if any(trait.key in need.traits for need in skill.requires)
        ],
    }


def of_stat(rulebook: Rulebook, stat: Stat) -> Links:
    def reads(*written: str | None) -> bool:
        return any(stat.key in formulas.names(formula) for formula in written if formula)

    return {
        "Figured from": _stats_in(rulebook, stat.formula),
        "Goes into": [other for other in rulebook.stats.values() if reads(other.formula)],
        f"{rulebook.words.rating.capitalize()} base of": [
            skill
            for skill in rulebook.skills.values()
            if reads(skill.rating_base, *skill.other_bases.values())
        ],
        "Changed by": _acting_on(rulebook, {f"stat:{stat.key}", f"roll:{stat.key}"}),
        "See also": _articles_on(rulebook, f"stat:{stat.key}"),
    }


def of_package(rulebook: Rulebook, package: Package) -> Links:
    return {
        "Opened by": [rulebook.traits[key] for key in package.backgrounds],
        "Always gives": [
            rulebook.skills[key] for key in dict.fromkeys(pick.skill for pick in package.skills)
        ],
    }
