"""Every page and dialog: axe at WCAG 2.2 AA in both themes, and touch targets at 390 px.

Pages come from the URL table. A new route is audited unasked, or fails until it has a sample.
Axe takes seconds, so a page is passed over if all its markup was met on pages already audited.
"""

import json
import subprocess
import sys
from collections import defaultdict
from html.parser import HTMLParser
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.template.loader import render_to_string
from django.urls import URLResolver, get_resolver, reverse
from playwright.sync_api import expect

from campaigns.engine.runner.registry import COMMANDS
from campaigns.models import Campaign
from tests.browser.conftest import DESKTOP, PHONE
from tests.campaigns.test_routes import RULESETS
from tests.support.server import PASSWORD, Server

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
AUDIT = (ROOT / "tests/support/audit.js").read_text()

# Redirects, and whatever answers only with the right input. None is a page.
NOT_PAGES = {
    *("stream", "menu", "portrait", "handout_picture", "effect_vocabulary", "effect_sentence"),
    *("still_knocking", "former_notes", "desk_open", "desk_stamp", "desk_finder"),
    *("admin_sign_in", "admin_password_change", "admin:login", "admin:password_change"),
    *("admin:autocomplete", "admin:view_on_site", "admin:app_list"),
    *("follow_link", "embed", "suggest_names", "link_card", "rolled", "last_line"),
    *("page_picture", "map_picture", "point_at_map"),
    *("painting", "backdrop_picture", "backdrop_preview", "suggest_places"),
    *("quick_search", "download_backup", "download_vault", "invite_picture"),
}
# Some that a table must lead to, so that the audit cannot quietly stop reaching them.
PLAYERS_DIALOGS = {"roll_dice", "line", "edit_line", "unsay", "keep_thread", "settle_thread"}
DIRECTORS_DIALOGS = {"roll_dice", "strike_line", "edit_thread", "edit_clock", "edit_desk_text"}


def routes(patterns, namespace="", parameters=()):
    for entry in patterns:
        taken = (*parameters, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry.url_patterns, inner, taken)
        elif entry.name and namespace + entry.name not in NOT_PAGES:
            yield namespace + entry.name, taken


ROUTES = dict(routes(get_resolver().url_patterns))
AT_A_TABLE = [name for name in ROUTES if "table_id" in ROUTES[name]]
IN_THE_ADMIN = [name for name in ROUTES if name.startswith("admin:")]
ELSEWHERE = [name for name in ROUTES if name not in AT_A_TABLE + IN_THE_ADMIN]


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    """The demos, with `samples` for the parameters of every address."""
    with Server(tmp_path_factory.mktemp("site"), "--demo") as server:
        script = f"import sys; sys.path.append({str(ROOT)!r}); import tests.support.samples"
        shell = [sys.executable, "-m", "proscenium", "shell", "--no-imports", "-c", script]
        server.samples = json.loads(subprocess.check_output(shell, env=server.environment))
        server.met = set()
        yield server


class Markup(HTMLParser):
    """Each kind of element on a page, with its two ancestors and the tag before it."""

    def __init__(self, html):
        super().__init__()
        self.kinds, self.within, self.previous = set(), [], None
        self.dialogs = {}  # For each dialog that it offers, the last address that opens it.
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        kind = (tag, *((name, name in ("class", "type") and value) for name, value in attributes))
        self.kinds.add((*self.within[-2:], self.previous, kind))
        given = dict(attributes)
        if given.get("hx-target") == "#dialog" and "hx-get" in given:
            self.dialogs[given["hx-get"].split("?")[0]] = given["hx-get"]
        self.within.append(kind)
        self.previous = None
        if tag in ("meta", "link", "input", "img", "br", "hr"):
            self.handle_endtag(tag)

    def handle_endtag(self, tag):
        if self.within and self.within[-1][0] == tag:
            self.previous = self.within.pop()[0]


