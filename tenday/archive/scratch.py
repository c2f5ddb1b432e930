"""Mappings on disk, for what an export or an import must remember of every row.

They are in a temporary SQLite database, which keeps 2 MB in memory and is deleted when it closes.
PostgreSQL's temporary tables would not do: an export's transaction is read-only.
"""

import pickle
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import count
from typing import Any, TypeVar

from rules.errors import Refusal

V = TypeVar("V")

_unpickle: Callable[[bytes], Any] = pickle.loads  # Only of what this process has pickled.


class DiskMap(Mapping[int, V]):
    """A mapping in a SQLite table. It iterates in the order of its keys."""

    def __init__(self, database: sqlite3.Connection, number: int) -> None:
        self._database, self._table = database, f"map_{number}"
        database.execute(f"CREATE TABLE {self._table} (key INTEGER PRIMARY KEY, value BLOB)")

    def _select(self, what: str, clause: str = "ORDER BY key", *values: int) -> sqlite3.Cursor:
        return self._database.execute(f"SELECT {what} FROM {self._table} {clause}", values)  # noqa: S608

    def __setitem__(self, key: int, value: V) -> None:
        replace = f"REPLACE INTO {self._table} VALUES (?, ?)"  # noqa: S608
        self._database.execute(replace, (key, pickle.dumps(value)))

    def __getitem__(self, key: int) -> V:
        if not (found := self._select("value", "WHERE key = ?", key).fetchone()):
            raise KeyError(key)
        value: V = _unpickle(found[0])
        return value

    def __iter__(self) -> Iterator[int]:
        return (key for (key,) in self._select("key"))

    def values(self) -> Iterator[V]:  # type: ignore[override]
        """In one query, where `Mapping` would make one for each key."""
        return (_unpickle(value) for (value,) in self._select("value"))

    def __len__(self) -> int:
        return int(self._select("count(*)", "").fetchone()[0])


NewMap = Callable[[], DiskMap[Any]]


@contextmanager
def scratch_space() -> Iterator[NewMap]:
    """Gives a function that makes maps. They last until the end of the block."""
    with closing(sqlite3.connect("")) as database:
        numbers = count()
        try:
            yield lambda: DiskMap(database, next(numbers))
        except sqlite3.OperationalError as error:
            raise Refusal(f"The server’s temporary folder cannot be used: {error}.") from error
