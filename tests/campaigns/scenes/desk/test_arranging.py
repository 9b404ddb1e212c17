"""Filling a desk, and what becomes of its items as Scenes start and end."""

import pytest

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import DeskItem, Scene
from campaigns.scenes.desk.pasting import one_to_a_line
from campaigns.scenes.desk.projection import left_over
from rules import limits
from rules.secret_text import cut
from tests.support.taking_back import only_it_goes


@pytest.mark.parametrize(
    ("pasted", "clues"),
    [
        ("Oil\n\n  Salt  \n", ["Oil", "Salt"]),
        ("- Oil\n* [ ] Salt\n3. Tar\n•\tRope\n-\n- [x]", ["Oil", "Salt", "Tar", "Rope"]),
        (
            "**Oil**\n-5 degrees\n1492. A year",
            ["**Oil**", "-5 degrees", "1492. A year"],
        ),
        ("- Oil %%cheap%% drips\n- Salt", ["Oil %%cheap%% drips", "Salt"]),
        ("Oil\n%%hers%%\nSalt", ["Oil\n\n%%hers%%", "Salt"]),
        ("%%hers%%", []),
    ],
)
def test_a_pasted_list_is_a_clue_to_a_line(pasted, clues):
    assert one_to_a_line(pasted) == clues


@pytest.mark.parametrize(
    "pasted",
    [
        "Oil %%hidden\nhidden\nhidden%%\nSalt",
        "%%hidden\nhidden%%\n- Oil\n- Salt\n%%hidden%%",
        "Oil\n> [!secret]\n> hidden\nhidden\n\nSalt",
    ],
)
def test_a_secret_of_several_lines_is_not_torn_into_clues(pasted):
    clues = one_to_a_line(pasted)
    assert [cut(clue) for clue in clues] == ["Oil", "Salt"]
    assert "".join(clues).count("hidden") == pasted.count("hidden")


def test_bad_clues_are_refused_whole(desk):
    for text in ("-", "x" * (limits.PROSE + 1), "Oil\n" * (limits.DESK_ITEMS + 1)):
        desk.dee.refused("add_clues", scene=desk.scene, text=text)
    desk.dee.refused("add_clues", text="Oil")
    desk.dee.refused("add_clues", text="Oil", scene=desk.scene, prepared=desk.prepare("The Mill"))


def test_items_are_edited_ordered_and_removed(desk):
    oil = desk.add("add_clues", "Oil")
    desk.dee.do("make_desk_handout", scene=desk.scene, title="A map")
    tar = desk.add("add_clues", "Salt\nTar")
    desk.dee.do("shift_desk_item", item=oil, way="down")
    assert list(filter(None, desk.texts(desk.scene))) == ["Salt", "Oil", "Tar"]
    desk.dee.refused("shift_desk_item", status=409, item=tar, way="down")
    desk.dee.do("edit_desk_text", item=tar, text="Pitch")
    desk.dee.refused("edit_desk_text", item=tar, text="Resin", seen='{"text": "Tar"}')
    desk.dee.do("remove_desk_items", items=[oil])
    assert list(filter(None, desk.texts(desk.scene))) == ["Salt", "Pitch"]


def test_starting_a_prepared_scene_brings_its_items(desk):
    mill = desk.prepare("The Mill")
    mistake = desk.dee.do("add_own_text", prepared=mill, text="A mistake")
    desk.add("add_own_text", "She lies", prepared=mill)
    flour = desk.add("add_clues", "Flour", prepared=mill)
    desk.dee.refused("reveal_clue", status=409, item=flour)
    assert all("Flour" in desk.dee.reads(page) for page in ("", "prep/"))
    desk.dee.do("start_prepared_scene", prepared=mill)
    scene = Scene.objects.get(title="The Mill")
    assert desk.texts(scene) == ["A mistake", "She lies", "Flour"]
    only_it_goes(desk.table, mistake)
    assert desk.texts(scene) == ["She lies", "Flour"]


@pytest.mark.parametrize("by_moving_on", [False, True])
def test_what_went_unused_is_left_over_and_the_rest_is_not_loaded(desk, by_moving_on):
    desk.add("add_own_text", "She lies")
    desk.dee.do("reveal_clue", item=desk.add("add_clues", "Oil\nSalt\nTar"))
    if not by_moving_on:
        desk.dee.do("end_scene", scene=desk.scene)
    inn, mill = desk.start("The Inn"), desk.prepare("The Mill")
    oil, salt = TableState(desk.table.campaign).rows(DeskItem)
    assert desk.texts(None) == ["Oil", "Salt"]
    assert all("Salt" in desk.dee.reads(page) for page in ("", "prep/"))
    assert "She lies" in desk.dee.reads("history/")
    assert "She lies" not in desk.ana.receives()

    desk.dee.do("carry_over", items=[oil], prepared=mill, left_over="on")
    for command in ("carry_over", "remove_desk_items"):
        desk.dee.refused(command, status=409, items=[oil, salt], scene=inn, left_over="on")
    desk.dee.do("carry_over", items=[oil, salt], scene=inn)
    assert [desk.texts(each) for each in (inn, mill, None)] == [["Oil", "Salt"], [], []]


def test_a_discarded_scene_leaves_all_its_prep_over(desk):
    mill = desk.prepare("The Mill")
    text = desk.add("add_own_text", "She lies", prepared=mill)
    desk.add("add_passage", "Dusk", prepared=mill)
    desk.dee.do("discard_prepared_scene", prepared=mill)
    assert desk.texts(None) == ["She lies", "Dusk"]
    desk.dee.do("carry_over", items=[text], scene=desk.scene)
    desk.dee.do("end_scene", scene=desk.scene)
    assert desk.texts(None) == ["Dusk"]


def test_what_is_left_over_stands_under_the_scene_that_it_was_meant_for(desk):
    inn, mill = desk.start("The Inn"), desk.prepare("The Mill")
    desk.add("add_clues", "Oil", scene=inn)
    desk.add("add_clues", "Salt", prepared=mill)
    desk.dee.do("end_scene", scene=inn)
    desk.dee.do("discard_prepared_scene", prepared=mill)
    left = left_over(TableState(desk.table.campaign), Viewer.of(desk.dee.seat))
    found = {title: [item.face.label for item in items] for title, items in left.groups}
    assert found == {"The Inn": ["Oil"], "The Mill": ["Salt"]}
    assert all(title in desk.dee.reads("prep/") for title in found)


def test_each_scene_of_a_split_party_has_its_desk_and_its_story(desk):
    cellar = desk.start("The Cellar", [desk.bryn])
    upstairs = desk.add("add_passage", "Dusk")
    desk.add("add_passage", "Dark", scene=cellar)
    assert all(word in desk.dee.reads() for word in ("Dusk", "Dark"))
    assert desk.dee.do("read_aloud", item=upstairs).scene_id == desk.scene.pk
