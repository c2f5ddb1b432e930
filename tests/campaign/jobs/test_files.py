from io import SEEK_END, BytesIO
from random import Random

import pytest

from campaign.jobs.files import PIECE_BYTES, discard, open_file, store
from campaign.jobs.models import FileKind, Job, State
from tests.factories import client_for

CONTENT = Random(1).randbytes(3 * PIECE_BYTES + 5)


@pytest.fixture
def job(table):
    job = Job.objects.create(owner=table.dm.user, state=State.DONE, file_name="a.zip")
    store(job, FileKind.RESULT, BytesIO(CONTENT))
    return job


def test_any_part_of_a_stored_file_reads_as_it_was_written(job):
    file, random = open_file(job, FileKind.RESULT), Random(2)
    assert file.seek(0, SEEK_END) == len(CONTENT)
    edges = [(PIECE_BYTES - 1, 2), (PIECE_BYTES, 1), (len(CONTENT) - 1, 9), (len(CONTENT) + 1, 9)]
    anywhere = [(random.randrange(len(CONTENT)), random.randrange(600_000)) for _ in range(20)]
    for start, length in edges + anywhere:
        file.seek(start)
        assert file.read(length) == CONTENT[start : start + length]


def test_storing_again_replaces_only_the_file_of_that_kind(job):
    store(job, FileKind.UPLOAD, BytesIO(b"in"))
    store(job, FileKind.RESULT, BytesIO(b"out"))
    assert [open_file(job, kind).read() for kind in FileKind] == [b"in", b"out"]


def test_a_download_fetches_each_piece_as_it_is_sent(table, job, django_assert_num_queries):
    response = client_for(table.dm).get(
        f"{job.get_absolute_url()}file/", HTTP_ACCEPT_ENCODING="gzip"
    )
    assert int(response["Content-Length"]) == len(CONTENT)
    sent = iter(response.streaming_content)
    with django_assert_num_queries(1):
        first = next(sent)
    assert first + b"".join(sent) == CONTENT


def test_a_file_that_is_deleted_while_it_is_read_does_not_just_end(job):
    file = open_file(job, FileKind.RESULT)
    file.read(10)
    discard(job.pk, FileKind.RESULT)
    with pytest.raises(OSError, match="deleted"):
        file.read()
