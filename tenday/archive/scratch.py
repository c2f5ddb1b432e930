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


class DiskMap(Mapping[int, V]):
    """It iterates in the order of its keys."""

    def __init__(self, database: sqlite3.Connection, number: int) -> None:
        self._database, self._table = database, f"map_{number}"
        self._execute("CREATE TABLE {} (key INTEGER PRIMARY KEY, value BLOB)")

    def _execute(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self._database.execute(sql.format(self._table), values)

    def __setitem__(self, key: int, value: V) -> None:
        self._execute("REPLACE INTO {} VALUES (?, ?)", key, pickle.dumps(value))

    def __getitem__(self, key: int) -> V:
        if not (found := self._execute("SELECT value FROM {} WHERE key = ?", key).fetchone()):
            raise KeyError(key)
        return pickle.loads(found[0])  # type: ignore[no-any-return]  # noqa: S301 (pickled above)

    def __iter__(self) -> Iterator[int]:
        return (key for (key,) in self._execute("SELECT key FROM {} ORDER BY key"))

    def __len__(self) -> int:
        return int(self._execute("SELECT count(*) FROM {}").fetchone()[0])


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
