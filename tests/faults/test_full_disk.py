"""No real disk is filled: the server is forbidden to grow a file, or SQLite to add a page."""

import resource
from contextlib import contextmanager
from io import BytesIO

import pytest
from django.db import DatabaseError, OperationalError, connection
from PIL import Image

from campaigns.models import Event
from proscenium import disk
from tests.support.sites import Sitter


@pytest.fixture
def site(site):
    """A module first imported under the limit would leave half of its bytecode for later tests."""
    site.variables["PYTHONDONTWRITEBYTECODE"] = "1"
    return site


@contextmanager
def no_room(server):
    if not hasattr(resource, "prlimit"):
        pytest.skip("This needs Linux.")
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    # Enough for the first lines of its log.
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1000, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@pytest.mark.hosting
def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(site, server):
    Image.effect_noise((200, 200), 99).save(picture := BytesIO(), "PNG")
    ((member,),) = site.sql("SELECT min(id) FROM campaigns_castmember")
    commands = {
        "say": {"text": "No room at the inn"},
        "set_portrait": {"member": member, "files": {"picture": ("a.png", picture.getvalue())}},
    }
    with Sitter(link := server.seat_links["Director"]) as director:
        before = site.everything()
        with no_room(server):
            for name, fields in commands.items():
                answer = director.do(name, key=name, **fields)
                assert (answer.status_code, answer.text.strip()) == (507, disk.FULL)
            assert director.get(director.table).status_code == 200
            form = {"csrfmiddlewaretoken": director.cookies["csrftoken"]}
            page = director.post(link, data=form, headers={"Accept": "text/html"})
            assert "<h1>The server has no room" in page.text
        assert "Make room on the disk" in server.errors
        assert site.everything() == before
        for name, fields in commands.items():
            assert director.do(name, key=name, **fields).status_code == 204
        assert director.get(director.table).text.count("No room at the inn") == 1
    assert site.sql("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It limits SQLite's pages.")
@pytest.mark.django_db(transaction=True)
def test_a_database_with_no_free_page(table):
    table.ana.client.raise_request_exception = False
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # It stops at the present size.
        try:
            answer = table.ana.post("say", text="검" * 2000, key="once")
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000000")
    assert (answer.status_code, Event.objects.count()) == (507, 0)
    assert table.ana.post("say", text="검" * 2000, key="once").status_code == 204


def test_postgresqls_word_for_it_is_known_and_other_faults_are_not_blamed_on_the_disk():
    wrapped = DatabaseError()
    wrapped.__context__ = pytest.importorskip("psycopg").errors.DiskFull()
    assert disk.is_full(wrapped)
    assert not any(map(disk.is_full, [OperationalError("no such table"), FileNotFoundError(2, "")]))
