"""Setting a Scene at a place."""

import pytest
from django.db import connection

from campaigns.engine.live.reader import Reader
from campaigns.models import Note, PreparedScene, Scene
from tests.support.campaign_files import exported, imported
from tests.support.in_play import place, start, view_of
from tests.support.sheets import upload
from tests.support.watching import follower


def heading(person):
    return view_of(person, "scenes", "table").scenes[-1]


def test_a_scene_takes_the_title_and_the_backdrop_of_its_place(table, ash):
    market = place(table, "The Night Market")
    scene = start(table, place="the night  market")
    assert (scene.title, scene.place) == ("The Night Market", market)
    assert f"/journal/{market.pk}/" in table.ana.html()
    assert start(table, "Haggling", place=market).backdrop.label == "market, night, clear"
    assert start(table, "Dawn at the inn", place=market).backdrop.label == "market, dawn, clear"

    table.director.do("set_place_backdrop", page=market, drawing="harbour", weather="fog")
    assert start(table, place=market).backdrop.label == "harbour, night, fog"
    assert start(table, place=market, weather="snow").backdrop.label == "harbour, night, snow"
    assert Scene.objects.get(pk=scene.pk).backdrop.drawing == "market"


@pytest.mark.parametrize("audience", ["shared", "directors"])
def test_only_a_shared_place_lends_its_picture(table, ash, audience):
    file = start(table, "A sketch", picture=upload()).picture
    table.director.do("undo")
    wick = place(table, "Wick", audience)
    Note.objects.update(picture=file)
    assert table.ana.get(f"backdrops/{file}/").status_code == 404
    assert table.director.get(f"backdrops/{file}/").status_code == 200
    start(table, "Arrival", place=wick)
    assert table.ana.get(f"backdrops/{file}/").status_code == (200 if audience == "shared" else 404)


def test_a_secret_place_is_neither_named_nor_hinted_at(table, ash):
    crypt = place(table, "Zcrypt under the graveyard", "directors")
    assert "Title" in table.director.refused("start_scene", place=crypt, cast=[ash])
    scene = start(table, "Somewhere cold", place=crypt)
    assert scene.backdrop.drawing == "stage"
    assert (heading(table.director).place.id, heading(table.ana).place) == (crypt.pk, None)
    table.director.do("set_place_backdrop", page=crypt, drawing="cave")
    table.director.do("edit_scene", scene=scene, place="")
    table.director.do("edit_scene", scene=scene, place=crypt)
    assert heading(table.ana).backdrop.drawing == "cave"
    assert "Zcrypt" not in table.ana.receives() + table.director.html("screen/")


def test_a_prepared_scene_keeps_its_place_when_it_starts_and_when_it_moves_house(table, ash):
    place(table, "The Old Harbour")
    table.director.do("prepare_scene", title="A parting")
    prepared = PreparedScene.objects.get()
    table.director.do("edit_prepared_scene", prepared=prepared, place="The Old Harbour")
    table.director.do("start_prepared_scene", prepared=prepared)
    scene = heading(imported(exported(table)).ana)
    assert (scene.title, scene.place.title) == ("A parting", "The Old Harbour")
    assert scene.backdrop.drawing == "harbour"


def test_what_is_not_one_place_is_refused_with_the_reason(table, ash):
    cellars = [place(table, "Cellar", text=text) for text in ("Wet", "Dry")]
    for unfit in ({"audience": "private"}, {"binned": True}, {"topic": "lore"}):
        Note.objects.filter(pk=(page := place(table, f"Loft {unfit}")).pk).update(**unfit)
        assert "No place" in table.director.refused("start_scene", title="Up", place=page)
    assert f"Cellar #{cellars[1].pk}" in table.director.refused("start_scene", place="cellar")
    assert f"Cellar #{cellars[1].pk}" in table.director.html("places/", place="ell")
    assert start(table, place=f"Cellar #{cellars[1].pk}").place == cellars[1]


def test_an_edit_keeps_a_place_that_is_in_the_bin(table, ash):
    wick = place(table, "Wick")
    scene = start(table, place=wick)
    Note.objects.update(binned=True)
    form = table.director.get("do/edit_scene/", scene=scene.pk).context["form"]
    sent = {field.name: field.value() or "" for field in form}
    table.director.do("edit_scene", **sent | {"title": "Dusk"})
    assert (Scene.objects.get().place, heading(table.director).place) == (wick, None)


def test_the_heading_follows_the_page_and_reads_none_of_its_text(table, ash):
    start(table, "Arrival", place=place(table, "Zwick", "directors"))
    ana, reader, queries = follower(table.ana.seat), Reader(table.id), []
    assert b"Zwick" not in reader.read([ana])[0]
    Note.objects.update(audience="shared")
    with connection.execute_wrapper(lambda run, sql, *rest: queries.append(sql) or run(sql, *rest)):
        assert b"Zwick" in reader.read([ana])[0]
    assert "scenes" in ana.steady
    assert not any('"campaigns_note"."text"' in sql for sql in queries)


def test_a_room_whose_title_is_a_number_is_not_taken_for_the_place_with_that_id(table, ash):
    wick = place(table, "Wick")
    place(table, str(wick.pk))
    scene = start(table, place="Wick")
    for name, opened in (("start_scene", {"place": wick.pk}), ("edit_scene", {"scene": scene.pk})):
        form = table.director.get(f"do/{name}/", **opened).context["form"]
        assert form["place"].value() == "Wick"


def test_a_scene_that_is_given_a_place_keeps_what_was_chosen_for_it(table, ash):
    scene = start(table, "A parting", weather="snow", picture=upload())
    table.director.do("edit_scene", scene=scene, place=place(table, "The Old Harbour"))
    now = heading(table.ana).backdrop
    assert (now.drawing, now.weather, now.picture) == ("harbour", "snow", scene.picture)
    table.director.do("edit_scene", scene=scene, place=place(table, "The Night Market"))
    assert heading(table.ana).backdrop.label == "market, night, clear"
