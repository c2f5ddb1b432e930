"""How far the typesetter has come. WeasyPrint tells that only to its log."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LOG = logging.getLogger("weasyprint.progress")


@contextmanager
def counting_pages(report: Callable[[int], None]) -> Iterator[None]:
    """Report the number of each new page, as it is laid out."""
    furthest = 0

    def overhear(record: logging.LogRecord) -> bool:
        nonlocal furthest
        match record.args:
            case (int(number),) if "Page" in record.msg and number > furthest:
                furthest = number
                report(number)
        return False

    level = LOG.level
    LOG.setLevel(logging.INFO)
    LOG.addFilter(overhear)
    try:
        yield
    finally:
        LOG.removeFilter(overhear)
        LOG.setLevel(level)
