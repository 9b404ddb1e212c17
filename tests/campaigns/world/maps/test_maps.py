from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from campaigns.engine.projection.basis import WatchedState
from campaigns.engine.projection.panels import PAGES
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Map, Note, Pin
from rules import limits
from tests.support.campaign_files import exported, imported, text_of
from tests.support.journal import Editor, send, write
from tests.support.maps import attach, chart, key, picture_of, pin
from tests.support.screens import TV
from tests.support.sheets import upload


def everything(person):
    """All that a seat is sent, the pages of maps included."""
    pages = ["maps/", *(f"maps/{pk}/" for pk in Map.objects.values_list("pk", flat=True))]
    return person.receives() + "".join(person.get(page).content.decode() for page in pages)


def point(person, row, **fields):
    return send(person, f"maps/{row.pk}/point/", **{"x": 12.25, "y": 34} | fields).status_code


def test_a_pin_is_secret_until_revealed_and_leaves_no_trace_when_taken_back(table):
    vale = chart(table)
    den = pin(table, vale, "Zden")
    assert "Zden" in table.director.reads(f"maps/{vale.pk}/")
    assert "Zden" not in everything(table.ana)
    for taking_back in ("undo", "hide_pin", "remove_pin"):
        table.director.do("reveal_pin", pin=den)
        table.director.refused("reveal_pin", status=409, pin=den)
        for page in ("", f"maps/{vale.pk}/", f"journal/{vale.note_id}/"):
            assert "Zden" in table.ana.reads(page)
        table.director.do(taking_back, pin=den)
        assert "Zden" not in everything(table.ana)


def test_a_pin_names_and_links_only_a_page_that_its_reader_can_read(table):
    vale, lair = chart(table), chart(table, "Zlair", "directors")
    pin(table, vale, target="Zlair", now="on")
    table.director.do("show_map", map=vale)
    links = (f"journal/{lair.note_id}/", f"maps/{lair.pk}/")
    assert "Zlair" not in everything(table.ana)
    assert not any(link in table.ana.html() for link in links)

    assert Editor(table.director, lair.note).save(audience="shared")
    assert all(link in table.ana.html() for link in links)
    assert f"maps/{vale.pk}/" in table.ana.html(f"maps/{lair.pk}/")
    send(table.director, f"journal/{lair.note_id}/bin/")
    assert "Zlair" not in table.ana.html()


def test_a_page_says_where_it_is_pinned_once_the_reader_knows(table):
    vale, hideout = chart(table), chart(table, "Hideout", "directors")
    mill = write(table.director, "The mill", audience="shared")
    marked = pin(table, vale, target="The mill")
    pin(table, hideout, target="The mill", now="on")

    def pinned_on(person):
        html = person.html(f"journal/{mill.pk}/")
        return [row for row in (vale, hideout) if f"maps/{row.pk}/" in html]

    assert (pinned_on(table.director), pinned_on(table.ana)) == ([vale, hideout], [])
    table.director.do("reveal_pin", pin=marked)
    assert pinned_on(table.ana) == [vale]


def test_a_pin_does_not_follow_someone_into_a_disguise(table):
    vale, duke = chart(table), table.npc("Orsino")
    pin(table, vale, target="Orsino", now="on")
    assert f"cast/{duke.pk}/" in table.ana.html(f"maps/{vale.pk}/")
    table.director.do("edit_character", member=duke, alias="Zbeggar")
    html = table.ana.html(f"maps/{vale.pk}/")
    assert not any(each in html for each in ("Zbeggar", "Orsino", f"cast/{duke.pk}/"))
    assert f"maps/{vale.pk}/" not in table.ana.html(f"cast/{duke.pk}/")


def test_a_label_is_checked_for_secret_names_when_it_comes_out(table):
    table.npc("Orsino", hidden="on")
    den = pin(table, chart(table), "Orsino's den")
    assert "Orsino" in table.director.refused("reveal_pin", pin=den)
    table.director.do("edit_pin", pin=den, label="Zden")
    table.director.do("reveal_pin", pin=den)
    assert "Orsino" in table.director.refused("edit_pin", pin=den, label="Orsino's den")
    table.director.do("edit_pin", pin=den, label="A cave")
    assert "Zden" not in everything(table.ana)


