"""Aliases, tags, properties and parents, and the lists that they make."""

import json

import pytest

from campaigns.models import Note
from campaigns.world.journal.browsing import PER_PAGE
from tests.benchmarks.world import grow_world
from tests.support.journal import Editor, pictured_page, send, titles, write
from tests.support.table import words


def reads(person, note):
    return person.reads(f"journal/{note.pk}/")


def test_a_page_has_aliases_tags_and_properties(table):
    write(table.director, "Reeve Anselm", audience="directors")
    properties = "ruler: [[Reeve Anselm]]\nexports: salt\nexports: rope\ncurse: %%Zbell%%"
    head = {"aliases": "The Harbour\nGull, town of", "tags": "town, #coast/north"}
    town = write(table.director, "Gull", "A #port, `#no`.", "shared", properties=properties, **head)
    assert "ruler Reeve Anselm exports salt rope curse Secret: Zbell" in reads(table.director, town)
    told = reads(table.ana, town)
    assert "The Harbour Gull, town of ruler something exports salt rope #town" in told
    assert not any(secret in table.ana.receives() for secret in ("Anselm", "Zbell"))
    assert "#coast/north 1 #port 1 #town 1" in table.ana.reads("journal/", by="tags")
    assert [titles(table.ana, tag=tag) for tag in ("COAST", "coa", "no")] == [["Gull"], [], []]

    assert Editor(table.ana, town).save(text="Edited.", tags="village")
    told = reads(table.director, town)
    assert "Gull, town of ruler Reeve Anselm exports salt rope curse Secret: Zbell #village" in told
    assert "tags: town" in table.director.reads(f"journal/{town.pk}/versions/")


def test_an_alias_links_and_keeps_its_words_unless_they_are_secret(table):
    early = write(table.ana, "Early", "[[the harbour]]", "shared")
    town = write(table.director, "Gull", audience="shared", aliases="The Harbour")
    write(table.director, "Plot", audience="directors", aliases="Zcult")
    late = write(table.director, "Late", "At [[the harbour]], [[Zcult]].", "shared")
    assert "At the harbour , something." in reads(table.ana, late)
    assert "Zcult" not in table.ana.receives()
    assert "Mentioned in Early Late" in reads(table.ana, town)
    assert f"/journal/{town.pk}/" in table.ana.html(f"journal/{early.pk}/")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"properties": "no colon"}, "no colon"),
        ({"properties": "https://example.org"}, "a name"),
        ({"properties": "%%a: b%%"}, "secret"),
        ({"properties": "a: > [!secret] b"}, "secret"),
        ({"aliases": "%%Hidden%%"}, "secret"),
        ({"aliases": "x" * 101}, "100"),
        ({"parent": "Nowhere"}, "Nowhere"),
        ({"parent": "Inn"}, "inside"),
    ],
)
def test_a_bad_detail_is_refused_with_the_typing_kept(table, change, cause):
    town = write(table.ana, "Town")
    write(table.ana, "Inn", parent="town")
    editor = Editor(table.ana, town)
    assert not editor.save(text="New words", **change)
    assert cause in editor.errors
    assert (editor.text, Note.objects.get(pk=town.pk).text) == ("New words", "")


def test_a_page_inside_a_secret_one_is_at_the_top_for_a_player(table):
    folder = write(table.director, "Zvillains", audience="directors")
    town = write(table.director, "Wick", audience="shared", parent="Zvillains")
    inn = write(table.director, "Inn", audience="shared", parent="Wick")
    assert titles(table.director, by="tree") == ["Zvillains"]
    assert titles(table.ana, by="tree") == ["Wick"]
    assert titles(table.ana, by="tree", inside=town.pk) == ["Inn"]
    assert titles(table.ana, by="tree", inside=folder.pk) == []
    assert "Zvillains › Wick › Inn" in reads(table.director, inn)
    assert "Inside Inn" in reads(table.ana, town)
    assert "Zvillains" not in table.ana.receives()
    assert Editor(table.ana, town).save(text="A town.", parent="")
    assert Note.objects.get(pk=town.pk).parent == folder


def test_the_list_is_paged_and_live(table):
    grow_world(table.director.seat, 2 * PER_PAGE + 10)
    first, second = titles(table.ana), titles(table.ana, page=2)
    shared = Note.objects.filter(audience="shared").order_by("sort_key")
    assert (len(first), first + second) == (PER_PAGE, [note.title for note in shared])
    write(table.ben, "Zzz", audience="shared", topic="thing")
    sent = words(table.ana.html("stream/", page="journal", asked="topic=thing"))
    assert "Zzz" in sent
    assert first[0] not in sent


