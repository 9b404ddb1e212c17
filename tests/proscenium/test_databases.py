"""Where SQLite and PostgreSQL might part ways. CI runs these on both."""

import pytest
from django.conf import settings

from campaigns.engine.runner.recorder import Recorder
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.store import DATABASE
from campaigns.engine.state import TableState
from campaigns.engine.web import access
from campaigns.models import Campaign
from tests.support.sheets import alter

NUL = "a\0b"


@pytest.mark.parametrize(
    "path",
    [
        "/accounts/sign-in/",
        "/tables/{table}/history/",
        "/tables/{table}/compendium/",
        "/tables/{table}/do/say/",
        "/tables/99999999999999999999/",
        "/tables/{table}/cast/99999999999999999999/",
        "/admin/rules/pack/",
        "/admin/rules/equipment/",
        "/admin/rules/equipment/add/",
        "/admin/rules/equipment/a%00b/change/",
    ],
)
@pytest.mark.parametrize("method", ["get", "post"])
def test_null_characters_and_huge_ids_are_no_server_error(table, admin_user, path, method):
    client = table.director.client
    if path.startswith("/admin/"):
        client.force_login(admin_user, backend=settings.AUTHENTICATION_BACKENDS[-1])
    for field in ("q", "username", "text", "key", "name", "pack", "kind"):
        answer = getattr(client, method)(path.format(table=table.id), {field: NUL, "password": "x"})
        assert answer.status_code < 500


def test_a_number_too_large_for_its_column_is_refused(table, ash):
    alter(ash, scales=2**31 - 2)
    table.director.do("award_scales", members=ash, scales=1)
    assert "limit of 2,147,483,647" in table.director.refused("award_scales", members=ash, scales=1)


def test_text_too_long_for_its_column_is_refused(table, ash):
    recorder = Recorder(TableState(table.campaign), DATABASE)
    recorder.update(ash, alias="é" * 60)
    with pytest.raises(Refusal, match="alias past the limit of 60 characters"):
        recorder.update(ash, alias="é" * 61)


def test_a_command_that_waited_while_its_campaign_was_deleted_is_not_found(table, monkeypatch):
    seat = access.seat_at(table.ana.get().wsgi_request, table.id)
    Campaign.objects.filter(pk=table.id).delete()
    monkeypatch.setattr(access, "seat_at", lambda *_: seat)
    assert table.ana.post("say", text="Hello?").status_code == 404
