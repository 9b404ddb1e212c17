"""Finding and opening an NPC or a page on the desk."""

from tests.support.journal import Editor, hand_out, send, write


def found(person, **query):
    return [each.name for each in person.get("desk/find/", **query).context["found"]]


def test_a_few_letters_find_names_then_roles_and_only_then_text(table):
    director = table.director
    table.npc("Metallurgist")
    table.npc("Smith", role="Tall and slow")
    tallow = table.npc("Madam Tállow", hidden="on")
    wick = write(director, "Wick", "Lanterns everywhere", "directors")
    write(table.ana, "Tall tales", "Lanterns lie")
    assert found(director, q=" TALL") == ["Madam Tállow", "Metallurgist", "Smith"]
    assert found(director, q="lantern") == ["Wick"]
    recent = f"member={tallow.pk},note=999,note={wick.pk}"
    assert found(director, recent=recent)[:2] == ["Madam Tállow", "Wick"]


def test_a_private_note_stays_its_authors(table):
    co_director = table.sit("Cole", is_director=True)
    npc = table.npc("Tallow")
    stamp = co_director.html("desk/open/stamp/")
    note = write(table.director, "Zplan", "[[Tallow]] is Zguilty")
    for query in ({"note": note.pk}, {"name": "zplan"}):
        assert "Zguilty" in table.director.html("desk/open/", **query)
        assert "Zguilty" not in co_director.html("desk/open/", **query)
    assert "Zplan" in table.director.html("desk/open/", member=npc.pk)
    assert "Zplan" not in co_director.html("desk/open/", member=npc.pk)
    assert co_director.html("desk/open/stamp/") == stamp


def test_a_link_opens_a_handout_or_lands_on_a_heading(table):
    director = table.director
    hand_out(table, "A letter", text="Zwords", picture="")
    assert "Zwords" in director.html("desk/open/", name="a letter")
    write(director, "The Inn", "Upstairs\n\n## The Cellar\nDamp")
    response = director.get("desk/open/", name="The Inn", heading="the cellar")
    assert f'id="{response.context["place"]}"' in response.content.decode()


def test_the_stamp_changes_with_an_edit_and_with_the_bin(table):
    director, note = table.director, write(table.ana, "Wick", "A town", "shared")
    stamps = [director.html("desk/open/stamp/")]
    assert Editor(table.ana, note).save(text="A city")
    stamps.append(director.html("desk/open/stamp/"))
    send(table.ana, f"journal/{note.pk}/bin/")
    assert len({*stamps, director.html("desk/open/stamp/")}) == 3
    assert director.get("desk/open/", note=note.pk).context["view"].binned
