"""What play writes on a page, for each reader."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.world.in_play import keeping
from tests.support.in_play import place, record, start
from tests.support.threads import keep


def titles(found):
    return [scene.title for scene in found.scenes.latest] if found and found.scenes else []


def words(lines):
    return [line.words for line in lines]


def test_a_sheet_has_scenes_words_trades_and_threads_that_lead_to_their_moments(table, ash):
    start(table, "Alone")
    first = start(table, "Haggling", place=place(table, "Wick"))
    pedlar, say = table.npc("Pedlar", scene=first), table.director.do
    say("say", speaker=pedlar, text="A *fair* price.")
    say("award_scales", members=ash, scales=1)
    table.ana.do("offer_trade", member=ash, other=pedlar, gives_scales=1)
    say("agree_trade", card=table.card(), member=pedlar)
    say("settle_thread", thread=keep(table.ana, "A coin", owed=pedlar))
    keep(table.ana, "Another coin for the Pedlar", owed=pedlar)
    keep(table.ana, "Who sent the pedlar?")
    start(table, "The road", pedlar)

    found = record(table.ben, pedlar)
    assert titles(found) == ["The road", "Haggling"]
    assert (found.scenes.first.title, found.scenes.first.place) == ("Haggling", "Wick")
    assert words(found.said) == ["A fair price."]
    assert [line.who for line in found.trades] == ["Ash"]
    assert [thread.text for thread in found.threads] == ["Who sent the pedlar?", "A coin"]
    assert titles(record(table.ben, ash)) == ["The road", "Haggling", "Alone"]
    html = table.ben.html(f"cast/{pedlar.pk}/")
    for moment in (*found.scenes.latest, *found.said, *found.trades, *found.threads):
        assert f"history/{moment.sequence}/" in html
        assert table.ben.get(f"history/{moment.sequence}/").status_code == 200


def test_a_lurker_a_whisper_and_an_undone_entrance_leave_no_trace(table, ash):
    inn = place(table, "The inn")
    spy = table.npc("Spy", scene=start(table, place=inn), hidden="on")
    table.director.do("say", speaker=spy, text="Who is there?")
    street = start(table, "The street")
    table.director.do("introduce", member=spy)
    table.director.do("edit_scene", scene=street, cast=[ash, spy])
    table.director.do("undo")
    table.director.do("say", speaker=spy, text="Meet me at [[The inn]].", to=table.ana.seat.pk)

    assert record(table.ben, spy) is None
    assert (record(table.ben, inn).met, record(table.ben, inn).linking) == ((), ())
    assert words(record(table.ana, spy).said) == ["Meet me at The inn."]
    assert words(record(table.ana, inn).linking) == ["Meet me at The inn."]


def test_another_name_is_tied_to_them_only_once_that_is_told(table, ash):
    wick, do = place(table, "Wick"), table.director.do
    duke = table.npc("Orsino", alias="Tall stranger", scene=start(table, place=wick))
    do("say", speaker=duke, text="First.")
    do("edit_character", member=duke, hidden="on")
    do("edit_character", member=duke, alias="Stranger")
    start(table, "The road", duke)
    do("edit_character", member=duke, hidden="")
    do("say", speaker=duke, text="Second.")

    def known(person):
        found = record(person, duke)
        return titles(found), words(found.said), [each.name for each in record(person, wick).met]

    assert known(table.ana) == (["The road"], ["Second."], [])
    assert known(table.director) == (["The road", "Wick"], ["Second.", "First."], ["Orsino"])
    do("edit_character", member=duke, alias="", overrule="on")
    assert known(table.ana) == (["The road"], ["Second."], [])
    do("undo")
    do("edit_character", member=duke, alias="Tall stranger")
    do("edit_character", member=duke, alias="", overrule="on")
    assert known(table.ana) == (["The road", "Wick"], ["Second.", "First."], ["Orsino"])


def test_a_lead_keeps_a_scene_that_they_left_but_not_one_whose_entrance_is_undone(table, ash, bryn):
    inn = start(table, "The inn")
    table.ana.do("say", speaker=ash, text="I need air.")
    table.director.do("start_scene", title="The yard", cast=[ash])
    table.director.do("edit_scene", scene=inn.pk + 1, cast=[ash, bryn])
    table.director.do("undo")
    assert titles(record(table.ben, ash)) == ["The yard", "The inn"]
    assert titles(record(table.ben, bryn)) == ["The inn"]


def test_a_place_lists_its_scenes_its_people_and_what_links_to_it(table, ash):
    wick = place(table, "Wick", text="---\naliases: Lamptown\n---\nA town.")
    table.director.do("add_npc", name="Goblin", count=3, scene=start(table, place=wick))
    start(table, "Elsewhere")
    for text in ("Back to [[lamptown|town]]!", "Wick, unlinked, and [[Ash]].", "%%[[Wick]]%% No."):
        table.director.do("say", text=text)
    keep(table.director, "Burn Wick", secret="on")
    keep(table.ana, "Save Wick")
    keep(table.ana, "Buy wicks")

    found = record(table.ana, wick)
    assert (titles(found), [each.name for each in found.met]) == (["Wick"], ["Goblin ×3"])
    assert words(found.linking) == ["Back to town!"]
    assert [thread.text for thread in found.threads] == ["Save Wick"]


@pytest.fixture
def kept(monkeypatch):
    """Keep answers, though every test is inside a transaction."""
    monkeypatch.setattr(keeping, "connection", type("Idle", (), {"in_atomic_block": False}))
    yield
    keeping._slot.cache_clear()


def test_what_is_kept_is_always_what_a_fresh_reading_gives(table, ash, kept):
    wick, do = place(table, "Wick"), table.director.do
    smith = table.npc("Smith", alias="Someone", scene=start(table, place=wick))

    def read():
        return [(record(table.ana, each), table.ana.reads("cast/")) for each in (smith, wick)]

    def play():
        lines = []
        for number in range(7):
            lines.append(do("say", speaker=smith, text=f"[[Wick]] {number}").sequence)
            yield
        yield do("unsay", sequence=lines[-1])
        yield do("edit_line", sequence=lines[-2], text="Nothing")
        yield do("edit_character", member=smith, alias="", overrule="on")
        yield start(table, "Again", smith, place=wick)
        yield do("undo")
        yield do("undo")

    read()
    for _ in play():
        caught_up = read()
        keeping._slot.cache_clear()
        assert caught_up == read()


def test_a_roll_makes_an_open_sheet_read_no_earlier_event(table, ash, kept):
    start(table, "The road")
    table.ana.do("say", speaker=ash, text="Onward.")
    before = record(table.ana, ash)
    table.director.do("call_roll", members=ash, talent="charm", challenge="adept")
    table.ana.do("roll", card=table.card())
    with CaptureQueriesContext(connection) as made:
        assert record(table.ana, ash) == before
    assert not [query for query in made if '"tags" LIKE' in query["sql"]]
