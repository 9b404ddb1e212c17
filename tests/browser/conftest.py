"""Chromium against the real `serve`."""

import os
import shutil
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.hands import Hand
from tests.support.server import Server

# Patience for a busy machine. It costs nothing when things go right.
expect.set_options(timeout=20_000)

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
REPORT_CSP = """document.addEventListener("securitypolicyviolation", (event) => reportError(
  new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI} on ${location.pathname}`)
));"""


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A failure tells what was on every screen."""
    report = yield
    browser = item.funcargs.get("browser") if report.failed and call.when == "call" else None
    for page in (page for each in browser.contexts for page in each.pages) if browser else ():
        with suppress(Error):
            front = page.locator("dialog[open], body:not(:has(dialog[open]))")
            title = f"On screen at {page.viewport_size['width']} px: {page.url}"
            report.sections.append((title, " ".join(front.inner_text(timeout=5_000).split())))
    return report


@pytest.fixture(scope="session")
def chromium():
    # The shell draws pages as Chromium does, and spends nothing on windows, tabs and profiles.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Browser tests need `chromium` on PATH.")
    return path


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    """One `serve --demo` for the whole run. A test that needs its own starts a `Server`."""
    with Server(tmp_path_factory.mktemp("server"), "--demo") as running:
        yield running


@pytest.fixture(scope="module")
def browser(chromium):
    # Playwright keeps an event loop running in this thread, under which Django's ORM and
    # asyncio.run refuse to work. So it lives no longer than one file of browser tests.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """`open_page(url, phone=False)`: a page with its own cookies, at 1280 px or a 390 px phone.

    A script error or a CSP violation on any page fails the test.
    """
    contexts, errors = [], []

    def open_page(url=None, *, phone=False, **options):
        context = browser.new_context(**(PHONE if phone else DESKTOP), **options)
        contexts.append(context)
        context.add_init_script(REPORT_CSP)
        context.on("weberror", lambda failure: errors.append(failure.error.message))
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def open_hand(open_page):
    """As `open_page`, for a person whose taps are counted."""
    hands = []

    def open_hand(url, **options):
        hands.append(hand := Hand(open_page(**options)))
        hand.page.goto(url)
        return hand

    yield open_hand
    assert [error for hand in hands for error in hand.errors] == []


@pytest.fixture(scope="module")
def demo(chromium, tmp_path_factory):
    """A `serve --demo` for one file of tests."""
    with Server(tmp_path_factory.mktemp("demo"), "--demo") as server:
        yield server


@pytest.fixture
def sit(demo, open_page):
    """`sit(name, path, page=None)`: take a seat, in a new browser unless given a page."""

    def sit(name, path="", *, page=None, campaign=0, **options):
        page = page or open_page(**options)
        page.goto(list(demo.demos.values())[campaign][name])
        page.locator("main button").first.click()
        page.wait_for_url("**/tables/*/")
        page.table = page.url
        if path:
            page.goto(page.table + path)
        return page

    return sit


@pytest.fixture
def fresh_server(chromium, tmp_path):
    """A first `serve`, with no accounts or campaigns."""
    with Server(tmp_path) as running:
        yield running
    assert running.errors == ""
