import os
from datetime import timedelta
from io import BytesIO
from uuid import uuid4

import pytest
from django.db import OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse
from django.utils import timezone

from campaign.jobs import running
from campaign.jobs.models import FileKind, Job, State
from campaign.jobs.services import clear_expired, start
from campaign.models import Campaign, Member, Role, User
from tests.campaign.jobs import tasks
from tests.characters.pages import visit
from tests.factories import client_for, make_character
from tests.tenday.processes import wait_until


def seen(who, job, tail=""):
    return client_for(who).get(job.get_absolute_url() + tail)


@pytest.fixture
def sent(settings, queued):
    """The queue's tasks. No worker comes, so jobs wait."""
    settings.JOBS_INLINE = False
    return queued


def test_a_job_turns_an_upload_into_a_download_and_forgets_the_upload(table):
    job = start(
        table.outsider, uuid4(), "Shouting", tasks.shout, upload=BytesIO(b"hey"), ending="?"
    )
    assert f'href="/jobs/{job.pk}/file/"' in seen(table.outsider, job).text
    response = seen(table.outsider, job, "file/")
    assert response.getvalue() == b"HEY?"
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''Zo%C3%AB.txt"
    assert not job.pieces.filter(kind=FileKind.UPLOAD).exists()


def test_a_job_can_end_in_a_link(table):
    job = start(table.player, uuid4(), "Going", tasks.go_home)
    assert "Done for player." in (text := seen(table.player, job).text)
    assert 'href="/">Go home' in text
    assert seen(table.player, job, "file/").status_code == 404


def test_a_refusal_is_shown_and_a_crash_is_not(table):
    job = start(table.dm, uuid4(), "Reading", tasks.refuse)
    assert "That file is &lt;cut&gt; short." in seen(table.dm, job).text
    with pytest.raises(ValueError, match="secret"):
        start(table.dm, uuid4(), "Breaking", tasks.crash)
    text = seen(table.dm, Job.objects.latest("pk")).text
    assert "Something went wrong" in text
    assert "secret" not in text


@pytest.mark.parametrize("tail", ["", "file/"])
def test_a_job_is_missing_for_everyone_but_its_owner(table, tail):
    job = start(table.player, uuid4(), "Shouting", tasks.shout)
    cast = (table.player, table.dm, table.other, table.spectator, table.outsider)
    assert [seen(who, job, tail).status_code for who in cast] == [200, 404, 404, 404, 404]


@pytest.mark.parametrize("change", ["demoted", "removed", "expired"])
def test_a_file_goes_with_the_role_that_made_it_and_with_time(table, change):
    job = start(table.dm, uuid4(), "Shouting", tasks.shout)
    seat = Member.objects.filter(pk=table.dm.pk)
    if change == "demoted":
        seat.update(role=Role.PLAYER)
    elif change == "removed":
        seat.delete()
    else:
        Job.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert seen(table.dm, job, "file/").status_code == 404


def test_a_job_whose_campaign_was_deleted_while_it_waited_is_refused(table, sent):
    job = start(table.dm, uuid4(), "Going", tasks.go_home)
    Campaign.objects.update(deleted_at=timezone.now())
    running.perform(job.pk, progress=print)
    assert Job.objects.get().state == State.FAILED


def test_a_double_click_starts_one_job(table, at_once, sent):
    key = uuid4()
    first, second = at_once(*[lambda: start(table.dm, key, "Shouting", tasks.shout)] * 2)
    assert first == second == Job.objects.get()
    assert sent.count() == 1


def test_sending_the_same_form_again_retries_a_job_that_failed(table, transactional_db, sent):
    key = uuid4()
    start(table.dm, key, "Shouting", tasks.shout)
    Job.objects.update(state=State.FAILED)
    assert start(table.dm, key, "Shouting", tasks.shout).state == State.WAITING
    assert sent.count() == 2


def test_old_jobs_are_cleared_and_each_person_keeps_ten(table):
    start(table.player, uuid4(), "Yesterday's", tasks.shout)
    Job.objects.update(created_at=timezone.now() - timedelta(hours=25))
    recent = start(table.other, uuid4(), "Today's", tasks.shout)
    mine = [start(table.dm, uuid4(), "Mine", tasks.shout) for _ in range(12)]
    clear_expired()
    assert list(Job.objects.order_by("pk")) == [recent, *mine[2:]]


