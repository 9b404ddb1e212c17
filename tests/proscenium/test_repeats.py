"""A double click sends a form twice, and the browser throws the first answer away."""

import json
import os
import re
from copy import deepcopy
from io import BytesIO

import pytest
from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign, Note
from proscenium.campaign_files.exporting import export_campaign
from proscenium.campaign_files.views import LINES
from proscenium.tasks.worker import every_minute
from rules.admin.categories import admin_url
from rules.models import Pack
from rules.models.d20 import Equipment
from tests.rules.admin.pages import page_of, typed

NEW = {"name": "Twelfth Night", "seat_name": "Dana"}


@pytest.fixture(autouse=True)
def _steady_csrf_token():
    """Here each page has a token of its own, as it really does."""


@pytest.fixture(autouse=True)
def answers(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path / "answers"


@pytest.fixture
def dana(django_user_model):
    """A guest, whose session changes with each campaign that she makes."""
    client = Client(enforce_csrf_checks=True)
    client.user = django_user_model.objects.create_user("dana", is_staff=True)
    client.force_login(client.user)
    return client


@pytest.fixture
def pike(dana):
    pack = Pack.objects.create(name="Dana's", owner=dana.user)
    return Equipment.objects.create(pack=pack, name="Pike")


def form(client, url, /, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(url).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def twice(client, url, data):
    """The page that the second click ends on."""
    cookies = deepcopy(client.cookies)
    first = client.post(url, data | {"draft": "1"})
    client.cookies = cookies
    second = client.post(url, data | {"draft": "2"})
    assert (first.status_code, second.status_code) == (302, 302)
    assert second["Location"] == first["Location"]
    page = client.get(second["Location"])
    assert page.status_code == 200
    assert messages.ERROR not in [message.level for message in page.context["messages"]]
    return page


def test_a_new_campaign_is_made_once_and_its_guest_gets_her_seat_and_link(dana):
    page = twice(dana, "/", form(dana, "/", **NEW))
    assert Campaign.objects.count() == 1
    assert "/seat/" in page.text


def test_a_repeat_may_come_after_the_first_answers_cookies(dana):
    data = form(dana, "/", **NEW)
    first, second = (dana.post("/", data) for _ in range(2))
    assert (second.status_code, second["Location"]) == (302, first["Location"])
    assert dana.get(second["Location"]).status_code == 200
    assert Campaign.objects.count() == 1


def test_the_same_words_from_a_new_page_are_no_repeat(dana):
    for _ in range(2):
        dana.post("/", form(dana, "/", **NEW))
    assert Campaign.objects.count() == 2


def test_another_browser_gets_neither_the_answer_nor_the_session(dana):
    dana.post("/", data := form(dana, "/", **NEW))
    stranger = Client(enforce_csrf_checks=True)
    assert stranger.post("/", data).status_code == 403
    stranger.get(reverse("login"))
    assert stranger.post("/", data).status_code == 403


def test_a_change_and_a_change_back_both_act(dana, pike):
    url = page_of(pike)
    data = form(dana, url, **typed(dana.get(url))) | {"opened": ""}
    for uses in (1, 2, 1):
        dana.post(url, data | {"uses": uses})
        assert Equipment.objects.get(pk=pike.pk).uses == uses


def test_a_refusal_is_not_kept(dana, pike, answers):
    url = admin_url(Equipment, "add")
    data = form(dana, url, **typed(dana.get(url), name="Pike"))
    assert dana.post(url, data).status_code == 200
    assert list(answers.iterdir()) == []
    pike.delete()
    assert dana.post(url, data).status_code == 302


def test_a_form_that_was_sent_to_sign_in_acts_once_she_has(dana):
    url = admin_url(Pack, "add")
    data = form(dana, url, **typed(dana.get(url), name="Second"))
    dana.session.flush()
    assert "next=" in dana.post(url, data)["Location"]
    dana.force_login(dana.user)
    dana.post(url, data)
    assert dana.user.packs.get().name == "Second"


def test_save_copy_and_delete_in_the_admin(dana, pike):
    url = admin_url(Equipment, "add")
    page = twice(dana, url, form(dana, url, **typed(dana.get(url), name="Axe")))
    assert "was added" in page.text
    url = admin_url(Equipment, "copy", id=pike.pk)
    twice(dana, url, form(dana, url, into=pike.pack_id))
    url = admin_url(Equipment, "delete", pike.pk)
    assert "was deleted" in twice(dana, url, form(dana, url, post="yes")).text
    assert [each.name for each in pike.pack.equipment.all()] == ["Axe", "Pike (copy)"]
    url = admin_url(Pack, "copy", pike.pack_id)
    twice(dana, url, form(dana, url, name="Second"))
    assert (dana.user.packs.count(), LogEntry.objects.count()) == (2, 4)


def test_importing_a_sheet(dana, pike):
    url, sheet = admin_url(Pack, "import"), SimpleUploadedFile("gear.csv", b"name,hands\nAxe,1")
    preview = dana.post(url, form(dana, url, file=sheet, name="Armoury"))
    data = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', preview.text))
    assert "1 added" in twice(dana, url, data).text
    assert Equipment.objects.filter(name="Axe", pack__name="Armoury").count() == 1


@pytest.mark.parametrize("accept", [LINES, "text/html"])
def test_importing_a_campaign(dana, accept):
    dana.post("/", form(dana, "/", **NEW))
    export_campaign(director=dana.user.seats.get(), file=(file := BytesIO()))
    url = reverse("import_campaign")
    data, ends = form(dana, url), []
    for _ in range(2):
        upload = SimpleUploadedFile("night.zip", file.getvalue())
        answer = dana.post(url, data | {"file": upload}, headers={"Accept": accept})
        ends.append(answer.get("Location") or json.loads(answer.getvalue().splitlines()[-1])["url"])
    assert ends[0] == ends[1]
    assert dana.get(ends[0]).status_code == 200
    assert Campaign.objects.count() == 2


def test_the_other_forms_of_a_campaign(dana):
    table = dana.post("/", form(dana, "/", **NEW))["Location"]
    note = {"title": "Letter", "topic": "other", "audience": "directors", "text": "M.O.A.I."}
    url = reverse("new_note", args=[Campaign.objects.get().pk])
    twice(dana, url, form(dana, url, **note))
    assert Note.objects.count() == 1
    for address in ("my-seat/link/", "seats/invite/", "settings/archive/", "settings/reopen/"):
        twice(dana, table + address, form(dana, table))
    twice(dana, f"{table}settings/delete/", form(dana, table, name=NEW["name"]))
    assert not Campaign.objects.exists()


def test_a_pause_and_a_veil_leave_no_answer(dana, answers):
    table = dana.post("/", form(dana, "/", **NEW))["Location"]
    before = list(answers.iterdir())
    for address in ("lines-and-veils/", "do/pause/"):
        data = form(dana, table, text="Spiders", kind="veil")
        assert dana.post(table + address, data, headers={"Accept": "text/html"}).status_code == 302
    assert list(answers.iterdir()) == before


def test_old_answers_are_swept_up_though_no_form_follows(dana, answers):
    dana.post("/", form(dana, "/", **NEW))
    [kept] = answers.iterdir()
    every_minute.send(None)
    assert kept.exists()
    os.utime(kept, (0, 0))
    every_minute.send(None)
    assert not kept.exists()
