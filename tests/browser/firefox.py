"""The system's Firefox. Playwright cannot drive it, so this uses Mozilla's Marionette."""

import socket
from contextlib import contextmanager

from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

from tests.browser.conftest import program
from tests.factories import PASSWORD
from tests.tenday.processes import PATIENCE

NOT_YET = (
    errors.NoSuchElementException,
    errors.StaleElementException,
    errors.ElementNotInteractableException,
    errors.ElementClickInterceptedException,
    errors.JavascriptException,
)
SCRIPT_ERRORS = """
    return Services.console.getMessageArray()
        .filter((each) => each instanceof Ci.nsIScriptError && each.flags === each.errorFlag)
        .filter((each) => each.category !== "Event Source") // leaving a page cuts its stream
        .filter((each) => each.sourceName.startsWith(arguments[0]))
        .map(String)
"""


class Window:
    """Each step waits until it can be done. An element is named by a CSS selector."""

    def __init__(self, driver, site_url):
        self.driver, self.site_url = driver, site_url

    def until(self, condition, message):
        waiting = Wait(self.driver, PATIENCE, ignored_exceptions=NOT_YET)
        return waiting.until(lambda _: condition(), message=message)

    def find(self, selector, text=""):
        def shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if each.is_displayed() and text in each.text), None)

        return self.until(shown, f"No {selector} shows “{text}”")

    def goto(self, path):
        self.driver.navigate(self.site_url + path)

    def click(self, selector, text=""):
        def clicked():
            element = self.find(selector, text)
            # The bars at the window's edges would be in the way.
            self.run("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element)
            element.click()
            return True

        self.until(clicked, f"{selector} takes no click")

    def fill(self, **fields):
        for name, typed in fields.items():
            field = self.find(f"[name={name}]")
            field.clear()
            field.send_keys(str(typed))

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments)

    def script_errors(self):
        with self.driver.using_context("chrome"):
            return self.driver.execute_script(SCRIPT_ERRORS, [self.site_url])


@contextmanager
def logged_in(site_url, username, folder, *, width):
    """What it downloads goes into `folder`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = Marionette(
        bin=program("firefox", "firefox-esr"),
        app="fxdesktop",
        port=port,
        headless=True,
        gecko_log=str(folder / f"{username}.log"),
        startup_timeout=PATIENCE,
        app_args=["--remote-allow-system-access"],
        prefs={
            "browser.download.dir": str(folder),
            "browser.download.folderList": 2,
            "pdfjs.disabled": True,
        },
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=width, height=900)
        window = Window(driver, site_url)
        window.goto("/")
        window.fill(username=username, password=PASSWORD)
        window.click("main button[type=submit]")
        window.find("h1", "campaigns")
        yield window
        errors_met = window.script_errors()
        assert not errors_met, errors_met
    finally:
        driver.cleanup()
