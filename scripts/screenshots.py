"""Makes the README's pictures from the demo: `.venv/bin/python -m scripts.screenshots`."""

import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from scripts.demo_site import PASSWORD, demo_site

ROOT = Path(__file__).resolve().parent.parent
PHONE, DESKTOP = (390, 800), (1280, 800)
GAP = 24


def log_in(browser: Browser, site: str, username: str, size: tuple[int, int], theme: str) -> Page:
    """The home page of the World of Empire campaign."""
    page = browser.new_page(
        base_url=site,
        viewport={"width": size[0], "height": size[1]},
        color_scheme="dark" if theme == "dark" else "light",
        reduced_motion="reduce",
    )
    page.goto("/accounts/login/?next=/campaigns/1/")
    page.fill("[name=username]", username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url("/campaigns/1/")
    return page


def picture(page: Page) -> Image.Image:
    page.wait_for_timeout(1000)
    return Image.open(BytesIO(page.screenshot()))


def save(name: str, *pictures: Image.Image) -> None:
    """Side by side."""
    width = sum(each.width + GAP for each in pictures) - GAP
    strip, left = Image.new("RGBA", (width, pictures[0].height)), 0
    for each in pictures:
        strip.paste(each, (left, 0))
        left += each.width + GAP
    strip.save(ROOT / "docs" / "images" / f"{name}.webp", quality=90)


def players_view(browser: Browser, site: str) -> list[Image.Image]:
    page = log_in(browser, site, "player1", PHONE, "light")
    page.goto("/campaigns/1/characters/1/")
    pdf = page.request.get("/campaigns/1/characters/1/sheet.pdf").body()
    pictures = [picture(page)]
    page.click("[id='roll-singing']")
    pictures.append(picture(page))
    to_png = ["pdftoppm", "-png", "-singlefile", "-scale-to", str(PHONE[1]), "-"]
    return [*pictures, Image.open(BytesIO(subprocess.check_output(to_png, input=pdf)))]


def dms_view(browser: Browser, site: str) -> Image.Image:
    page = log_in(browser, site, "dm", DESKTOP, "dark")
    page.goto("/campaigns/1/calendar/")
    return picture(page)


def main() -> None:
    with demo_site([sys.executable, str(ROOT / "manage.py")]) as site, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        save("player", *players_view(browser, site))
        save("dm", dms_view(browser, site))


if __name__ == "__main__":
    main()
