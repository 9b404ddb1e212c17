"""Many tabs, hidden tabs, and connections that buffer or go silent."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import ask, say, send, story, tap
from tests.support.server import Server
from tests.support.streams import until
from tests.support.tunnel import Tunnel

# Playwright keeps every page visible, so a test says when one is hidden.
HIDING = """
let hidden = %s;
Object.defineProperty(document, "hidden", { get: () => hidden });
window.hide = (now) => { hidden = now; document.dispatchEvent(new Event("visibilitychange")); };
"""


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    """Its own, since these tests pause play and deal cards."""
    with Server(tmp_path_factory.mktemp("server"), "--demo") as running:
        yield running
    assert running.errors == ""


def light(page):
    return page.locator("#connection")


def seated(open_page, link, **options):
    page = open_page(link, **options)
    tap(page, "Take your seat")
    expect(light(page)).to_have_text("Live")
    return page


def another_tab(page, *, hidden=False):
    tab = page.context.new_page()
    tab.add_init_script(HIDING % str(hidden).lower())
    tab.goto(page.url)
    return tab


def through(tunnel, server, name):
    tunnel.upstream = server.port
    return server.seat_links[name].replace(server.url, tunnel.url)


def test_tabs_opened_behind_hold_nothing_and_show_a_card_in_their_titles(open_page, server):
    director = seated(open_page, server.seat_links["Director"])
    ben = seated(open_page, server.seat_links["Ben"])
    behind = [another_tab(ben, hidden=True) for _ in range(6)]
    left = another_tab(ben)
    expect(light(left)).to_have_text("Live")
    left.evaluate("hide(true)")
    assert "Your card" not in left.title()

    tap(ben, "Pause")
    tap(director, "Resume")
    dialog = ask(director, "Call for a roll", director.locator("#panel-dock"))
    for label in (ben.locator("#panel-heading .own b").text_content().split()[0], "Cunning"):
        dialog.get_by_label(label).check()
    send(director, "Master + Twist")
    for tab in (*behind, left):
        expect(tab).to_have_title(re.compile("Your card"))
        expect(light(tab)).not_to_have_text("Live")

    left.evaluate("hide(false)")
    left.locator(".asks-me").get_by_role("button", name=re.compile(r"^Roll \d")).click()
    expect(behind[0]).not_to_have_title(re.compile("Your card"))
    behind[0].evaluate("hide(false)")
    expect(story(behind[0]).get_by_text("rolls Cunning at Master")).to_have_count(1)


def test_seven_windows_in_sight_all_follow_the_table_and_can_all_act(open_page, server):
    first = seated(open_page, server.seat_links["Director"])
    windows = [first, *(another_tab(first) for _ in range(6))]
    for number in (0, 6):
        say(windows[number], f"From window {number}")
    for window in windows:
        expect(light(window)).to_have_text("Live")
        for number in (0, 6):
            expect(story(window).get_by_text(f"From window {number}")).to_have_count(1)


def test_pages_kept_for_the_back_button_let_go_and_catch_up(open_page, server):
    director = seated(open_page, server.seat_links["Director"])
    kept = [another_tab(director) for _ in range(6)]
    for page in kept:
        page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    say(director, "While you were away")
    expect(story(director)).to_contain_text("While you were away")
    expect(light(kept[-1])).not_to_have_text("Live")
    expect(story(kept[-1])).not_to_contain_text("While you were away")
    kept[-1].evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(story(kept[-1]).get_by_text("While you were away")).to_have_count(1)


def test_behind_a_proxy_that_buffers_the_light_waits_and_play_goes_on(open_page, server):
    director = seated(open_page, server.seat_links["Director"])
    with Tunnel() as tunnel:
        ana, held, asked = open_page(through(tunnel, server, "Ana"), phone=True), [], []
        ana.on("request", lambda request: asked.append(request.url))
        ana.route("**/stream/*round=next*", lambda route: held.append(route), times=1)
        tap(ana, "Take your seat")
        until(lambda: ana.title() and held)
        assert light(ana).text_content() != "Live"
        held[0].continue_()
        expect(light(ana)).to_have_text("Live")
        for line in ("One for the tunnel", "Two for the tunnel"):
            say(director, line)
            expect(story(ana).get_by_text(line)).to_have_count(1)

        asked.clear()
        ana.reload()
        expect(light(ana)).to_have_text("Live")
        assert all("round=next" in url for url in asked if "/stream/" in url)


def test_the_light_goes_out_when_a_connection_goes_silent(open_page, server):
    director = seated(open_page, server.seat_links["Director"])
    with Tunnel(buffers=False) as tunnel:
        ana = open_page()
        ana.clock.install()
        ana.goto(through(tunnel, server, "Ana"))
        tap(ana, "Take your seat")
        expect(light(ana)).to_have_text("Live")
        ana.wait_for_load_state()
        tunnel.flowing.clear()
        say(director, "Into the silence")
        ana.clock.fast_forward(26_000)
        expect(light(ana)).to_have_text("Reconnecting", timeout=10_000)
        tunnel.flowing.set()
        expect(light(ana)).to_have_text("Live")
        expect(story(ana).get_by_text("Into the silence")).to_have_count(1)
