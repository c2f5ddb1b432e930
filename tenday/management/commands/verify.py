from dataclasses import asdict
from typing import Any

from django.core.management import CommandError
from django.template.defaultfilters import pluralize

from characters.audit import Discrepancy, audit
from characters.management.output import ReportCommand
from characters.models import Character


class Command(ReportCommand):
    help = "Check that every character, deleted ones too, is the sum of its ledger."

    def handle(self, **options: Any) -> None:
        checked, differing, lines = 0, [], []
        for character, found in audit():
            checked += 1
            if found:
                differing.append(_data(character, found))
                lines += [_heading(character), *(f"  {each}" for each in found)]
        counted = f"{checked:,} character{pluralize(checked)}"
        data = {"ok": not differing, "checked": checked, "differing": differing}
        if not checked:
            lines = ["There is no character here to check. Is this the right data folder?"]
        lines = lines or [f"Checked {counted}, and none differs from its ledger."]
        self.report(data, lines, as_json=options["json"])
        if differing:
            raise CommandError(
                f"The sheet differs from the ledger for {len(differing)} of {counted}."
            )


def _is_deleted(character: Character) -> bool:
    return bool(character.deleted_at or character.campaign.deleted_at)


def _heading(character: Character) -> str:
    which = f"character {character.pk}{', deleted' * _is_deleted(character)}"
    return f"{character} ({which}) in {character.campaign} (campaign {character.campaign_id})"


def _data(character: Character, found: list[Discrepancy]) -> dict[str, Any]:
    return {
        "id": character.pk,
        "name": character.name,
        "campaign": character.campaign_id,
        "deleted": _is_deleted(character),
        "differences": [asdict(each) for each in found],
    }
