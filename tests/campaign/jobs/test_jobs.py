import os
import signal
from datetime import timedelta
from io import BytesIO
from uuid import uuid4

import pytest
from django.utils import timezone

from campaign.jobs import running, worker
from campaign.jobs.models import FileKind, Job, State
from campaign.jobs.services import clear_expired, start
from campaign.models import Campaign, Member, Role
from tests.campaign.jobs import tasks
from tests.factories import client_for
from tests.tenday.processes import wait_until


def seen(who, job, tail=""):
    return client_for(who).get(job.get_absolute_url() + tail)


@pytest.fixture
def sent(settings, monkeypatch):
    """The workers that were sent for. None comes, so jobs wait."""
    settings.JOBS_INLINE, calls = False, []
    monkeypatch.setattr(worker, "send", lambda: calls.append(1))
    return calls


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
    running.run(job.pk)
    assert Job.objects.get().state == State.FAILED


def test_a_double_click_starts_one_job(table, at_once, sent):
    key = uuid4()
    first, second = at_once(*[lambda: start(table.dm, key, "Shouting", tasks.shout)] * 2)
    assert first == second == Job.objects.get()
    assert len(sent) == 1


def test_sending_the_same_form_again_retries_a_job_that_failed(table, transactional_db, sent):
    key = uuid4()
    start(table.dm, key, "Shouting", tasks.shout)
    Job.objects.update(state=State.FAILED)
    assert start(table.dm, key, "Shouting", tasks.shout).state == State.WAITING
    assert len(sent) == 2


def test_old_jobs_are_cleared_and_each_person_keeps_ten(table):
    start(table.player, uuid4(), "Yesterday's", tasks.shout)
    Job.objects.update(created_at=timezone.now() - timedelta(hours=25))
    recent = start(table.other, uuid4(), "Today's", tasks.shout)
    mine = [start(table.dm, uuid4(), "Mine", tasks.shout) for _ in range(12)]
    clear_expired()
    assert list(Job.objects.order_by("pk")) == [recent, *mine[2:]]


def test_a_waiting_page_asks_again_and_replaces_a_worker_that_never_came(table, sent):
    job = start(table.dm, uuid4(), "Shouting", tasks.shout)
    text = seen(table.dm, job).text
    assert 'hx-trigger="every 1s"' in text
    assert '<noscript><meta http-equiv="refresh"' in text
    assert sent == []
    Job.objects.update(woken_at=timezone.now() - timedelta(minutes=1))
    seen(table.dm, job), seen(table.dm, job)
    assert sent == [1]


def test_two_real_workers_show_progress_while_a_third_job_waits_and_one_dies(
    transactional_db, table, settings, tmp_path
):
    settings.JOBS_INLINE = False
    jobs = [start(table.dm, uuid4(), "Slow", tasks.dawdle, folder=str(tmp_path)) for _ in range(3)]
    try:
        wait_until(lambda: sum(bool(file.read_text()) for file in tmp_path.iterdir()) == 2)
        assert ["33% done" in seen(table.dm, job).text for job in jobs] == [True, True, False]
        assert "Waiting to start" in seen(table.dm, jobs[2]).text

        os.kill(int((tmp_path / f"{jobs[0].pk}.pid").read_text()), signal.SIGKILL)
        wait_until(lambda: "was interrupted" in seen(table.dm, jobs[0]).text)
    finally:
        (tmp_path / "go").touch()
    wait_until(lambda: Job.objects.filter(state=State.DONE).count() == 2)
    assert int(seen(table.dm, jobs[2], "file/").getvalue()) == min(os.nice(0) + 10, 19)
