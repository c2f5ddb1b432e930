"""A diary in full, cut into chunks of ten days and compressed, so that one can be read alone."""

import json
import zlib
from collections import defaultdict
from dataclasses import dataclass

from rules.downtime.diary import Diary

CHUNK_DAYS = 10


@dataclass(frozen=True, slots=True)
class DiaryDay:
    day: int
    entries: list[str]
    rolls: list[str]


def cut(diary: Diary, first_day: int) -> dict[int, bytes]:
    """The chunks that are not empty, by their first days."""
    days: dict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for entry in diary.entries:
        days[entry.day][0].append(entry.text)
    for day, roll in diary.dice:
        days[day][1].append(roll)
    chunks = defaultdict(list)
    for day in sorted(days):
        chunks[day - (day - first_day) % CHUNK_DAYS].append((day, *days[day]))
    return {day: zlib.compress(json.dumps(chunk).encode()) for day, chunk in chunks.items()}


def read(packed: bytes | memoryview) -> list[DiaryDay]:
    return [DiaryDay(*day) for day in json.loads(zlib.decompress(packed))]
