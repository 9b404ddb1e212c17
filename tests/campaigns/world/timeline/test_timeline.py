import pytest

from campaigns.models import Note, PreparedScene, Scene, WorldDate
from campaigns.world.timeline import order, projection
from rules import limits
from tests.support.campaign_files import check_moves, spread_ids
from tests.support.journal import Editor, send, write
from tests.support.relations import date_page, panel, section, timeline
from tests.support.table import Table
from tests.support.taking_back import built_on


@pytest.fixture
def table(db):
    return Table()


def add(table, words, **place):
    table.director.do("add_date", words=words, **place)
    return WorldDate.objects.get(words=words)


def in_order(table):
    return "".join(words for words, *_ in timeline(table.director))


@pytest.mark.parametrize("gap", [order.GAP, 2])
def test_dates_keep_the_order_that_they_are_given(table, monkeypatch, gap):
    monkeypatch.setattr(order, "GAP", gap)
    dee, b, f = table.director, add(table, "b"), add(table, "f")
    a, _ = add(table, "a", side="before"), add(table, "c", beside=b)
    d = add(table, "d", beside=f, side="before")
    add(table, "e", beside=d)
    assert in_order(table) == "abcdef"
    dee.do("move_date", date=a, beside=d)
    dee.do("move_date", date=f, beside=a, side="before")
    dee.do("move_date", date=b)
    assert in_order(table) == "cdfaeb"
    dee.refused("move_date", date=b, beside=b)
    dee.refused("add_date", words="É")
    dee.refused("edit_date", date=b, words="A")
    dee.do("edit_date", date=b, words="B")
    dee.do("remove_date", date=d)
    dee.refused("remove_date", status=409, date=d)
    assert in_order(table) == "cfaeB"


def test_a_prepared_scenes_date_goes_with_it(table):
    dee, ana = table.director, table.ana
    table.lead("Ash", ana)
    for title in ("The Mill", "The Weir"):
        dee.do("prepare_scene", title=title)
        dee.do("date_prepared_scene", prepared=PreparedScene.objects.latest("pk"), words="Thaw")
    mill, weir = PreparedScene.objects.order_by("pk")
    assert (timeline(dee), timeline(ana)) == ([("Thaw", "The Mill", "The Weir")], [])
    assert "Thaw" not in ana.receives() + ana.html("timeline/")

    dee.do("start_prepared_scene", prepared=mill)
    assert timeline(ana) == [("Thaw", "The Mill")]
    dee.do("undo")
    assert (timeline(dee), timeline(ana)) == ([("Thaw", "The Mill", "The Weir")], [])
    dee.do("discard_prepared_scene", prepared=weir)
    assert timeline(dee) == [("Thaw", "The Mill")]


def test_an_earlier_scene_is_dated_and_leads_to_its_history(table):
    dee, ash = table.director, table.lead("Ash", table.ana)
    began = dee.do("start_scene", title="The Mill", cast=ash).sequence
    dee.do("start_scene", title="The Weir", cast=ash)
    mill, weir = Scene.objects.order_by("number")
    dee.do("date_scene", scene=weir, words="Thaw")
    dee.do("date_scene", scene=mill, words="thaw")
    assert timeline(table.ana) == [("Thaw", "The Mill", "The Weir")]
    dee.do("date_scene", scene=mill, words="Frost", side="before")
    frost, thaw = panel(table.ana, "dates", "timeline").dates
    assert (frost.now, thaw.now) == (False, True)
    assert f"/history/{began}/" in frost.scenes[0].address
    dee.do("date_scene", scene=weir, words="")
    assert timeline(table.ana) == [("Frost", "The Mill")]
    assert timeline(dee) == [("Frost", "The Mill"), ("Thaw",)]


