"""A Character and its page are one thing."""

import pytest

from tests.support.journal import Editor, pictured_page, send, titles, write
from tests.support.table import Table


@pytest.fixture(params=["d20", "d12"])
def table(request, db):
    return Table(ruleset=request.param)


def address(person, note):
    answer = person.get(f"journal/{note.pk}/")
    return answer.url.split("/", 3)[3] if answer.status_code == 302 else answer.status_code


def test_a_page_steps_on_stage_and_undo_leaves_the_page(table):
    page = write(table.director, "Anselm", "Keeps the key. %%Zlost%%", "shared", topic="person")
    write(table.ana, "Wick", "Ask [[Anselm]].", "shared")
    reeve = table.npc("Anselm", page=page.pk)
    assert address(table.ana, page) == f"cast/{reeve.pk}/"
    sheet = table.ana.reads(f"cast/{reeve.pk}/")
    assert sheet.index("Keeps the key.") < sheet.index("Mentioned in Wick") < sheet.index("Private")
    assert "Zlost" not in table.ana.receives()
    table.director.refused("add_npc", status=409, name="Anselm", page=page.pk)
    table.director.do("edit_character", member=reeve, name="Old Anselm")
    assert titles(table.ana) == ["Old Anselm", "Wick"]
    table.director.do("undo")
    table.director.do("undo")
    assert (address(table.ana, page), titles(table.ana)) == (200, ["Anselm", "Wick"])


@pytest.mark.parametrize("secrecy", [{"hidden": "on"}, {"alias": "A beggar"}])
def test_players_cannot_tell_that_a_page_is_someone_in_secret(table, secrecy):
    page = write(table.director, "Anselm", "Keeps the key.", "shared", topic="person")
    wick = write(table.director, "Wick", "Ask [[Anselm]].", "shared")
    reeve = table.npc("Zanselm", page=page.pk, **secrecy)
    assert Editor(table.director, wick).save(text="Do ask [[Zanselm]].")
    assert Editor(table.director, page).save(text="Keeps a key.")
    assert address(table.ana, page) == 200
    assert "Do ask Anselm" in table.ana.reads(f"journal/{wick.pk}/")
    assert b"Keeps" not in table.ana.get(f"cast/{reeve.pk}/").content
    assert "Zanselm" not in table.ana.receives()
    assert "Keeps a key." in table.director.reads(f"cast/{reeve.pk}/")


def test_a_known_characters_page_stays_the_directors_until_it_is_shared(table):
    smith = table.npc("Smith")
    fields = {"title": "Smith", "topic": "person", "audience": "directors", "aliases": "Zforger"}
    send(table.director, f"journal/new/?member={smith.pk}", text="## Zcult\n\nZtrue", **fields)
    wick = write(table.director, "Wick", "See [[Smith#Zcult]].", "shared")
    assert "Ztrue" in table.director.reads(f"cast/{smith.pk}/")
    assert "See Smith ." in table.ana.reads(f"journal/{wick.pk}/")
    assert not any(word in table.ana.receives() for word in ("Zcult", "Ztrue", "Zforger"))
    assert "journal/new/" in table.ana.get("link/", name="Zforger").url
    assert Editor(table.ana, wick).save(text="Do see [[Smith]].")
    assert Editor(table.director, wick).text == "Do see [[Smith#Zcult]]."
    again = send(table.director, f"journal/new/?member={smith.pk}", text="Other", **fields)
    assert again.status_code == 422


def test_only_a_director_joins_and_parts_them(table):
    smith = table.npc("Smith")
    page = write(table.ana, "Smith", "Cheap.", "shared", topic="person")
    send(table.ana, f"journal/{page.pk}/owner/", member=smith.pk)
    assert address(table.ana, page) == 200
    send(table.director, f"journal/{page.pk}/owner/", member=smith.pk)
    assert address(table.ana, page) == f"cast/{smith.pk}/"
    send(table.director, f"journal/{page.pk}/owner/")
    assert address(table.ana, page) == 200


def test_a_pages_picture_becomes_the_portrait_unasked_only_if_it_is_shared(table):
    page = pictured_page(table.director)

    def is_ticked():
        return (
            table.director.get("do/add_npc/", page=page.pk).context["form"]["as_pictured"].value()
        )

    assert is_ticked()
    assert Editor(table.director, page).save(topic="person", audience="directors")
    assert not is_ticked()
    assert table.ana.get(f"portraits/{page.picture}").status_code == 404
    assert table.npc("Gull", page=page.pk, as_pictured="on").character.portrait == page.picture
    assert table.ana.get(f"portraits/{page.picture}").status_code == 200


def test_a_directors_words_do_not_tie_a_disguise_to_its_shared_page(table):
    page = write(table.director, "Anselm", audience="shared", topic="person", aliases="The Reeve")
    beggar = table.npc("Zanselm", page=page.pk, alias="A beggar")
    diary = write(table.ana, "Diary", "Met [[A beggar]].", "shared")
    editor = Editor(table.director, diary)
    assert editor.save(text=f"{editor.text} Ask [[the Reeve]] or [[Anselm]].")
    assert "Met A beggar . Ask the Reeve or Anselm ." in table.ana.reads(f"journal/{diary.pk}/")
    send(table.director, f"journal/new/?beside=member:{beggar.pk}", text="Odd.", audience="shared")
    assert titles(table.ana, topic="theory") == ["On Anselm"]


def test_a_link_does_not_keep_an_alias_from_a_known_characters_secret_page(table):
    page = write(table.director, "Smith", audience="directors", topic="person", aliases="Zforger")
    table.npc("Smith", page=page.pk)
    wick = write(table.director, "Wick", "See [[Zforger]].", "shared")
    assert "See Smith ." in table.ana.reads(f"journal/{wick.pk}/")
    offered = send(table.director, "journal/unlinked/", text="Zforger").json()["names"]
    assert offered == [{"label": "Smith", "secret": True, "places": [[0, 7, "[[Smith]]"]]}]
