"""A job's upload and its result. They are kept in the database and moved a piece at a time."""

from io import SEEK_CUR, SEEK_END, SEEK_SET, BufferedReader, RawIOBase
from typing import IO, Any

import psycopg
from django.db import connection, transaction
from django.db.models import QuerySet, Sum

from campaign.jobs.models import FileKind, Job, Piece
from campaign.quotas import bytes_in

PIECE_BYTES = 256 * 1024
INSERT = "INSERT INTO jobs_piece (job_id, kind, start, content) VALUES (%s, %s, %s, %b)"


@transaction.atomic
def store(job: Job, kind: FileKind, file: IO[bytes]) -> None:
    """Keep the whole of `file`, in place of any earlier file of this kind."""
    discard(job.pk, kind)
    file.seek(0)
    start = 0
    # Django's cursor would send each piece as hexadecimal text, which takes three times as long.
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        while content := file.read(PIECE_BYTES):
            cursor.execute(INSERT, [job.pk, str(kind), start, content])
            start += len(content)


def open_file(job: Job, kind: FileKind) -> IO[bytes]:
    """Open a job's file. It is seekable, as `zipfile` needs, and empty if never stored."""
    return BufferedReader(_PieceReader(job.pieces.filter(kind=kind)))


def discard(job_id: int, kind: FileKind) -> None:
    Piece.objects.filter(job=job_id, kind=kind).delete()


class _PieceReader(RawIOBase):
    def __init__(self, pieces: QuerySet[Piece]) -> None:
        self._pieces = pieces.order_by("start").values_list("start", "content")
        self._size: int = pieces.aggregate(size=Sum(bytes_in("content"), default=0))["size"]
        self._position = 0
        self._start, self._content = 0, b""

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        position = offset + {SEEK_SET: 0, SEEK_CUR: self._position, SEEK_END: self._size}[whence]
        if position < 0:
            raise OSError("Cannot seek to before the start of a file")
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._size:
            return 0
        if not 0 <= self._position - self._start < len(self._content):
            if not (piece := self._pieces.filter(start__lte=self._position).last()):
                raise OSError("The job's file was deleted while it was being read")
            self._start, self._content = piece[0], bytes(piece[1])
        offset = self._position - self._start
        part = self._content[offset : offset + len(buffer)]
        buffer[: len(part)] = part
        self._position += len(part)
        return len(part)