class Auditor:
    """One visitor. Faults are gathered, so that one run names them all."""

    def __init__(self, page, site, faults, *, phone):
        self.page, self.site, self.faults, self.phone = page, site, faults, phone
        page.set_default_timeout(120_000)
        page.add_init_script(f"{AXE_SCRIPT};\n{AUDIT}")

    def is_new(self, html):
        unmet = Markup(html).kinds - self.site.met
        self.site.met |= unmet
        return bool(unmet)

    def audit(self, label, within=None):
        self.page.set_viewport_size(PHONE["viewport"])
        found = self.page.evaluate("audit.touch", within)
        self.page.set_viewport_size((PHONE if self.phone else DESKTOP)["viewport"])
        found += self.page.evaluate("audit.axe", within)
        for fault in set(found):
            self.faults[fault].append(label)
        print(label, *sorted(set(found)), sep="\n  ", flush=True)

    def visit(self, path):
        self.page.goto(self.site.url + path)
        if self.page.locator("#connection").count():
            expect(self.page.locator("#connection")).to_contain_text("Live")
        self.audit(path)

    def crawl(self, names, samples):
        """Returns the routes that showed this visitor a page, or that have none to show."""
        met = set()
        for name in names:
            given = samples | samples.get(name, {})
            path = reverse(name, kwargs={each: given[each] for each in ROUTES[name]})
            for query in given.get("queries", [""]):
                answer = self.fetch(path + query)
                is_page = answer.status == 200 and answer.body().lstrip().startswith(b"<!doctype")
                if is_page and (self.is_new(answer.text()) or "tab=" in query):
                    self.visit(path + query)
                if answer.status in (200, 405):
                    met.add(name)
        return met

    def fetch(self, path, **options):
        return self.page.request.get(self.site.url + path, max_redirects=0, **options)

    def open_dialog(self, path):
        """Returns its HTML, or nothing: a command may be refused in the state of the demo."""
        answer = self.fetch(path, headers={"HX-Request": "true"})
        if answer.status != 200:
            return ""
        if self.is_new(answer.text()):
            self.page.evaluate("(path) => htmx.ajax('GET', path, '#dialog')", path)
            expect(self.page.locator("#dialog-heading")).to_be_visible()
            self.audit(path, within="#dialog")
        return answer.text()

    def follow_dialogs(self, html):
        """Opens the dialogs that `html` offers, and those that they offer. Returns their names."""
        opened, waiting = set(), [html]
        while waiting:
            for path, address in Markup(waiting.pop()).dialogs.items():
                name = path.split("/")[-2]
                if name not in opened and (dialog := self.open_dialog(address)):
                    opened.add(name)
                    waiting.append(dialog)
        return opened

    def sit(self, link):
        self.page.goto(link)
        self.page.get_by_role("button", name="Take your seat").click()
        expect(self.page.locator("#connection")).to_contain_text("Live")
        return self

    def sign_in(self, password=PASSWORD):
        self.page.goto(self.site.url + reverse("login"))
        self.page.locator("[name=username]").fill("Olive")
        self.page.locator("[name=password]").fill(password)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")
        return self


@pytest.fixture
def faults():
    return defaultdict(list)


@pytest.fixture
def visitor(open_page, site, faults):
    return lambda phone=False: Auditor(open_page(phone=phone), site, faults, phone=phone)


def report(faults, unvisited=()):
    lines = [f"{fault} on {len(at)}, as {at[0]}" for fault, at in sorted(faults.items())]
    return "\n".join(lines + [f"no visitor was shown {name}" for name in sorted(unvisited)])


def seated(visitor, site, samples):
    director, player, *_ = site.demos[samples["campaign"]].values()
    return visitor().sit(director), visitor(phone=True).sit(player)


def test_the_audit_finds_what_it_looks_for(visitor, faults):
    stranger = visitor()
    stranger.visit("/")
    faults.clear()
    stranger.page.evaluate("""() => {
      const main = document.querySelector("main");
      main.innerHTML = "<h1>Pale</h1><button></button><nav><a aria-current=true>A</a><a>B</a>";
      Object.assign(main.firstChild.style, { color: "#eee", width: "500px" });
    }""")
    stranger.audit("a bad page")
    assert {fault.split(":")[0] for fault in faults} >= {
        *("button-name (dark)", "color-contrast (light)", "under 44 px"),
        *("current by colour alone", "scrolls sideways"),
    }