def test_a_job_that_is_under_way_never_makes_room_for_newer_ones(table, sent):
    slow = start(table.dm, uuid4(), "Importing", tasks.shout, upload=BytesIO(b"years of play"))
    for _ in range(11):
        job = start(table.dm, uuid4(), "Quick", tasks.shout)
        running.perform(job.pk, progress=running.reporter(job.pk))
    running.perform(slow.pk, progress=running.reporter(slow.pk))
    assert seen(table.dm, slow, "file/").getvalue() == b"YEARS OF PLAY!"


@pytest.mark.parametrize("route", ["archive:export", "book:chronicle", "printing:party"])
def test_an_eleventh_job_is_refused_while_ten_are_under_way(table, sent, route):
    make_character(table.player)
    table.campaign.pages.create(kind="recap", title="The ford", text="We crossed.", day=0)
    waiting = [start(table.dm, uuid4(), "Shouting", tasks.shout) for _ in range(10)]
    answer = visit(table.dm, reverse(route, args=[table.campaign.pk])).send()
    assert "You have 10 exports, imports or prints under way." in answer.text
    assert list(Job.objects.order_by("pk")) == waiting


def test_a_waiting_page_asks_again(table, sent):
    text = seen(table.dm, start(table.dm, uuid4(), "Shouting", tasks.shout)).text
    assert 'hx-trigger="every 1s"' in text
    assert '<noscript><meta http-equiv="refresh"' in text


def test_a_job_is_queued_only_if_its_request_commits(table, sent):
    with transaction.atomic():
        job = start(table.dm, uuid4(), "Shouting", tasks.shout)
        assert sent.get().args == {"job_id": job.pk}
        transaction.set_rollback(True)
    assert not sent.exists()


def test_a_lost_database_leaves_a_job_and_its_upload_for_the_next_attempt(table):
    with pytest.raises(OperationalError):
        start(table.dm, uuid4(), "Losing", tasks.lose_database, upload=BytesIO(b"hey"))
    job = Job.objects.get()
    assert not job.is_finished
    assert job.pieces.filter(kind=FileKind.UPLOAD).exists()


def test_changes_are_applied_once_even_by_two_attempts_that_overlap(table, sent):
    job = start(table.dm, uuid4(), "Hiring", tasks.hire)
    tasks.hire(job, print)
    assert Job.objects.get().state == State.DONE
    tasks.hire(job, print)
    running.perform(job.pk, progress=print)
    assert User.objects.filter(username__startswith="hired").count() == 1


def test_the_unfinished_jobs_of_an_older_database_say_that_they_failed(table, sent):
    waiting, begun, done = (
        start(table.dm, uuid4(), "Shouting", tasks.shout, upload=BytesIO(b"hey")) for _ in range(3)
    )
    Job.objects.filter(pk=begun.pk).update(state=State.RUNNING)
    running.perform(done.pk, progress=print)
    loader = MigrationExecutor(connection).loader
    older = loader.project_state(("jobs", "0002_pieces"))
    migration = loader.get_migration("jobs", "0003_queue")
    connection.check_constraints()

    with connection.schema_editor() as editor:
        migration.unapply(older.clone(), editor)
        migration.apply(older, editor)

    for job in (waiting, begun):
        assert "Please start it again" in seen(table.dm, job).text
        assert not job.pieces.exists()
    assert seen(table.dm, done, "file/").getvalue() == b"HEY!"


@pytest.mark.slow
def test_a_real_worker_shows_the_progress_of_two_jobs_while_a_third_waits(table, worker, tmp_path):
    jobs = [start(table.dm, uuid4(), "Slow", tasks.dawdle, folder=str(tmp_path)) for _ in range(3)]
    refused = start(table.dm, uuid4(), "Reading", tasks.refuse)
    try:
        wait_until(lambda: all("33% done" in seen(table.dm, job).text for job in jobs[:2]))
        assert "Waiting to start" in seen(table.dm, jobs[2]).text
    finally:
        (tmp_path / "go").touch()
    wait_until(lambda: not worker.exists())
    assert [job.state for job in Job.objects.order_by("pk")] == [State.DONE] * 3 + [State.FAILED]
    assert "cut&gt; short" in seen(table.dm, refused).text
    assert int(seen(table.dm, jobs[2], "file/").getvalue()) == max(os.nice(0), 10)
