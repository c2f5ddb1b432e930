"""The engine's immutable values, which are checked when read and can be stored as JSON."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Changeable(Record):
    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)
