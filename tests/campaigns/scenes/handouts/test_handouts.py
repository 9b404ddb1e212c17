from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.engine import pictures
from campaigns.models import Handout
from tests.support.journal import hand_out
from tests.support.sheets import upload
from tests.support.table import Table


def picture(person, handout):
    return person.get(f"handouts/{handout.pk}/picture/")


def test_it_is_secret_until_revealed_then_on_every_screen_and_undo_hides_it(table):
    handout = hand_out(table, "Zletter", text="**Zwords**", alt="Zalt")
    assert picture(table.director, handout)["Content-Type"] == "image/webp"
    assert picture(table.ana, handout).status_code == 404
    sent = table.ana.receives() + table.director.html("screen/")
    assert not any(secret in sent for secret in ("Zletter", "Zwords", "Zalt", handout.picture))

    table.director.do("reveal_handout", handout=handout)
    assert picture(table.ana, handout).status_code == 200
    for page in ("table", "screen", "frame", "handouts"):
        assert "<strong>Zwords</strong>" in table.ana.html("stream/", page=page)
    for path in ("", "screen/", "cast/", "journal/"):
        assert 'alt="Zalt"' in table.ana.html(path)

    table.director.do("undo")
    assert picture(table.ana, handout).status_code == 404
    assert "Zwords" not in table.ana.receives()


def test_one_shows_at_a_time_and_players_keep_them_until_taken_back(table):
    first = hand_out(table, "First", text="Zfirst", now="on")
    second = hand_out(table, "Second", text="Zsecond", now="on")
    assert Handout.objects.get(showing=True) == second
    table.director.refused("reveal_handout", 409, handout=second)
    table.director.do("put_away_handout", handout=second)
    assert "Zsecond" not in table.ana.html()
    assert "Zsecond" in table.ana.html("handouts/")
    table.director.do("hide_handout", handout=second)
    table.director.do("discard_handout", handout=first)
    assert [picture(table.ana, each).status_code for each in (first, second)] == [404, 404]


def test_another_tables_picture_is_not_served(table):
    assert picture(table.director, hand_out(Table("Other"), "Map", now="on")).status_code == 404


def test_a_map_keeps_its_detail_and_a_broken_file_is_refused(table):
    handout = hand_out(table, "Map", picture=upload(Image.new("RGB", (3000, 1500))))
    assert Image.open(BytesIO(picture(table.director, handout).content)).size == (2000, 1000)
    broken = SimpleUploadedFile("map.png", b"<svg/>")
    assert "not a whole" in table.director.refused("add_handout", title="Bad", picture=broken)


def test_editing_words_keeps_the_picture_and_removing_it_keeps_the_words(table):
    handout = hand_out(table, "Map", text="old")
    table.director.do("edit_handout", handout=handout, text="new")
    assert picture(table.director, handout).status_code == 200
    table.director.do("edit_handout", handout=handout, remove="on")
    assert picture(table.director, handout).status_code == 404
    assert Handout.objects.get().text == "new"


def test_a_true_name_is_warned_of_and_the_refusal_keeps_no_file(table):
    table.npc("Orsino", alias="A stranger")
    files = set(pictures.folder(table.id).glob("*"))
    fields = {"title": "Letter", "text": "Yours, Orsino", "now": "on"}
    assert "names Orsino" in table.director.refused("add_handout", picture=upload(), **fields)
    assert set(pictures.folder(table.id).glob("*")) == files
    table.director.do("add_handout", overrule="on", **fields)


@pytest.mark.parametrize("command", ["hide_handout", "discard_handout"])
def test_taking_one_back_takes_its_title_out_of_the_story_until_that_is_undone(table, command):
    handout = hand_out(table, "Zfirst", now="on")
    table.director.do("edit_handout", handout=handout, title="Zsecond")
    revealed = table.campaign.sequence
    table.director.do("put_away_handout", handout=handout)
    hand_out(table, "Zsecond draft", now="on")
    taken = table.director.do(command, handout=handout)
    received = table.ana.receives().replace("Zsecond draft", "Kept")
    assert ("Zfirst" in received, "Zsecond" in received, "Kept" in received) == (False, False, True)
    live = table.ana.html("stream/", after=taken.sequence - 1)
    assert f'"#event-{revealed}" hx-swap="delete"' in live
    assert "Zsecond" in table.director.reads(f"history/{revealed}/")
    table.director.do("undo")
    assert "Zsecond" in table.ana.reads(f"history/{revealed}/")


def test_a_title_stays_in_the_story_while_players_keep_its_namesake(table):
    hand_out(table, "Map", now="on")
    first = table.campaign.sequence
    table.director.do("hide_handout", handout=hand_out(table, "Map", now="on"))
    assert "Map" in table.ana.reads(f"history/{first}/")
