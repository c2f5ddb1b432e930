"""House rules as they are stored, and how they are laid over a catalogue."""

import hashlib
import json
from typing import Any, Self

from pydantic import JsonValue, ValidationError

from rules.catalogue.catalogue import Catalogue
from rules.catalogue.house_rules import checking, shapes
from rules.catalogue.house_rules.sections import SECTIONS, Section
from rules.catalogue.named import Named
from rules.catalogue.references import suggestion
from rules.catalogue.schema import Chart, Skill
from rules.errors import Refusal
from rules.records import Changeable

Patch = dict[str, JsonValue]
"""Fields of an entry, as JSON: those that differ from the game's, or all of an added one's."""

SINGLE = {"settings": "value", "stats": "formula"}
"""The sections that store one value in place of a patch, each with that value's field."""


class HouseRules(Changeable):
    """Only what differs from the game, so that a correction to the game reaches the rest.

    Everything is by key. A key that the game does not have is an entry that the DM added.
    """

    settings: dict[str, bool | int | str] = {}
    stats: dict[str, str] = {}
    """Formulas."""
    charts: dict[str, dict[str, Patch]] = {}
    """The `number` or `name` of each row that differs."""
    tables: dict[str, tuple[str, ...] | Patch] = {}
    """Just the rows, if nothing else differs."""
    situations: dict[str, Patch] = {}
    skills: dict[str, Patch] = {}
    traits: dict[str, Patch] = {}
    packages: dict[str, Patch] = {}

    @property
    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps(self.stored, sort_keys=True).encode()).hexdigest()

    def with_entry(self, section: str, entry: Named, shipped: Named | None) -> Self:
        """These rules with an entry added or changed. `shipped` is None for one of the DM's own."""
        kept = _difference(SECTIONS[section], entry, shipped)
        others = self.without(section, entry.key)
        if kept is None:
            return others
        return others.but(**{section: getattr(others, section) | {entry.key: kept}})

    def without(self, section: str, key: str) -> Self:
        """These rules with an entry back as the game has it, or gone if the game has none."""
        return self.but(**{section: {k: v for k, v in getattr(self, section).items() if k != key}})

    def laid_over(self, catalogue: Catalogue) -> Catalogue:
        """The catalogue with these rules applied and validated.

        A refusal names the faulty entry.
        """
        changed = self._merged(catalogue, strict=True)
        checking.check(changed, catalogue)
        return changed

    def applied_to(self, catalogue: Catalogue) -> Catalogue:
        """Apply rules that were validated when saved. Changes that no longer fit are skipped."""
        return self._merged(catalogue, strict=False)

    def known_to(self, catalogue: Catalogue) -> Self:
        """These rules without their changes to what the game no longer has."""
        applied, rules = self.applied_to(catalogue), type(self)()
        for section in SECTIONS.values():
            now, shipped = section.of(applied), section.of(catalogue)
            for key in getattr(self, section.key).keys() & now.keys():
                rules = rules.with_entry(section.key, now[key], shipped.get(key))
        return rules

    def _merged(self, catalogue: Catalogue, *, strict: bool) -> Catalogue:
        sections = {}
        for section in SECTIONS.values():
            shipped, changed = section.of(catalogue), {}
            for key, kept in getattr(self, section.key).items():
                try:
                    changed[key] = _entry(section, key, kept, catalogue, strict=strict)
                except Refusal:
                    if strict:
                        raise
            by_name = sorted(changed.items(), key=lambda pair: (pair[1].name.casefold(), pair[0]))
            sections[section.key] = tuple((shipped | dict(by_name)).values())
        return catalogue.model_copy(update=sections)


def _difference(section: Section, entry: Named, shipped: Named | None) -> Any:
    """What to store for an entry, or None if it is as the game has it."""
    if isinstance(entry, Chart) and isinstance(shipped, Chart):
        rows = {
            row.key: {k: v for k, v in row if v != getattr(shipped.row(row.key), k)}
            for row in entry.rows
        }
        return {key: patch for key, patch in rows.items() if patch} or None
    brief = entry.model_dump(mode="json", exclude_defaults=True)
    if shipped is None:
        return {f: brief[f] for f in (*section.fields, *section.own_fields) if f in brief}
    written = entry.model_dump(mode="json") | brief
    patch = {f: written[f] for f in section.fields if getattr(entry, f) != getattr(shipped, f)}
    if section.key in SINGLE:
        return patch.get(SINGLE[section.key])
    return tuple(patch["rows"]) if patch.keys() == {"rows"} else patch or None


def _patch(section: Section, kept: Any, shipped: Named | None, *, strict: bool) -> Patch:
    if section.key in SINGLE:
        return {SINGLE[section.key]: kept}
    if isinstance(shipped, Chart):
        names = {row.key: row.name for row in shipped.rows}
        if strict and (unknown := sorted(kept.keys() - names.keys())):
            raise Refusal(f"It has no row “{unknown[0][:60]}”.{suggestion(unknown[0], names)}")
        rows = (row.model_dump() | kept.get(row.key, {}) | {"key": row.key} for row in shipped.rows)
        return {"rows": list(rows)}
    return kept if isinstance(kept, dict) else {"rows": list(kept)}


def _entry(section: Section, key: str, kept: Any, catalogue: Catalogue, *, strict: bool) -> Named:
    entries = section.of(catalogue)
    shipped = entries.get(key)
    if shipped is None and not (section.is_open and isinstance(kept, dict) and "name" in kept):
        hint = suggestion(key, {entry.key: entry.name for entry in entries.values()})
        raise Refusal(f"There is no {section.called(catalogue)} called “{key[:60]}”.{hint}")
    with checking.at(section.called(catalogue), shipped.name if shipped else str(kept["name"])):
        patch = _patch(section, kept, shipped, strict=strict)
        allowed = (*section.fields, *(() if shipped else section.own_fields))
        if fixed := sorted(patch.keys() - set(allowed)):
            hint = suggestion(fixed[0], {field: field for field in allowed})
            raise Refusal(f"“{fixed[0][:60]}” cannot be set here.{hint}")
        try:
            entry = section.model.model_validate({**dict(shipped or {}), **patch, "key": key})
        except ValidationError as error:
            raise Refusal(shapes.in_words(error)) from None
    if isinstance(entry, Skill) and {*entry.tags} & {*catalogue.kinds_without_levels}:
        entry = entry.model_copy(update={"cap": 0})
    if shipped is None:
        return entry.model_copy(update={"by_dm": "added"})
    changed = tuple(f for f in patch if f != "retired" and getattr(entry, f) != getattr(shipped, f))
    if isinstance(entry, Chart) and isinstance(shipped, Chart):
        moved = tuple(row.key for row in entry.rows if row.number != shipped.row(row.key).number)
        entry = entry.model_copy(update={"changed_rows": moved})
    return entry.model_copy(update={"by_dm": "changed" if changed else None, "changed": changed})
