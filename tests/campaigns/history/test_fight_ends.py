"""A fight that is left ends in its own Scene, whatever begins in the next."""

import pytest

from campaigns.engine.lines import LineKind
from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.history.chapters import every_chapter
from campaigns.history.chronicle import acts_in
from campaigns.history.game_sessions.recaps import draft
from campaigns.history.telling import FightPassage
from campaigns.models import GameSession
from tests.support.prep import Staged


@pytest.fixture(params=["d20", "d12"])
def t(db, request):
    t = Staged(request.param)
    t.wolves = t.add("Wolf", count=2)
    return t


def fights_told(t):
    """For each Scene, whether each of its fights is over."""
    told = {}
    for chapter in every_chapter(t.campaign, AUDIENCE):
        for act in acts_in(t.campaign, AUDIENCE, chapter):
            over = [each.is_over for each in act.passages if isinstance(each, FightPassage)]
            told.setdefault(act.title, []).extend(over)
    return {title: over for title, over in told.items() if title}


def into_another_fight(t):
    road = t.prepare_scene("The road")
    t.put_in(t.prepare_fight(prepared=road), name="Bandit")
    return t.do("start_prepared_scene", prepared=road)


def into_peace(t):
    return t.do("start_scene", title="The road", cast=t.ash)


def store_as_before(event):
    """The fight's end used to be told after the new Scene's beginning."""
    (end,) = [line for line in event.facts if line["kind"] == LineKind.FIGHT_ENDS]
    event.facts.remove(end)
    event.facts.insert([line["kind"] for line in event.facts].index(LineKind.SCENE) + 1, end)
    event.secret_facts = None
    event.save()


@pytest.mark.parametrize("stored", [False, True])
@pytest.mark.parametrize(
    ("leave", "next_fights"), [(into_peace, []), (into_another_fight, [False])]
)
def test_starting_a_scene_ends_the_old_fight_and_not_the_new(t, leave, next_fights, stored):
    t.start_a_fight()
    event = leave(t)
    if stored:
        store_as_before(event)
    assert fights_told(t) == {"The quay": [True], "The road": next_fights}
    for text in (draft(t.campaign, GameSession.objects.get()), t.ana.chronicle()):
        old, new = text.rsplit("The road", 1)
        assert "in 1 round" in old
        assert "in 1 round" not in new
        assert "ends" not in new


def test_the_story_tells_it_in_order(t):
    t.start_a_fight()
    kinds = [line["kind"] for line in into_another_fight(t).facts]
    order = [LineKind.FIGHT_ENDS, LineKind.SCENE_ENDS, LineKind.SCENE, LineKind.FIGHT]
    assert [kind for kind in kinds if kind in order] == order


def test_so_does_ending_the_scene(t):
    t.start_a_fight()
    t.do("end_scene", scene=t.scene)
    assert fights_told(t) == {"The quay": [True]}


def test_or_bringing_the_last_lead_into_another_fight(t):
    roof = t.new_scene("The roof", t.new_lead("Bryn", t.ben))
    t.start_a_fight()
    t.put_in(t.start_a_fight(roof), members=t.ash)
    assert fights_told(t) == {"The quay": [True], "The roof": [False]}


def test_or_emptying_a_fight_whose_scene_goes_on(db):
    t = Staged("d20")
    wolves = t.add("Wolf", count=2)
    t.start_a_fight()
    bryn = t.new_lead("Bryn", t.ben)
    t.new_scene("The road", t.ash, *wolves)
    assert t.state.cast_of(t.scene) == [bryn]
    assert fights_told(t) == {"The quay": [True], "The road": []}


def test_undoing_it_leaves_the_old_fight_under_way(t):
    t.start_a_fight()
    into_peace(t)
    t.do("undo")
    assert fights_told(t) == {"The quay": [False]}