@pytest.mark.parametrize("secrecy", [{"hidden": "on"}, {"alias": "Zbeggar"}])
def test_a_pin_to_the_shared_page_of_someone_in_secret_leads_to_that_page(table, secrecy):
    vale, page = chart(table), write(table.director, "Orsino", audience="shared", topic="person")
    duke = table.npc("Orsino", page=page.pk, **secrecy)
    pin(table, vale, target="Orsino", now="on", overrule="on")
    html = table.ana.html(f"maps/{vale.pk}/")
    assert f"journal/{page.pk}/" in html
    assert "Zbeggar" not in html
    assert f"maps/{vale.pk}/" not in table.ana.get(f"cast/{duke.pk}/").content.decode()


def test_a_page_that_steps_on_stage_keeps_its_map_and_its_pins(table):
    vale, own = chart(table), chart(table, "Anselm")
    Note.objects.filter(pk=own.note_id).update(topic="person")
    pin(table, vale, target="Anselm", now="on")
    reeve = table.npc("Anselm", page=own.note_id)
    table.director.do("edit_character", member=reeve, name="Old Anselm")
    sheet, above = (table.ana.html(each) for each in (f"cast/{reeve.pk}/", f"maps/{vale.pk}/"))
    assert all(each in sheet for each in (own.picture, f"maps/{vale.pk}/"))
    assert all(each in above for each in ("Old Anselm", f"maps/{own.pk}/"))


def test_a_private_page_has_no_map_and_no_pin(table):
    vale, own, director = chart(table), chart(table, "Mine", "directors"), table.director
    director.do("show_map", map=own, overrule="on")
    assert Editor(director, own.note).save(audience="private")
    assert table.ana.get(picture_of(own)).status_code == 404
    director.refused("add_pin", status=409, map=own, x=1, y=1, label="Ditch")
    assert "Only you" in director.refused("add_pin", map=vale, x=1, y=1, target="Mine")
    diary = key(write(director, "Diary"))
    assert "Only you" in director.refused("add_map", page=diary, picture=upload())


def test_a_map_whose_file_was_lost_is_still_listed(table):
    vale = chart(table)
    Map.objects.update(picture="")
    assert all("The Vale" in table.ana.reads(page) for page in ("maps/", f"maps/{vale.pk}/"))


def test_a_secret_page_s_map_reaches_players_only_while_the_director_insists(table):
    row, tv = chart(table, "Zlair", "directors"), TV(table).joined()

    def statuses():
        return {each.get(picture_of(row)).status_code for each in (table.ana, tv)}

    assert statuses() == {404}
    assert table.ana.get(f"maps/{row.pk}/").status_code == 404
    table.director.refused("show_map", map=row)
    table.director.do("show_map", map=row, overrule="on")
    assert statuses() == {200}
    assert row.picture in tv.page
    assert "Zlair" not in everything(table.ana) + tv.page
    table.director.do("put_away_map")
    assert statuses() == {404}
    assert row.picture not in everything(table.ana)


def test_a_shown_map_leaves_the_table_with_its_page(table):
    vale = chart(table)
    table.director.do("show_map", map=vale)
    for hiding in ({"audience": "directors"}, {"binned": True}):
        Note.objects.update(audience="shared", binned=False)
        assert vale.picture in table.ana.html()
        Note.objects.update(**hiding)
        assert vale.picture not in everything(table.ana)
        assert table.ana.get(picture_of(vale)).status_code == 404
        assert "put_away_map" in table.director.html()


def test_pointing_reaches_those_who_look_and_is_in_no_log(table):
    vale, lair = chart(table), chart(table, "Lair", "directors")
    table.director.do("show_map", map=vale)
    sequence = table.campaign.sequence
    assert [point(table.ana, vale), point(table.ana, vale, x="nan")] == [204, 422]
    assert all('data-x="12.25"' in page for page in (table.ben.html(), TV(table).joined().page))
    assert table.campaign.sequence <= sequence + 1  # For the TV's joining.

    assert [point(table.director, lair, x=77.75), point(table.ana, lair)] == [204, 409]
    assert "77.75" in table.director.html(f"maps/{lair.pk}/")
    table.director.do("show_map", map=lair, overrule="on")
    assert "77.75" not in everything(table.ana)


