"""Short hashes of content, to detect changes and to use in cache keys."""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, Self

from django.db.models import Model


def fingerprint(content: str | bytes) -> str:
    return sha256(content.encode() if isinstance(content, str) else content).hexdigest()[:20]


@dataclass(frozen=True)
class JsonText:
    """A JSONField's value, serialised and hashed at most once."""

    value: Any

    @classmethod
    def of(cls, row: Model, field: str) -> Self:
        """Cached on the row until the field is reassigned, so never mutate the value in place."""
        value, kept = getattr(row, field), vars(row).get(f"_dumped_{field}")
        if kept is None or kept.value is not value:
            kept = vars(row)[f"_dumped_{field}"] = cls(value)
        assert isinstance(kept, cls)
        return kept

    @cached_property
    def text(self) -> str:
        return json.dumps(self.value)

    @cached_property
    def digest(self) -> str:
        return fingerprint(self.text)