def test_a_theory_stands_beside_its_page_for_its_readers(table):
    wick = write(table.director, "Wick", audience="shared")
    duke = table.npc("Duke Orsino", alias="A stranger")
    for key, path in ((f"note:{wick.pk}", "journal"), (f"member:{duke.pk}", "cast")):
        path, form = f"{path}/{key.partition(':')[2]}/", f"journal/new/?beside={key}"
        for _ in range(2):
            answer = send(table.ana, form, text="It is the lamps.", audience="shared")
        assert answer.url.endswith(f"{path}#theories")
        send(table.ana, form, text="Zmine.", audience="private")
        assert "Zmine." in table.ana.reads(path)
        for other in (table.ben, table.director):
            assert other.reads(path).count("It is the lamps.") == 1
            assert "Zmine" not in other.receives()
    assert "Orsino" not in table.ana.receives()


def test_one_tap_shares_a_page_unless_it_names_a_secret(table):
    table.npc("Orsino", hidden="on")
    plain = write(table.director, "Gull", "Ask [[Orsino]]. %%Zkept%%", "directors", tags="old town")
    slip = write(table.director, "Plot", "Orsino did it.", "directors")
    assert send(table.ana, f"journal/{plain.pk}/share/").status_code == 404
    assert send(table.director, f"journal/{slip.pk}/share/").url.endswith("/edit/")
    send(table.director, f"journal/{plain.pk}/share/")
    assert titles(table.ana) == titles(table.ana, tag="old-town") == ["Gull"]
    assert not any(secret in table.ana.receives() for secret in ("Orsino", "Zkept"))


@pytest.mark.parametrize("secret", ["%%Zbell%%", "> [!secret]\n> Zbell"])
def test_a_secret_at_the_top_of_a_page_keeps_clear_of_its_tags(table, secret):
    text = f"{secret}\n\nA town."
    tagged = write(table.director, "Wick", text, "shared", tags="port")
    assert Editor(table.ana, tagged).text == "A town."
    town = write(table.director, "Gull", text, "shared")
    assert Editor(table.ana, town).save(tags="port")
    assert Editor(table.director, town).text == text


@pytest.mark.parametrize("text", ["", "A town."])
def test_a_secret_outlives_the_property_that_held_it(table, text):
    town = write(table.director, "Gull", text, "shared", tags="port", properties="curse: %%Zbell%%")
    assert Editor(table.ana, town).save(properties="")
    assert Editor(table.director, town).text.split() == ["%%Zbell%%", *text.split()]


def test_two_pictures_with_one_name_keep_their_places(table):
    secret = pictured_page(table.director, "Plot", "image.png")
    assert Editor(table.director, secret).save(picture="", text="Look.\n\n%%![[image.png]]%%")
    anas = pictured_page(table.ana, "Sketch", "image.png").picture
    assert Editor(table.ana, secret).save(picture="![[image.png]]")
    editor = Editor(table.director, secret)
    assert editor.save(text=editor.text.replace("Look", "See"))
    assert Note.objects.get(pk=secret.pk).picture == anas
    assert secret.picture in table.director.html(f"journal/{secret.pk}/")
    assert secret.picture not in table.ana.html(f"journal/{secret.pk}/")


def test_an_earlier_version_brings_back_another_seats_picture(table):
    town = pictured_page(table.ana)
    assert Editor(table.ben, town).save(picture="")
    path = f"journal/{town.pk}/edit/"
    form = table.ben.get(path, version=town.versions.get().pk).context["form"]
    assert Editor(table.ben, town).save(picture=form["picture"].value())
    assert Note.objects.get(pk=town.pk).picture == town.picture


def test_like_pages_inside_different_ones_are_both_kept(table):
    inns = [write(table.ana, title) for title in ("Gull", "Wick")]
    assert [write(table.ana, "Cellar", parent=inn.title).parent for inn in inns] == inns


def test_a_circle_through_a_secret_page_is_not_refused_or_made(table):
    coast = write(table.director, "Coast", audience="shared")
    write(table.director, "Zlair", audience="directors", parent="Coast")
    write(table.director, "Cave", audience="shared", parent="Zlair")
    assert Editor(table.ana, coast).save(parent="Cave")
    assert titles(table.ana, by="tree") == titles(table.director, by="tree") == ["Cave"]


def test_a_damaged_form_stores_nothing_that_a_database_would_refuse(table):
    seen = {"title": "", "topic": "", "audience": "", "text": "---\nage: a\0\ud800\n---"}
    assert write(table.ana, "Gull", seen=json.dumps(seen)).text == "---\nage: a?\n---"
