import re
import shutil

import pytest
from django.urls import reverse
from playwright.sync_api import expect, sync_playwright

from tests.factories import PASSWORD
from tests.tenday.processes import PATIENCE

CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"]
CHROMIUM_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]

# Playwright's 5 s would time the machine. This stays under the 25 s after which a page reconnects
# to a silent stream, so that doing so cannot hide a lost notice.
expect.set_options(timeout=20_000)
# Milliseconds. PDFs are made at a low priority, so a busy machine keeps them waiting.
PRINTING_PATIENCE = PATIENCE * 1000


def program(*names):
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        pytest.fail(f"Browser tests need {names[0]} on PATH. `./run test` installs it.")
    return found


def launch_chromium(playwright, **options):
    return playwright.chromium.launch(
        executable_path=program(*CHROMIUM_NAMES), args=CHROMIUM_ARGUMENTS, **options
    )


@pytest.fixture(scope="session")
def playwright(django_db_setup):
    """Its browsers close before the test database is dropped."""
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django mistakes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    return launch_chromium(playwright)


@pytest.fixture
def console_errors():
    """What the pages have complained of. A test that provokes an error clears it from here."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def visit(browser, site, console_errors):
    """Open the site in a new browser, logged in as `username` (or as nobody, given None).

    The page takes paths: `page.goto("/campaigns/1/")`.
    """
    contexts = []
    unasked = set()

    def note_request(request):
        if request.url.endswith("/live/") or "tenday-background" in request.headers:
            unasked.add(request.url)

    def note(message):
        url = message.location["url"]
        # A live page tells its viewer when the server or the page has gone, and that is no fault.
        gone = url in unasked and re.search(r"net::ERR_|status of 40[134]", message.text)
        # htmx logs a request that a newer one replaced. One that failed, the browser logs too.
        echo = message.text.startswith(("htmx:afterRequest", "htmx:sendAbort", "htmx:sendError"))
        if message.type == "error" and not gone and not echo:
            console_errors.append(f"{message.text} ({url})")

    def visit(username, *, width=1280, **options):
        viewport = {"width": width, "height": 900}
        context = browser.new_context(base_url=site.url, viewport=viewport, **options)
        contexts.append(context)
        context.on("request", note_request)
        context.on("console", note)
        context.on("weberror", lambda failure: console_errors.append(str(failure.error)))
        page = context.new_page()
        if username:
            log_in(page, username)
        return page

    yield visit
    for context in contexts:
        context.close()


def log_in(page, username):
    login = reverse("login")
    page.goto(login)
    page.fill("[name=username]", username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url(lambda url: login not in url)
