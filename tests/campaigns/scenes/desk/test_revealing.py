"""Passages, clues and handouts, on their way from the desk to the Players."""

import pytest

from campaigns.engine.lines import LineKind, Voice
from campaigns.models import DeskItem, Handout
from tests.support.journal import hand_out
from tests.support.table import told
from tests.support.taking_back import built_on, only_it_goes


def test_nothing_of_the_desk_reaches_a_player_or_the_big_screen(desk):
    for command in ("add_own_text", "add_passage", "add_clues"):
        desk.add(command, f"Quince {command}")
    assert desk.dee.html().count("Quince add_") >= 3
    screen = desk.dee.html("screen/") + desk.dee.html("stream/", after=0, page="screen")
    assert "Quince" not in desk.ana.receives() + screen
    assert "panel-desk" not in desk.ana.html() + desk.ana.html("stream/", after=0) + screen
    for page in ("prep", "table"):
        assert "Quince" not in desk.ana.html("stream/", after=0, page=page)


def test_a_passage_is_read_once_as_the_narrators_without_its_secrets(desk):
    passage = desk.add("add_passage", "The **lamps** gutter. %%She did it.%%")
    (line,) = told(desk.dee.do("read_aloud", item=passage))
    assert (line.voice, line.quote) == (Voice.NARRATOR, "The **lamps** gutter.")
    assert "<strong>lamps</strong>" in desk.ana.html()
    desk.table.sit("Eve", is_director=True).refused("read_aloud", status=409, item=passage)


def test_a_passage_in_the_story_is_edited_and_struck_like_any_line(desk):
    read = desk.dee.do("read_aloud", item=desk.add("add_passage", "Quince."))
    desk.dee.do("edit_line", sequence=read.sequence, text="Medlar.")
    assert "Medlar" in desk.ana.html()
    assert "Quince" not in desk.ana.receives()
    desk.ana.refused("unsay", status=403, sequence=read.sequence)
    struck = desk.table.sit("Eve", is_director=True).do("strike_line", sequence=read.sequence)
    assert "Medlar" not in desk.ana.receives() + desk.dee.html()
    assert f"#event-{read.sequence}" in desk.ana.html("stream/", after=struck.sequence - 1)

    only_it_goes(desk.table, read)
    again = desk.dee.do("read_aloud", item=DeskItem.objects.get())
    only_it_goes(desk.table, again)
    desk.dee.refused("edit_line", status=403, sequence=again.sequence, text="Sloe.")


def test_a_private_clue_is_its_finders_alone_until_it_is_shared(desk):
    clue = desk.add("add_clues", "The oil smells of brine %%smuggled%%")
    before = desk.ana.html("stream/", after=0)
    (line,) = told(desk.dee.do("reveal_clue", item=clue, member=desk.bryn))
    assert (line.who, line.kind) == ("Bryn", LineKind.CLUE)
    assert desk.ana.html("stream/", after=0) == before
    assert "brine" not in desk.ana.receives()
    assert "The oil smells" in desk.ben.reads("history/", q="brine")
    assert "The oil smells" in desk.ben.reads("history/")
    assert "smuggled" not in desk.ben.receives()
    assert "found by Bryn" in desk.dee.reads()
    desk.dee.refused("reveal_clue", status=409, item=clue, member=desk.bryn)

    desk.dee.do("reveal_clue", item=clue)
    assert "brine" in desk.ana.reads()
    desk.dee.refused("reveal_clue", status=409, item=clue, member=desk.ash)


def test_whoever_has_borrowed_a_lead_finds_their_clue(desk):
    desk.dee.do("lend", member=desk.bryn, seat=desk.ana.seat)
    desk.dee.do("reveal_clue", item=desk.add("add_clues", "Brine"), member=desk.bryn)
    assert all("Brine" in player.reads() for player in (desk.ana, desk.ben))


@pytest.mark.parametrize(
    ("add", "use", "privately"),
    [
        ("add_passage", "read_aloud", False),
        ("add_clues", "reveal_clue", False),
        ("add_clues", "reveal_clue", True),
    ],
)
def test_a_secret_name_brings_the_warning_only_as_it_comes_out(desk, add, use, privately):
    desk.table.npc("Morwen", hidden="on")
    to = {"member": desk.ash} if privately else {}
    desk.dee.do(use, item=desk.add(add, "A glove. %%Morwen's%%"), **to)
    item = desk.add(add, "Morwen's glove")
    assert "Morwen" in desk.dee.refused(use, item=item, **to)
    desk.dee.do(use, item=item, overrule="on", **to)


def test_a_passage_that_is_all_secret_is_not_read(desk):
    desk.dee.refused("read_aloud", item=desk.add("add_passage", "%%Pause here.%%"))


def test_one_finding_is_taken_back_from_under_another(desk):
    clue = desk.add("add_clues", "Brine")
    first = desk.dee.do("reveal_clue", item=clue, member=desk.ash)
    second = desk.dee.do("reveal_clue", item=clue, member=desk.bryn)
    desk.dee.do("end_scene", scene=desk.scene)
    only_it_goes(desk.table, first)
    clue.refresh_from_db()
    assert (clue.used, clue.found_by) == (True, [desk.bryn.pk])
    assert "Brine" not in desk.ana.receives()
    only_it_goes(desk.table, second)
    assert desk.texts(None) == ["Brine"]


def test_a_reading_goes_with_the_passage_that_it_read(desk):
    added = desk.dee.do("add_passage", scene=desk.scene, text="Dusk.")
    read = desk.dee.do("read_aloud", item=DeskItem.objects.get())
    assert built_on(desk.table, added) == [read]


def test_a_handout_is_picked_or_made_and_is_left_over_until_shown(desk):
    letter = hand_out(desk.table, "A letter", picture="")
    desk.dee.do("pick_handouts", scene=desk.scene, handouts=[letter])
    desk.dee.refused("pick_handouts", status=409, scene=desk.scene, handouts=[letter])
    desk.dee.do("make_desk_handout", scene=desk.scene, title="A map")
    desk.dee.do("make_desk_handout", scene=desk.scene, title="A forgery")
    assert "A map" not in desk.ana.receives()
    desk.dee.do("reveal_handout", handout=letter)
    desk.dee.do("discard_handout", handout=Handout.objects.get(title="A forgery"))
    desk.dee.do("end_scene", scene=desk.scene)
    page = desk.dee.html("prep/")
    left = [item for item in DeskItem.objects.all() if f'"desk-item-{item.pk}"' in page]
    assert [item.handout.title for item in left] == ["A map"]
