import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connections
from procrastinate.contrib.django import app


def run_periodic_tasks(*, seconds_late=0):
    """Run each in a thread, as a worker would. Returns the names of those that failed."""
    app.perform_import_paths()
    failed = []
    with ThreadPoolExecutor(1) as thread:
        for periodic in app.periodic_registry.periodic_tasks.values():
            run = thread.submit(periodic.task, timestamp=int(time.time()) - seconds_late)
            if run.exception():
                failed.append(periodic.task.name)
        thread.submit(connections.close_all)
    return failed
