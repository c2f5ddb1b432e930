"""Levels gained, newest first: those trained while days passed, and those in the ledger."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from campaign.models import Member
from characters import access
from characters.history.services import ROLLING
from characters.models import Character, Entry, Milestone
from journal.timeline.moments import LevelMoment, Window, in_batches
from rules.catalogue.held import key_of
from rules.catalogue.rulebook import Rulebook, SkillRef

IN_PLAY = {"spend", "deed", "advance", "encounter_move", "encounter_cast", *ROLLING}
"""The actions that earn a level. Making a character or correcting a sheet does not."""


def trained(member: Member, window: Window) -> Iterator[LevelMoment]:
    """Levels gained in training. A milestone can be a loss, so each is compared with the last."""
    same_skill = Milestone.objects.filter(
        action=OuterRef("action"), character=OuterRef("character"), skill=OuterRef("skill")
    ).order_by("-day", "-pk")
    milestones: QuerySet[Any] = (
        Milestone.objects.filter(window.matching("day"), character__in=_cast(member, window))
        .annotate(
            who=F("character__name"),
            previous=Subquery(same_skill.filter(pk__lt=OuterRef("pk")).values("level")[:1]),
            final=Subquery(same_skill.values("level")[:1]),
        )
        .order_by("-day", "-pk")
    )
    for batch in in_batches(milestones):
        starts = _starting_levels({each.action_id for each in batch if each.previous is None})
        for each in batch:
            before = each.previous
            if before is None:
                # A report leaves out a skill that ended where it began.
                before = starts.get((each.action_id, each.character_id, each.skill), each.final)
            if _is_gain(before, each.level):
                yield LevelMoment(each.day, each.character_id, each.who, each.skill, each.level)


def earned(member: Member, window: Window) -> Iterator[LevelMoment]:
    """Levels bought with points, or won by a roll or an operation."""
    trained_too = Milestone.objects.filter(
        action=OuterRef("action"), character=OuterRef("character")
    )
    entries = (
        Entry.objects.filter(
            window.matching("action__day"),
            ~Exists(trained_too),
            character__in=_cast(member, window),
            action__kind__in=IN_PLAY,
            changes__contains=[{"section": "skills"}],
            undoes=None,
            undone_by=None,
        )
        .annotate(who=F("character__name"), day=F("action__day"))
        .order_by("-day", "-pk")
    )
    rulebook = member.campaign.system.rulebook
    for batch in in_batches(entries):
        for entry in batch:
            for skill, level in _gains(rulebook, entry):
                yield LevelMoment(entry.day, entry.character_id, entry.who, skill, level)  # type: ignore[attr-defined]


def _cast(member: Member, window: Window) -> QuerySet[Character]:
    readable = access.readable_characters(member)
    return readable.filter(pk=window.character) if window.character else readable


def _starting_levels(advances: set[int]) -> dict[tuple[int, int, str], int | None]:
    reported = Character.everyone.filter(reports__party_report__action__in=advances)
    rows = reported.values_list("reports__party_report__action", "pk", "reports__told__steps")
    return {
        (action, character, step["skill"]): step.get("before")
        for action, character, steps in rows
        for step in steps or ()
    }


def _gains(rulebook: Rulebook, entry: Entry) -> Iterator[tuple[str, int]]:
    for change in (change for change in entry.changes if change["section"] == "skills"):
        before, after = change.get("before") or {}, change.get("after") or {}
        # House rules may since have dropped a skill that nobody holds any more.
        skill = rulebook.skills.get(key_of(change["key"]))
        if skill and _is_gain(before.get("level"), after.get("level")):
            yield SkillRef(skill, after.get("subject", "")).name, after["level"]


def _is_gain(before: int | None, after: int | None) -> bool:
    """None is untrained."""
    return after is not None and (before is None or after > before)
