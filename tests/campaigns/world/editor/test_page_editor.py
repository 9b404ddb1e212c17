from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from campaigns.engine import pictures
from campaigns.models import Attachment, Mention, Note, NoteKey, NoteVersion
from rules import limits
from tests.support.journal import hand_out, send, write
from tests.support.sheets import upload


def preview(person, text, note="", **fields):
    fields = {"title": "Wick", "text": text, "topic": "place", "audience": "private"} | fields
    return send(person, f"journal/preview/?note={note}", **fields)


def add_picture(person, name="image.png", content=None):
    file = SimpleUploadedFile(name, content or upload().read())
    return send(person, "journal/add-picture/", picture=file)


def stored():
    return [list(model.objects.values()) for model in (Note, NoteVersion, Mention, NoteKey)]


def test_a_preview_reads_as_the_page_will_and_saves_nothing(table, duke):
    note = write(table.director, "Wick", "Old words", audience="directors")
    write(table.director, "The Cellar", audience="directors")
    hand_out(table, "Chart")
    embed = add_picture(table.director).json()["embed"]
    text = f"[[{duke.character.name}]] has [[The Cellar]]. %%A key.%%\n\n![[Chart]] {embed} 2d6"
    before = stored()
    mine, theirs = (
        preview(table.director, text, note.pk, properties="Ruler: **Anselm**", **how).text
        for how in ({}, {"as_players": "on"})
    )
    assert stored() == before
    for secret in (duke.character.name, "The Cellar", "A key"):
        assert secret in mine
        assert secret not in theirs
    assert duke.alias in theirs
    assert "<strong>Anselm</strong>" in theirs
    assert "audience=on&amp;name=Chart" in theirs
    assert f"picture/?name={Attachment.objects.get().picture}" in theirs
    assert "hx-post" not in mine


def test_a_players_preview_holds_no_more_than_their_page(table):
    shared = write(table.director, "Wick", "A town. %%It sinks.%%", audience="shared")
    secret = write(table.director, "Cellar", "%%It sinks.%%", audience="directors")
    assert "sinks" not in preview(table.ana, "A town.", shared.pk, audience="shared").text
    assert preview(table.ana, "A", secret.pk).text == preview(table.ana, "A", 999).text
    assert preview(table.ana, "A", properties="no colon").status_code == 422


def test_a_picture_gets_a_free_name_and_is_seen_only_through_a_page(table):
    assert add_picture(table.director).json() == {"embed": "![[image.png]]"}
    first, again = (add_picture(table.ana).json()["embed"] for _ in range(2))
    assert first == again == "![[image.png]]"
    second = add_picture(table.ana, content=upload().read() + b"\0").json()["embed"]
    assert second == "![[image 2.png]]"
    address = f"journal/pictures/{Attachment.objects.latest('pk').picture}"
    assert table.ben.get(address).status_code == 404
    write(table.ana, "Sketch", second, audience="shared")
    assert table.ben.get(address).status_code == 200


def test_a_picture_is_refused_with_its_cause_and_unused_ones_make_room(
    table, monkeypatch, django_capture_on_commit_callbacks
):
    assert add_picture(table.ana, content=b"no picture").status_code == 422
    monkeypatch.setattr(limits, "PICTURES_OF_A_PLAYER", 2)
    used, _, full = (add_picture(table.ana, content=upload().read() + bytes(n)) for n in range(3))
    assert full.status_code == 422
    write(table.ana, "Sketch", used.json()["embed"])
    Attachment.objects.update(saved_at=timezone.now() - timedelta(days=31))
    files = list(Attachment.objects.order_by("pk").values_list("picture", flat=True))
    with django_capture_on_commit_callbacks(execute=True):
        assert add_picture(table.ana, content=upload().read() + b"new").status_code == 200
    assert [pictures.exists(table.id, each) for each in files] == [True, False]


def all_linked(person, text, note=""):
    """As the browser does it, counting in UTF-16."""
    names = send(person, f"journal/unlinked/?note={note}", text=text).json()["names"]
    units = text.encode("utf-16-le")
    for start, end, link in sorted((p for each in names for p in each["places"]), reverse=True):
        units = units[: 2 * start] + link.encode("utf-16-le") + units[2 * end :]
    return units.decode("utf-16-le")


def test_known_names_are_linked_in_prose_alone(table):
    wick = write(table.ana, "Wick", aliases="Lamp Town", audience="shared")
    for title in ("Wick Bridge", "灯台", "Café"):
        write(table.ana, title)
    write(table.director, "Cellar", audience="directors")
    untouched = (
        "`Wick` [[Wick|to Wick]] [Wick](/Wick) https://a.org/Wick #Wick Wicker wick Cellar"
        "\n\n```\nWick\n```\n\n    Wick\n\n> [!Wick]"
    )
    assert all_linked(table.ana, untouched) == untouched
    for typed, linked in {
        "🎭 **Wick**'s Wick Bridge": "🎭 **[[Wick]]**'s [[Wick Bridge]]",
        "あの灯台は %%CAFE%% lamp town": "あの[[灯台]]は %%[[Café]]%% [[Wick|lamp town]]",
        "|a|\n|-|\n|Lamp Town|": "|a|\n|-|\n|[[Wick\\|Lamp Town]]|",
    }.items():
        assert all_linked(table.ana, typed) == linked
    assert all_linked(table.ana, "Wick", wick.pk) == "Wick"


def test_names_are_suggested_by_their_letters_best_first(table):
    for title in ("Tower", "Old Owen", *(f"Bower {n}" for n in range(25)), "Owe", "Owed"):
        write(table.ana, title)
    write(table.ana, "Debts", aliases="Owes")
    write(table.director, "Owen's secret", audience="directors")
    found = table.ana.get("link/names/", q="OWÉ").json()["names"]
    assert [each["label"] for each in found[:5]] == ["Owe", "Owed", "Debts", "Old Owen", "Bower 0"]
    add_picture(table.ana)
    for person, labels in ((table.ana, ["image.png"]), (table.ben, [])):
        found = person.get("link/names/", q="ima", own="on", pictures="on").json()["names"]
        assert [each["label"] for each in found] == labels


def test_a_card_says_what_its_reader_knows(table, duke):
    def card(person, **query):
        return person.get("link/card/", **query).text

    missing = card(table.ana, name="Cellar"), card(table.ana, key="note:999")
    cellar = write(table.director, "Cellar", "Damp.", audience="directors")
    assert (card(table.ana, name="Cellar"), card(table.ana, key=f"note:{cellar.pk}")) == missing
    assert "Damp." in card(table.director, name="Cellar")

    text = f"Ruled by [[{duke.character.name}]]. %%Badly.%%"
    write(table.director, "Wick <b>", text, audience="shared", topic="place")
    shown = card(table.ana, name="wick <b>")
    assert f"Ruled by {duke.alias}.</p>" in shown
    assert "Wick &lt;b&gt;" in shown

    own = write(table.director, "Unlikely", "Has a scar.", audience="directors")
    Note.objects.filter(pk=own.pk).update(member=duke)
    assert "scar" in card(table.director, key=f"member:{duke.pk}")
    shown = card(table.ana, key=f"member:{duke.pk}")
    assert duke.alias in shown
    assert "scar" not in shown


@pytest.fixture
def duke(table):
    return table.npc("Duke Orsino", alias="A stranger")
