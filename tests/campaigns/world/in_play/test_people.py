"""The People tab."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Note
from campaigns.world.in_play import people, shelves
from tests.support.in_play import start
from tests.support.journal import write


def shown(person, **query):
    views = (each.get("view") for each in person.get("cast/", **query).context)
    return next(view for view in views if isinstance(view, people.People))


def names(person, **query):
    return [tile.member.name for tile in shown(person, **query).tiles]


def test_those_met_are_listed_with_who_they_are_and_where_they_were_seen(table, ash):
    market = start(table, "The market")
    mara = table.npc("Mara", scene=market, role="Zspy")
    table.director.do("edit_character", member=mara, look="*Tall*. %%Zwig%%")
    table.npc("Abel", scene=market)
    table.npc("Zduke", introduced="")
    start(table, "The road", mara)

    first, second = shown(table.ana).tiles
    assert (first.line, first.first.title, first.last.title) == ("Tall.", "The market", "The road")
    assert (first.on_stage, second.member.name, second.on_stage) == (True, "Abel", False)
    assert shown(table.director).tiles[0].line == "Zspy"
    assert [tile.member.name for tile in shown(table.director).unmet] == ["Zduke"]
    assert "Zduke" not in table.ana.html("cast/", shelf="unmet")

    page = write(table.director, "Mara", "Keeps the ferry.", "shared", topic="person")
    Note.objects.filter(pk=page.pk).update(member=mara)
    assert shown(table.ana).tiles[0].line == "Keeps the ferry."
    table.director.do("edit_character", member=mara, alias="A voice")
    disguised = shown(table.ana).tiles[0]
    assert (disguised.line, disguised.first.title) == ("", "The road")


def test_extras_fold_away_by_what_the_reader_knows(table, ash):
    scene = start(table, "The bridge")
    table.director.do("add_npc", name="Wolf", count=3, scene=scene, role="Hungry")
    table.npc("Goblin", scene=scene, role="The real villain")
    table.director.do("say", speaker=table.member("Wolf 2"), text="Good evening.")
    assert names(table.ana) == ["Goblin", "Wolf 2"]
    start(table, "The road")
    assert (names(table.ana), names(table.director)) == (["Wolf 2"], ["Goblin", "Wolf 2"])
    assert [fold.names for fold in shown(table.ana).folds] == [("Goblin", "Wolf ×2")]
    assert names(table.ana, shelf="extras") == ["Goblin", "Wolf 1", "Wolf 3"]


def test_the_long_gone_fold_away_though_they_lurk(table, ash, monkeypatch):
    monkeypatch.setattr(shelves, "LONG_GONE", 2)
    mara = table.npc("Mara", scene=start(table, "One"))
    table.director.do("edit_character", member=mara, hidden="on")
    start(table, "Two", mara)
    start(table, "Three")
    table.director.do("introduce", member=mara)
    assert (names(table.ana), names(table.ana, shelf="gone")) == ([], ["Mara"])
    start(table, "Four", mara)
    assert (names(table.ana), shown(table.ana).folds) == (["Mara"], ())


def test_it_is_paged_and_more_people_make_no_more_queries(table, ash, monkeypatch):
    monkeypatch.setattr(people, "ON_A_PAGE", 2)

    def queries(*more):
        for name in more:
            table.npc(name, scene=start(table, f"With {name}"))
        names(table.ana)
        with CaptureQueriesContext(connection) as made:
            names(table.ana)
        return len(made)

    assert queries("Abel", "Bea") == queries("Cole", "Dara", "Eve")
    pages = [names(table.ana, page=page) for page in ("x", 2, 3, 999_999_999)]
    assert pages == [["Eve", "Dara"], ["Cole", "Bea"], ["Abel"], ["Abel"]]
