"""An open page costs a roll nothing, and still hears of all that changes it."""

from unittest.mock import patch

import pytest

from campaigns.engine.live.reader import Reader
from campaigns.world.journal import projection
from tests.support.journal import Editor, roll_buttons, send, write
from tests.support.watching import follower


@pytest.mark.parametrize("page", ["journal_note", "sheet"])
def test_a_page_is_skipped_for_rolls_and_talk_alone(table, ash, page):
    note = write(table.director, "Gull", "> [!secret]\n> Zbell.", "shared", topic="person")
    subject = table.npc("Gull", page=note.pk) if page == "sheet" else note
    table.ana.do("fate")
    reader, ana = Reader(table.id), follower(table.ana.seat)
    ana.page, ana.subject = page, subject.pk

    def sent():
        return reader.read([ana])[0].decode()

    sent()
    with patch.object(projection, "page_text", wraps=projection.page_text) as projected:
        table.ben.do("say", text="Hello")
        table.director.do("call_roll", members=ash, talent="muscle", challenge="adept")
        sent()
        table.ana.do("roll", card=table.card(), dice="15 15 15")
        sent()
        assert not projected.called

    html = table.director.client.get(f"/tables/{table.id}/journal/{note.pk}/", follow=True).text
    table.director.do("reveal_secret", **roll_buttons(html, "reveal_secret")[0])
    assert "Told to" in sent()
    table.director.do("undo")
    assert "Zbell" not in (again := sent())
    assert f"#panel-{'own_page' if page == 'sheet' else page}" in again
    table.ana.do("add_relation", page=f"note:{note.pk}", other="Ash", words="owes")
    assert "#panel-relations" in sent()
    assert Editor(table.ben, note).save(text="New words")
    assert "New words" in sent()
    send(table.ben, f"journal/new/?beside=note:{note.pk}", text="A hunch", audience="shared")
    assert "A hunch" in sent()
