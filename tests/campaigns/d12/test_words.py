"""A Three Phases campaign borrows none of Proscenium's terms."""

import re
from html import unescape

import pytest
from django.test import Client

from campaigns.demo import evening_post
from campaigns.engine.runner.registry import COMMANDS
from campaigns.models import Seat
from tests.support.seats import link_to
from tests.support.table import Table, words

BORROWED = re.compile(
    r"\b(Direct(ors?|ing|ed)|Leads?|Talents?|HP|SP|EP|XP|Baggage|Damage|Respite|Stage Play|Species"
    r"|Methods?|Prowess|Challenges?|Complications?|Fate|Props?|Equipment|Cues?|Twists?|Dropped"
    r"|Snag|Mishap|Scales?|\dd20)\b"
)
SPOKEN = re.compile(r'(?:aria-label|title|placeholder|alt|data-confirm)="([^"]*)"')
ADDRESS = re.compile(r'(?:href|hx-get)="(/tables/[^"#]*)')


def borrowed_in(html):
    text = " ".join([words(html), *map(unescape, SPOKEN.findall(html))])
    return [
        text[max(0, found.start() - 40) : found.end() + 20] for found in BORROWED.finditer(text)
    ]


def crawl(browser, addresses):
    """Every page and dialog within reach: one of each shape, whatever the numbers in it."""
    pages, shapes = {}, set()
    while addresses:
        address = addresses.pop()
        shape = re.sub(r"=[^&]*", "", address)
        if shape not in shapes:
            shapes.add(shape)
            dialog = "/do/" in address or "/menu/" in address
            response = browser.get(address, headers={"HX-Request": "true"} if dialog else {})
            if response["Content-Type"].startswith("text/") and not response.streaming:
                pages[address] = response.content.decode()
                addresses += map(unescape, ADDRESS.findall(pages[address]))
    return pages


@pytest.mark.parametrize("name", ["GM", "Ana", "Newcomer"])
def test_no_page_or_dialog_has_one(db, name):
    troupe = evening_post.play()
    troupe.seat("Newcomer")
    troupe.do(troupe.seat("Builder"), "begin_lead")
    seat, browser = Seat.objects.get(name=name), Client()
    browser.post(link_to(seat))
    table = f"/tables/{seat.campaign_id}/"
    dialogs = [f"{table}do/{command}/" for command in COMMANDS.at(seat.campaign)]
    pages = crawl(browser, [table, f"{table}seats/", *dialogs])
    pages |= crawl(Client(), [f"/join/{seat.campaign.invite}/", link_to(seat)])
    assert {table, f"{table}history/", f"{table}rules/", f"{table}compendium/"} <= pages.keys()
    found = {words: address for address, html in pages.items() for words in borrowed_in(html)}
    assert not found, "\n".join(f"{address}: {words}" for words, address in found.items())


def test_the_search_would_find_one(db):
    assert borrowed_in(Table().ana.html())


def test_refusals_and_whispers_say_gm(table):
    table.ana.do("say", text="Psst", secret="on")
    table.gm.do("say", text="Hm", to="directors")
    table.gm.do("begin_tension", scene=table.scene, overrule="on")
    table.gm.do("call_task", members=table.ines, target=3)
    said = [
        table.ana.refused("undo", 403),
        table.ana.refused("call_task", 403, members=table.ines, secret="on"),
        table.ana.refused("withdraw", 403, card=table.card()),
        table.ana.refused("begin_lead"),
        table.gm.reads("history/"),
    ]
    table.ana.do("pause")
    said.append(table.ana.refused("try_task", 409, card=table.card()))
    assert all("GM" in each and not borrowed_in(each) for each in said), said
