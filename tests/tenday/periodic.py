import time

from procrastinate.contrib.django import app


def run_periodic_tasks(*, seconds_late=0):
    """Run each in this process, as a worker would. Returns the names of those that failed."""
    app.perform_import_paths()
    failed = []
    for periodic in app.periodic_registry.periodic_tasks.values():
        try:
            periodic.task(timestamp=int(time.time()) - seconds_late)
        except Exception:  # noqa: BLE001
            failed.append(periodic.task.name)
    return failed
