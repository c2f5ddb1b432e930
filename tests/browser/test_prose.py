import re
from base64 import b64encode

from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from tests.factories import make_character
from tests.journal.prose.writing import picture_file, write

PASTE = """(box, data) => {
    const clipboardData = new DataTransfer();
    const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
    clipboardData.items.add(new File([bytes], "the_ford.png", { type: "image/png" }));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_a_player_writes_with_suggestions_a_picture_and_the_preview(visit, table):
    mill = write(table.dm, "The Old Mill", kind="place")
    make_character(table.other, "Milo")
    page = visit("player", width=390)
    page.goto(reverse("journal:new", args=[table.campaign.pk], query={"title": "First night"}))
    box, options = page.locator("textarea[name=text]"), page.locator(".prose-suggestions > *")

    box.press_sequentially("At [[mil")
    expect(options).to_have_text(["Milo Character", "The Old Mill Place", "mil New page"])
    assert Axe().run(page).violations_count == 0
    box.press("ArrowDown")
    expect(box).to_have_attribute("aria-activedescendant", options.nth(1).get_attribute("id"))
    box.press("Enter")
    expect(box).to_have_value("At [[The Old Mill]]")
    box.press_sequentially(" until [[tomorrow")
    options.filter(has_text="Winter 13").click()
    expect(box).to_have_value("At [[The Old Mill]] until [[Winter 13, 3031]]")

    page.set_input_files(".prose-tools input", {"name": "a.png", "mimeType": "", "buffer": b"no"})
    expect(page.locator(".prose-faults")).to_contain_text("a.png: That is not a picture")
    box.evaluate(PASTE, b64encode(picture_file().read()).decode())
    expect(box).to_have_value(re.compile(r"3031\]\]\s+!\[the ford\]\(picture:[\w-]+\)\n$"))

    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_alt_text("the ford")).to_have_js_property("naturalWidth", 60)
    page.get_by_role("button", name="Save").click()
    page.wait_for_url(re.compile(r"/journal/\d+/$"))
    page.get_by_role("link", name="The Old Mill").click()
    page.wait_for_url(f"**{mill.get_absolute_url()}")
    expect(page.locator("#backlinks")).to_contain_text("First night")
