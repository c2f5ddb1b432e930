import os

import psutil
import pytest

from campaign.subprocesses import Crashed, OverLimit, Pool
from rules.errors import Refusal


def counting(*, progress):
    for number in (1, 2, 3):
        progress(number)
    raise Refusal("No more.", field="count")


def hoarding(megabytes):
    hoarding.kept = b"x" * (megabytes * 10**6)
    return b"%d" % os.getpid()


def pid():
    return b"%d" % os.getpid()


def niceness():
    return b"%d" % os.nice(0)


def spinning():
    while True:
        pass


@pytest.fixture
def pool():
    return Pool(megabytes=200, seconds=30, idle_megabytes=100, niceness=10)


def test_a_process_has_lower_priority_is_used_again_and_is_replaced_if_it_dies(pool):
    first = pool.run(pid)
    assert pool.run(pid) == first != pid()
    assert int(pool.run(niceness)) == max(os.nice(0), 10)
    with pytest.raises(Crashed, match="status 3"):
        pool.run(os._exit, 3)
    assert pool.run(pid) != first


def test_progress_and_a_refusal_reach_the_caller(pool):
    seen = []
    with pytest.raises(Refusal, match="No more") as refusal:
        pool.run(counting, progress=seen.append)
    assert (seen, refusal.value.field) == ([1, 2, 3], "count")


def test_a_process_that_has_grown_is_not_kept_and_one_past_the_limit_is_stopped(pool):
    assert not psutil.pid_exists(int(pool.run(hoarding, 100)))
    first = int(pool.run(pid))
    with pytest.raises(OverLimit):
        pool.run(hoarding, 300)
    assert not psutil.pid_exists(first)


def test_endless_work_is_stopped():
    with pytest.raises(OverLimit):
        Pool(megabytes=200, seconds=0.05, idle_megabytes=100).run(spinning)
