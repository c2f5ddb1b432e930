"""A retired entry stays on the sheets that have it, and cannot be newly taken."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rules.catalogue.held import key_of
from rules.catalogue.named import Named
from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.character.grants import grants
from rules.character.state import State
from rules.errors import Refusal

N = TypeVar("N", bound=Named)


def on_offer(entries: Iterable[N]) -> list[N]:
    return [entry for entry in entries if not entry.retired]


def _why(entry: Named) -> str:
    return f"{entry.name} is retired, and cannot be newly taken."


def require_on_offer(entry: Named) -> None:
    if entry.retired:
        raise Refusal(_why(entry))


def obstacle(rulebook: Rulebook, state: State, ref: SkillRef) -> str:
    """Why a skill cannot be started. One that is part paid or granted has been started."""
    if not ref.skill.retired or ref.id in state.skills:
        return ""
    return "" if any(g.ref.id == ref.id for g in grants(rulebook, state)) else _why(ref.skill)


def _newly_taken(rulebook: Rulebook, before: State, after: State) -> Iterator[str]:
    for id_ in after.skills.keys() - before.skills.keys():
        if rulebook.skills[key_of(id_)].retired:
            yield obstacle(rulebook, before, rulebook.skill_ref(id_, after.skills))
    had = [held.key for held in before.traits.values()]
    has = [held.key for held in after.traits.values()]
    for key in set(has):
        if rulebook.traits[key].retired and has.count(key) > had.count(key):
            yield _why(rulebook.traits[key])


def require_none_taken(rulebook: Rulebook, before: State, after: State) -> None:
    if reasons := sorted(filter(None, _newly_taken(rulebook, before, after))):
        raise Refusal(reasons[0])
