from itertools import combinations
from math import dist

import pytest

from campaigns.models import Note, Relation
from campaigns.world.journal.picking import key_of
from campaigns.world.relations import layout
from campaigns.world.relations.web import MOST_LINES
from tests.support.relations import section
from tests.support.table import Table


@pytest.fixture
def table(db):
    return Table()


def join(table, *pairs, secret=False):
    """Pages by their titles. Returns the first."""
    seat, pages = table.director.seat, {}
    for title in dict.fromkeys(title for pair in pairs for title in pair):
        columns = {"author": seat, "editor": seat, "audience": "shared", "topic": "other"}
        pages[title], _ = Note.objects.get_or_create(campaign_id=table.id, title=title, **columns)
    same = {"campaign_id": table.id, "words": "knows", "secret": secret}
    Relation.objects.bulk_create(
        Relation(source_note=pages[one], target_note=pages[other], **same) for one, other in pairs
    )
    return pages[pairs[0][0]]


def web(person, page):
    return section(person, "relations", page).web


def test_it_goes_two_steps_out_and_a_secret_moves_nothing(table):
    centre = join(table, "AB", "CA", "BC", "BD", "DE")
    before = web(table.ana, centre)
    assert [node.card.name for node in before.nodes] == ["A", "B", "C", "D"]
    assert len(before.edges) == 4
    assert before.is_whole

    join(table, "AE", "BF", "CD", secret=True)
    assert web(table.ana, centre) == before
    dashed = {edge.sentence for edge in web(table.director, centre).edges if edge.secret}
    assert dashed == {"A knows E", "B knows F", "C knows D"}


def test_two_relations_of_one_pair_are_drawn_apart(table):
    one, other = web(table.ana, join(table, "AB", "BA")).edges
    assert set(one.points.split()).isdisjoint(other.points.split())
    assert dist(one.label[0][:2], other.label[0][:2]) >= layout.LINE


@pytest.mark.parametrize("count", [1, 3, 5, 7, 200])
def test_every_face_has_room_and_a_line(table, count, django_assert_max_num_queries):
    pairs = [("Hub", f"N{n:03}") for n in range(count)]
    hub = join(table, *pairs, *((near, f"{near} {n}") for _, near in pairs[:9] for n in range(6)))
    with django_assert_max_num_queries(40):
        drawn = web(table.ana, hub)
    assert len(drawn.edges) <= MOST_LINES
    assert not drawn.is_whole
    for one, other in combinations(drawn.nodes, 2):
        assert dist((one.x, one.y), (other.x, other.y)) > 3 * layout.RADIUS
    joined = {name for edge in drawn.edges for name in edge.sentence.split(" knows ")}
    assert joined == {node.card.name for node in drawn.nodes}


def test_a_long_list_is_paged(table):
    hub = join(table, *(("Hub", f"N{n:02}") for n in range(40)))
    view = section(table.ana, "relations", hub)
    assert (len(view.listed), view.count) == (12, 40)
    pages = (table.ana.get("relations/", of=key_of(hub), page=n).context["listed"] for n in (1, 2))
    assert [each.other.name for page in pages for each in page] == [f"N{n:02}" for n in range(40)]
