"""The Director's order of the prepared Scenes."""

from campaigns.models import PreparedScene
from tests.support.campaign_files import exported, imported
from tests.support.taking_back import only_it_goes

TITLES = ("Zmill", "Zford", "Zinn", "Zkeep")


def order(table):
    """As each of the three places lists them."""
    pages = [table.director.html(path) for path in ("prep/", "do/start_scene/")]
    pages.append(table.director.html().partition('id="panel-up_next"')[2].partition("</ol>")[0])
    (found,) = {tuple(sorted(filter(page.count, TITLES), key=page.index)) for page in pages}
    return found


def test_the_order_is_the_same_everywhere_and_travels(table):
    director = table.director
    for title in TITLES[:3]:
        director.do("prepare_scene", title=title)
    # As an earlier release stored them.
    PreparedScene.objects.update(position=0)
    assert order(table) == ("Zmill", "Zford", "Zinn")
    mill, _, inn = PreparedScene.objects.order_by("pk")
    director.refused("move_prepared_scene", 409, prepared=mill, to="up")
    director.refused("move_prepared_scene", 409, prepared=inn, to="down")
    director.do("move_prepared_scene", prepared=mill, to="down")
    director.do("move_prepared_scene", prepared=inn, to="top")
    director.do("prepare_scene", title="Zkeep")
    assert order(table) == order(imported(exported(table))) == ("Zinn", "Zford", "Zmill", "Zkeep")
    assert "Zmill" not in table.ana.receives()


def test_taking_a_move_back_leaves_a_scene_that_has_since_started(table):
    for title in TITLES[:2]:
        table.director.do("prepare_scene", title=title)
    ford = PreparedScene.objects.get(title="Zford")
    moved = table.director.do("move_prepared_scene", prepared=ford, to="up")
    table.director.do("start_prepared_scene", prepared=ford)
    only_it_goes(table, moved)
