"""The server's part in keeping drafts and chosen files."""

import re

import pytest

from campaigns.models import Handout
from tests.support.sheets import upload

HTMX = {"HX-Request": "true"}
NOTE = {"title": "Debts", "topic": "other", "audience": "private", "draft": "1-2-3-4"}


def owner(response):
    return re.search(r'name="drafts" content="(\w*)"', response.content.decode())[1]


def test_each_seat_and_account_has_drafts_of_its_own_and_a_preview_has_none(table):
    pages = [table.ana.get(), table.ben.get(), table.director.get()]
    pages += [table.ana.client.get("/"), table.director.client.get("/")]
    assert len({owner(page) for page in pages} - {""}) == len(pages)
    assert owner(table.ana.get("journal/new/")) == owner(pages[0])
    table.director.client.post(f"/tables/{table.id}/view-as/", {"seat": table.ana.seat.pk})
    assert owner(table.director.get()) == ""


@pytest.mark.parametrize(
    ("change", "receipts"), [({}, ["saved-1-2-3-4"]), ({"title": ""}, []), ({"draft": "a;b"}, [])]
)
def test_only_a_saved_form_gets_a_receipt(table, change, receipts):
    response = table.ana.client.post(f"/tables/{table.id}/journal/new/", NOTE | change)
    assert [name for name in response.cookies if name.startswith("saved")] == receipts


def test_being_sent_to_sign_in_is_no_receipt(client, db):
    response = client.post("/admin/rules/pack/add/", {"name": "Mine", "draft": "1-2"})
    assert (response.status_code, "saved-1-2" in response.cookies) == (302, False)


def test_a_seat_can_ask_whether_its_own_command_was_done(table):
    table.ana.do("say", text="Hello", key="1-2")
    asked = [(table.ana, "1-2"), (table.ana, "3-4"), (table.ana, ""), (table.ana, "\0")]
    answers = [who.get("do/say/", sent=key) for who, key in [*asked, (table.ben, "1-2")]]
    assert ["Proscenium-Repeat" in each for each in answers] == [True] + [False] * 4


def test_doing_it_anyway_cannot_go_without_the_picture(table):
    table.npc("Duke Orsino", hidden="on")
    fields = {"title": "Duke Orsino", "now": "on", "dialog": "?", "picture": upload()}
    html = table.director.post("add_handout", headers=HTMX, **fields).content.decode()
    assert 'enctype="multipart/form-data"' in html
    assert re.search(r'<input type="file"[^>]* name="picture" required', html)
    assert not Handout.objects.exists()
