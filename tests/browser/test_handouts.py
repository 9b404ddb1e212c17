"""Where a showing handout is drawn, measured at each size."""

import pytest
from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.sheets import upload

pytestmark = pytest.mark.slow

SIZES = ((1280, 800), (390, 844), (320, 568))
# Whatever cannot be scrolled out from under the handout, and whether its words start in sight.
MEASURE = """() => {
  const panel = document.getElementById("panel-showing");
  const inPanel = (x, y) => panel.contains(document.elementFromPoint(x, y));
  const words = panel.querySelector(".written p").getBoundingClientRect();
  const readable = inPanel(words.left + 2, words.top + 12);
  const things = "a, button, input, select, textarea, summary, h1, .card-dealt";
  const covered = [...document.querySelectorAll(things)].filter((each) => {
    if (each.closest("#panel-showing, .skips") || !each.checkVisibility()) return false;
    each.scrollIntoView({ block: "nearest", behavior: "instant" });
    const { left, right, top, bottom, height } = each.getBoundingClientRect();
    return height < 100 && (inPanel(left + 2, top + 2) || inPanel(right - 2, bottom - 2));
  });
  const overflows = document.documentElement.scrollWidth > innerWidth;
  return { readable, overflows, covered: covered.map((each) => each.textContent.trim()) };
}"""
CLEAR = {"readable": True, "overflows": False, "covered": []}


@pytest.fixture
def sit(chromium, tmp_path, open_page):
    def sit(name, path=""):
        page = open_page(server.seat_links[name])
        page.get_by_role("button", name="Take your seat").click()
        page.wait_for_url("**/tables/*/")
        page.goto(page.url + path)
        expect(page.locator("#connection")).to_have_attribute("data-state", "live")
        return page

    with Server(tmp_path, "--demo") as server:
        yield sit


def test_it_is_read_at_once_and_covers_nothing(sit):
    director, ana, screen = sit("Director", "handouts/"), sit("Ana"), sit("Ben", "screen/")
    table, stage = ana.url, ana.locator("#panel-scenes").bounding_box()
    director.get_by_role("button", name="New handout").click()
    director.get_by_label("Title").fill("A torn poster")
    director.locator("dialog [name=text]").fill("Wanted, alive.\n\n" * 8)
    picture = {"name": "poster.png", "mimeType": "image/png", "buffer": upload().read()}
    director.get_by_label("Picture", exact=True).set_input_files(picture)
    director.get_by_text("Only for chosen Players?").click()
    director.get_by_role("checkbox", name="Ana").check()
    director.get_by_role("button", name="Reveal it now").click()
    words = ana.locator(".showing .written")
    expect(words).to_be_visible()
    assert ana.locator("#panel-scenes").bounding_box() == stage
    expect(screen.locator(".showing")).to_have_count(0)

    director.get_by_label("More for A torn poster").click()
    director.get_by_role("button", name="Show to everyone").click()
    expect(screen.locator(".showing p").last).to_be_in_viewport(ratio=1)
    assert screen.evaluate(MEASURE) == CLEAR

    sheet = ana.locator("#panel-own_sheet a").get_attribute("href").partition("cast/")[2]
    for path in ("", "?tab=story", f"cast/{sheet}", "journal/new/", "history/"):
        ana.goto(table + path)
        for width, height in SIZES:
            ana.set_viewport_size({"width": width, "height": height})
            ana.evaluate(
                "new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))"
            )
            assert ana.evaluate(MEASURE) == CLEAR, (path, width)

    ana.locator(".showing summary").click()
    expect(words).to_be_hidden()
    ana.goto(table)
    expect(words).to_be_hidden()
    ana.get_by_label("Menu").click()
    ana.get_by_role("button", name="Open the handout").click()
    expect(words).to_be_visible()
