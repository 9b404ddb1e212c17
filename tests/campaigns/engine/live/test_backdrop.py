"""A stream skips the backdrop's panels while it stays put. The playthroughs check them too."""

from unittest.mock import patch

import pytest

from campaigns.demo import ensure_demos
from campaigns.engine.live.reader import Reader
from campaigns.engine.projection.panels import PAGES
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Campaign, Seat
from characters.models import Character
from characters.models.d20 import Unlock
from rules.models import Pack
from rules.models.d20 import Skill
from rules.signals import announce_change
from tests.rules.authoring import row, stored
from tests.support.watching import follower


@pytest.fixture
def sent(table, ash):
    """What Ana's open stream gets now."""
    table.ana.do("fate")  # The first roll opens a game session, which moves the backdrop.
    reader, ana = Reader(table.id), follower(table.ana.seat)
    reader.read([ana])
    return lambda: reader.read([ana])[0].decode()


def test_talk_and_a_plain_roll_do_not_project_the_leads(table, ash, sent):
    with patch("campaigns.tables.panels.member_views", return_value=()) as projected:
        table.ben.do("say", text="Hello")
        assert "Hello" in sent()
        table.director.do("call_roll", members=ash, talent="muscle", challenge="adept")
        assert "#panel-cards" in sent()
        table.ana.do("roll", card=table.card(), dice="15 15 15")
        assert "#panel-cards" in sent()
        assert not projected.called
        table.director.do("damage", members=ash, amount=1)
        sent()
        assert projected.called


def test_an_undo_brings_back_the_panels_of_before(table, ash, sent):
    table.director.do("damage", members=ash, amount=1)
    assert "#panel-leads" in sent()
    table.director.do("undo")
    assert "#panel-leads" in sent()


@pytest.mark.parametrize("model", [Campaign, Seat, Character])
def test_a_change_with_no_event_is_sent(sent, model):
    model.objects.update(name="Renamed")
    assert "Renamed" in sent()


def test_an_edit_to_a_pack_is_sent(table, ash, sent):
    pack = Pack.objects.create(name="Homebrew", owner=table.director.user)
    table.director.do("choose_packs", packs=[pack])
    trait = Skill.objects.create(pack=pack, name="Stout", kind="trait")
    announce_change(pack)
    Unlock.objects.create(character=ash.character, skill=trait)
    sent()
    trait.effects = stored(row("always", "capacity", capacity="hp", amount=5))
    trait.save()
    announce_change(pack)
    assert "15/15" in sent()


def test_a_backdrop_panel_asks_the_database_nothing(db, django_assert_num_queries):
    for seat, _ in ensure_demos():
        state = TableState.snapshot(seat.campaign_id)
        assert state.library
        every = [each for page in PAGES.values() for each in page.at(state.campaign).values()]
        with django_assert_num_queries(0):
            views = [project(state, Viewer.of(seat), 0) for _, project, on in every if on]
        assert any(views)
