import pytest

from campaigns.models import PreparedScene, Scene
from tests.support.journal import Editor, hand_out, write
from tests.support.sheets import upload


@pytest.fixture
def duke(table):
    return table.npc("Duke Orsino", alias="A stranger")


def leads_to(person, name, **more):
    return person.get("link/", name=name, **more).url.removeprefix(f"/tables/{person.table.id}/")


def picture(person, name):
    response = person.get("link/picture/", name=name)
    return response.status_code, response["Content-Type"], response["ETag"], response.content


def offered(person, **query):
    return {each["label"] for each in person.get("link/names/", **query).json()["names"]}


def test_a_link_finds_what_its_follower_knows(table, duke):
    note = write(table.ana, "Café Wick", "## The *inn*", audience="shared")
    handout = hand_out(table, "A map", now="on")
    assert leads_to(table.ben, "a  STRANGER") == f"cast/{duke.pk}/"
    assert leads_to(table.director, "A stranger") == f"cast/{duke.pk}/"
    assert leads_to(table.ben, "a map").endswith(f"handouts/#handout-{handout.pk}")
    page, _, place = leads_to(table.ben, "cafe wick", heading="the inn").partition("#")
    assert page == f"journal/{note.pk}/"
    assert f'id="{place}"' in table.ben.html(page)


def test_a_secret_is_as_absent_as_what_never_was(table, duke):
    table.npc("Spy", hidden="on")
    write(table.director, "Plot", audience="directors")
    write(table.ana, "Diary")
    hand_out(table, "Map")
    for name in ("Duke Orsino", "Spy", "Plot", "Diary", "Map", "Nothing"):
        assert leads_to(table.ben, name) == f"journal/new/?title={name.replace(' ', '+')}"
        assert picture(table.ben, name) == picture(table.ben, "")
        assert name not in offered(table.ben) | offered(table.ben, own="on")


def test_a_link_arrives_after_a_public_rename_and_after_no_other(table, duke):
    note = write(table.director, "Treason", audience="directors")
    assert Editor(table.director, note).save(title="Wick", audience="shared")
    assert Editor(table.director, note).save(title="Old Wick")
    spy = table.npc("Spy", hidden="on")
    table.director.do("edit_character", member=spy, name="Cook")
    table.director.do("edit_character", member=spy, hidden="")
    table.director.do("edit_character", member=duke, alias="The mask")
    table.director.do("edit_character", member=duke, alias="")
    assert leads_to(table.ana, "Wick") == f"journal/{note.pk}/"
    assert leads_to(table.ana, "A stranger") == f"cast/{duke.pk}/"
    assert all(leads_to(table.ana, name).startswith("journal/new/") for name in ("Treason", "Spy"))


def test_a_picture_is_seen_for_as_long_as_its_handout_or_its_face(table, duke):
    nothing, handout = picture(table.ana, "Map"), hand_out(table, "Map", now="on")
    assert picture(table.ana, "map.png")[1] == "image/webp"
    table.director.do("hide_handout", handout=handout)
    table.director.do("set_portrait", member=duke, picture=upload())
    assert picture(table.ana, "Map") == picture(table.ana, "A stranger") == nothing
    assert picture(table.director, "A stranger")[1] == "image/webp"
    table.director.do("edit_character", member=duke, alias="")
    assert picture(table.ana, "Duke Orsino")[1] == "image/webp"


def test_a_director_who_writes_for_players_is_offered_the_names_that_they_know(table, duke):
    table.npc("Countess Olivia", alias="A veiled lady", hidden="on")
    write(table.director, "Plot", audience="directors")
    hand_out(table, "Map")
    public, own = offered(table.director), offered(table.director, own="on")
    assert public - own == {"A stranger", "A veiled lady"}
    assert own - public == {"Duke Orsino", "Countess Olivia", "Plot", "Map"}


def test_a_scenes_secrets_stay_with_the_directors(table, duke):
    text = "**Rain** on [[Wick]]. %%Orsino waits.%%\n\n> [!secret] Zed"
    table.director.do("start_scene", title="Night", description=text)
    scene, before = Scene.objects.latest("pk"), table.ana.reads()
    table.director.do("edit_scene", scene=scene, description=f"{text} too")
    assert table.ana.reads() == before
    assert "Orsino waits" in table.director.reads()
    pages = ["", "screen/", "home/", "history/", "history/chronicle.md"]
    for person, page in [(table.director, "screen/"), *((table.ana, page) for page in pages)]:
        html = person.get(page).getvalue().decode()
        assert "Orsino" not in html
        assert "Zed" not in html
    assert table.ana.html("").count("<strong>Rain</strong>") == 2
    for person, words, found in [
        (table.ana, "rain", True),
        (table.ana, "zed", False),
        (table.director, "zed", True),
    ]:
        assert ("Rain" in person.reads("history/", q=words)) == found


def test_an_npcs_look_keeps_its_secrets(table):
    cook = table.npc("Cook")
    table.director.do("edit_character", member=cook, look="*Floury* %%Zed%%")
    assert "<em>Floury</em>" in table.ana.html(f"cast/{cook.pk}/")
    assert "Zed" not in table.ana.receives() + table.ana.html(f"cast/{cook.pk}/")
    assert "Zed" in table.director.reads(f"cast/{cook.pk}/")


@pytest.mark.parametrize(
    "name",
    ["**Or**sino", "Ors&#105;no", "Or%%x%%sino", "[Or](/a)sino", "Or\u00adsino", "[[Orsino|he]]"],
)
def test_a_secret_name_is_noticed_through_any_marks(table, duke, name):
    table.director.refused("start_scene", status=422, title="Night", description=f"See {name}.")
    table.director.refused("add_handout", status=422, title="Letter", text=name, now="on")
    table.director.do("prepare_scene", title="Later", description=name)
    prepared = PreparedScene.objects.get()
    table.director.refused("start_prepared_scene", status=422, prepared=prepared)