@pytest.mark.parametrize("ruleset", RULESETS)
def test_pages_at_a_table(visitor, site, faults, ruleset):
    samples = site.samples["tables"][ruleset]
    others = {name for key in RULESETS if key != ruleset for name in RULESETS[key].ROUTES}
    names = [name for name in AT_A_TABLE if name not in others]
    director, player = seated(visitor, site, samples)
    met = director.crawl(names, samples) | player.crawl(names, samples)
    sealed = visitor(phone=True).sit(site.url + samples["sealed_link"])
    met |= sealed.crawl(["table", "unseal"], samples)
    for path in samples["more"]:
        director.visit(path)
    assert not (found := report(faults, set(names) - met)), found


@pytest.mark.parametrize("ruleset", RULESETS)
def test_dialogs(visitor, site, faults, ruleset):
    samples = site.samples["tables"][ruleset]
    table, lead = samples["table_id"], samples["member_id"]
    query = f"?member={lead}&members={lead}&scene={samples['scene_id']}"
    commands = COMMANDS.at(Campaign(ruleset=ruleset))
    every = [reverse("do", args=[table, name]) + query for name in commands]
    director, player = seated(visitor, site, samples)
    assert sum(bool(director.open_dialog(path)) for path in every) > len(every) / 2
    for each, expected in ((director, DIRECTORS_DIALOGS), (player, PLAYERS_DIALOGS)):
        each.page.reload()
        assert each.follow_dialogs(each.page.content()) >= expected
    assert not (found := report(faults)), found


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_desk_and_the_talk_box(visitor, site, faults, ruleset):
    """What the table shows only when asked."""
    samples = site.samples["tables"][ruleset]
    link, *_ = site.demos[samples["campaign"]].values()
    director = visitor().sit(link)
    page = director.page

    def audit(label, within, tab):
        # A phone shows one tab, and what is on the others has no size to measure.
        page.locator(f".tabs [data-tab={tab}]").dispatch_event("click")
        director.audit(label, within)

    for tab in ("Up next", "This Scene"):
        page.get_by_role("tab", name=tab).click()
        audit(tab, "#desk", "desk")
    table = [samples["table_id"]]
    addresses = [f"{reverse('desk_open', args=table)}?{query}" for query in samples["on_the_desk"]]
    addresses += [reverse("desk_finder", args=table) + f"?recent={samples['on_the_desk'][0]}"]
    for address in addresses:
        page.evaluate("(path) => htmx.ajax('GET', path, '#desk-open')", address)
        expect(page.locator("#desk-open #opened")).to_be_visible()
        audit(address, "#desk", "desk")
    for typed, offers in (("/", "#talk-offers"), ("@", "#mention-list")):
        page.locator("#talk [name=text]").fill(typed)
        expect(page.locator(offers)).to_be_visible()
        audit(f"the talk box after {typed}", f":has(> {offers})", "story")
    assert not (found := report(faults)), found


def test_pages_away_from_a_table(visitor, site, faults):
    stranger, owner = visitor(phone=True), visitor().sign_in()
    met = stranger.crawl(ELSEWHERE, site.samples) | owner.crawl(ELSEWHERE, site.samples)
    stranger.sign_in("wrong").audit("a form with an error")
    assert not (found := report(faults, set(ELSEWHERE) - met)), found


def test_the_admin(visitor, site, faults):
    owner = visitor().sign_in()
    met = owner.crawl(IN_THE_ADMIN, site.samples)
    owner.page.goto(site.url + reverse("admin:rules_skill_add"))
    with owner.page.expect_navigation():
        owner.page.locator("[name=_save]").click()
    owner.audit("a form with errors")
    assert not (found := report(faults, set(IN_THE_ADMIN) - met)), found


def test_error_pages(visitor, site, faults):
    stranger = visitor()
    for path in ("/nowhere/", "/join/dead/", "/seat/dead/", "/accounts/link/dead/"):
        stranger.visit(path)
    # The rest are hard to bring about, so each is drawn here and given the site's address.
    for template in [*ROOT.glob("templates/[45]*.html"), ROOT / "templates/refused.html"]:
        html = render_to_string(template.name, {"heading": "Refused", "reason": "Too much."})
        stranger.page.route(
            f"**/{template.name}",
            lambda route, _, html=html: route.fulfill(body=html, content_type="text/html"),
        )
        stranger.visit(f"/{template.name}")
        expect(stranger.page.get_by_role("link", name="Go to the front page")).to_be_visible()
    assert not (found := report(faults)), found