def test_a_slip_can_be_taken_back_from_under_later_moves(table):
    vale = chart(table)
    den = pin(table, vale, "Zden")
    slip = table.director.do("reveal_pin", pin=den)
    table.director.do("place_party", map=vale, x=1, y=2)
    table.director.do("place_party", map=vale, x=3, y=4)
    table.director.do("take_back", sequence=slip.sequence)
    assert list(Pin.objects.filter(revealed=True).values_list("x", "y")) == [(3, 4)]
    table.director.do("show_map", map=vale)
    table.director.do("remove_map", map=vale)
    assert not Pin.objects.exists()
    table.director.refused("move_pin", status=409, pin=den, x=5, y=5)


def test_a_picture_in_the_page_can_be_its_map_and_no_other_can(table):
    inside, other = attach(table, "moor.png"), attach(table, "lair.png")
    page = write(table.director, "Moor", "![[moor.png]]", "shared")
    table.director.refused("add_map", page=key(page), attachment=other, status=422)
    table.director.do("add_map", page=key(page), attachment=inside)
    assert Editor(table.director, page).save(text="")
    row = Map.objects.get()
    assert Image.open(BytesIO(table.ana.get(picture_of(row)).content)).size == (40, 30)


def test_what_cannot_be_a_map_or_a_pin_is_refused(table, monkeypatch):
    vale, director = chart(table), table.director
    director.refused("add_map", page=key(vale.note), picture=upload())
    director.refused("add_map", page=key(write(director, "The mill")))
    director.refused("add_map", page=key(write(table.ana, "Mine")), picture=upload())
    director.refused("add_pin", map=vale, x=1, y=1)
    director.refused("add_pin", map=vale, x=101, y=1, label="Off the edge")
    director.refused("add_pin", map=vale, x=1, y=1, label="A well %%of poison%%")
    director.refused("edit_map", map=vale, alt="A valley %%with a lair%%")
    monkeypatch.setattr(limits, "PINS", 1)
    pin(table, vale, "The first")
    director.refused("add_pin", map=vale, x=1, y=1, label="The second")


def test_the_table_reads_a_shown_map_through_the_state_and_reads_no_page_s_text(table):
    vale = chart(table)
    pin(table, vale, target=chart(table, "Wick").note.title, now="on")
    table.director.do("show_map", map=vale)
    state, panels = WatchedState(table.campaign), PAGES["table"].at(table.campaign)
    with CaptureQueriesContext(connection) as queries, state.watching():
        for name in ("shown_map", "map_points"):
            assert panels[name][1](state, Viewer.of(table.ana.seat), 0)
    assert state.fleeting_reads == 0
    assert not any('"text"' in query["sql"] for query in queries)


def test_maps_travel_in_a_campaign_file_but_not_those_of_private_pages(table):
    vale, own = chart(table), chart(table, "Mine", "directors")
    wide = upload(Image.new("RGB", (limits.MAP_SIDE + 600, 110)))
    table.director.do("edit_map", map=vale, picture=wide)
    pin(table, vale, "Mill", target="Mine", now="on")
    pin(table, own, "Ditch")
    table.director.do("show_map", map=vale)
    assert Editor(table.director, own.note).save(title="Zmine", audience="private")
    content = exported(table, table.sit("Eve", is_director=True).seat)
    assert "Zmine" not in text_of(content)

    copy = imported(content)
    row = Map.objects.get(campaign=copy.id)
    assert "Mill" in copy.ana.reads(f"maps/{row.pk}/")
    assert row.picture in copy.ana.html()
    picture = Image.open(BytesIO(copy.ana.get(picture_of(row)).content))
    assert picture.size == (row.width, row.height) == (limits.MAP_SIDE, 100)


def test_an_edit_from_the_dialog_changes_only_what_was_changed(table):
    mill = write(table.director, "The mill", audience="shared")
    weir = write(table.director, "The weir", audience="shared")
    marked = pin(table, chart(table), target="The mill")
    form = table.director.get("do/edit_pin/", pin=marked.pk).context["form"]
    opened = {field.name: field.value() for field in form}
    assert opened["target"] == mill.title
    table.director.do("edit_pin", pin=marked, target="The weir")
    table.director.do("edit_pin", **opened | {"label": "Ruins"})
    assert list(Pin.objects.values_list("note", "label")) == [(weir.pk, "Ruins")]
    table.director.refused("edit_pin", pin=marked, target="", label="")