def test_players_get_only_dates_that_carry_what_they_see(table, monkeypatch):
    monkeypatch.setattr(projection, "DATES_ON_A_PAGE", 1)
    dee, ana = table.director, table.ana
    plot, wick = write(dee, "Plot", audience="directors"), write(dee, "Wick", audience="shared")
    secret = date_page(table, plot, "Frost")
    date_page(table, table.npc("Spy", hidden="on"), "Sleet")
    date_page(table, wick, "Thaw")
    assert (timeline(ana), panel(ana, "dates", "timeline").pages) == ([("Thaw", "Wick")], 1)
    assert [panel(dee, "dates", "timeline", n).dates[0].secret for n in (1, 2, 3)] == [1, 1, 0]
    assert ana.reads("timeline/", date=secret.pk) == ana.reads("timeline/")
    assert section(ana, "page_date", wick).words == "Thaw"

    assert Editor(dee, plot).save(audience="shared")
    assert (timeline(ana, 1), timeline(ana, 2)) == ([("Frost", "Plot")], [("Thaw", "Wick")])
    send(dee, f"journal/{plot.pk}/bin/")
    assert (timeline(ana), timeline(dee)) == ([("Thaw", "Wick")], [("Frost",)])


def test_a_pages_date_leads_to_its_page_of_the_timeline(table):
    for number in range(projection.DATES_ON_A_PAGE):
        add(table, f"Year {number}")
    date = date_page(table, write(table.director, "Wick", audience="shared"), "Thaw")
    for person in (table.director, table.ana):
        assert "Thaw" in person.reads("timeline/", date=date.pk)
    assert "Thaw" not in table.director.reads("timeline/")


@pytest.mark.parametrize("audience", ["shared", "directors"])
def test_a_date_follows_a_page_on_stage_but_never_a_disguise(table, audience):
    dee, ana = table.director, table.ana
    page = write(dee, "Tallow", audience=audience, topic="person")
    date_page(table, page, "Thaw")
    tallow = table.npc("Tallow")
    Note.objects.filter(pk=page.pk).update(member=tallow)
    assert timeline(ana) == [("Thaw", "Tallow")]
    assert section(ana, "page_date", tallow).words == "Thaw"
    dee.do("edit_character", member=tallow, alias="Beggar")
    assert section(ana, "page_date", tallow) is None
    assert timeline(ana) == ([("Thaw", "Tallow")] if audience == "shared" else [])


def test_a_secret_name_in_a_date_draws_a_warning_as_it_comes_out(table):
    dee, wick = table.director, write(table.director, "Wick", audience="shared")
    table.npc("Orsino", hidden="on")
    dee.do("prepare_scene", title="The Mill")
    dee.do("date_prepared_scene", prepared=PreparedScene.objects.get(), words="Orsino's fall")
    assert "Orsino" in dee.refused("start_prepared_scene", prepared=PreparedScene.objects.get())
    assert "Orsino" in dee.refused("date_page", page="Wick", words="Orsino's fall")
    date = date_page(table, wick, "Thaw")
    assert "Orsino" in dee.refused("edit_date", date=date, words="Orsino's rise")


def test_what_cannot_be_dated_is_refused(table, monkeypatch):
    dee = table.director
    for title, audience in (("Diary", "private"), ("Wick", "shared"), ("Ford", "shared")):
        write(dee, title, audience=audience)
    dee.refused("date_page", page="Diary", words="Thaw")
    dee.refused("date_page", page="Wick", words="")
    monkeypatch.setattr(limits, "DATES", 1)
    monkeypatch.setattr(limits, "ON_A_DATE", 1)
    dee.do("date_page", page="Wick", words="Thaw")
    dee.refused("date_page", page="Ford", words="Thaw")
    dee.refused("date_page", page="Ford", words="Frost")
    dee.refused("date_page", page="Wick", words="Thaw", side="before")
    other = Table()
    other.director.refused("remove_date", status=409, date=WorldDate.objects.get())


def test_the_timeline_moves_with_its_campaign(db):
    spread_ids()
    table = Table()
    table.director.do("start_scene", title="The Mill", cast=table.lead("Ash", table.ana))
    table.director.do("date_scene", scene=Scene.objects.get(), words="Thaw")
    date_page(table, write(table.director, "Wick", audience="shared"), "Frost", side="before")
    assert timeline(check_moves(table).ana) == [("Frost", "Wick"), ("Thaw", "The Mill")]


def test_an_unchecked_wording_cannot_come_back_under_a_scene(table, ash):
    table.npc("Orsino", hidden="on")
    table.director.do("start_scene", title="Quay", cast=[ash])
    reworded = table.director.do("edit_date", date=add(table, "Orsino's day"), words="Thaw")
    table.director.do("date_scene", scene=Scene.objects.get(), words="Thaw")
    built_on(table, reworded)
    assert [words for words, *_ in timeline(table.ana)] == ["Thaw"]
