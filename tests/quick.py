"""`--quick`: a part of the suite that reaches every package in a few minutes.

It has every test that needs no database, and the first few of each other file. It leaves out
those that are marked `slow`, and those that start a browser.
"""

from collections import defaultdict

import pytest

FROM_EACH_FILE = 2


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help=__doc__.splitlines()[0])


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes seconds, so --quick leaves it out")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        chosen = {*_quick(items)}
        config.hook.pytest_deselected(items=[item for item in items if item not in chosen])
        items[:] = [item for item in items if item in chosen]


def _quick(items):
    taken = defaultdict(set)
    for item in items:
        if item.get_closest_marker("slow") or "playwright" in item.fixturenames:
            continue
        functions = taken[item.path]
        if not _needs_database(item):
            yield item
        elif len(functions) < FROM_EACH_FILE and item.originalname not in functions:
            functions.add(item.originalname)
            yield item


def _needs_database(item):
    fixtures = {"db", "transactional_db"}
    return item.get_closest_marker("django_db") or not fixtures.isdisjoint(item.fixturenames)
