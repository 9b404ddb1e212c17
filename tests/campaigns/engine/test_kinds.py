"""A new kind takes a model, its table and one declaration."""

from types import SimpleNamespace

import pytest
from django import forms
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import connection, models

from campaigns.engine import kinds
from campaigns.engine.joining import EVERY_RULESET, Feature, join
from campaigns.engine.kinds import DECLARED, PUBLIC, STORED, Secret, Stored, of_table
from campaigns.engine.lines import Line
from campaigns.engine.portable.tables import tables
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.runner.registry import COMMANDS, Command
from campaigns.engine.state import TableState
from campaigns.models import Campaign, Handout, PrivateNote, Seat
from campaigns.tables.lobby.changes import delete_campaign
from characters.models import Recorded
from tests.support.campaign_files import exported, imported, text_of
from tests.support.table import _snapshot_queries


def forget_models():
    for cached in (tables, _snapshot_queries):
        cached.cache_clear()


@pytest.fixture
def model(db):
    """It is gone again after the test, and so is its table, with the test's transaction."""

    class Rumour(Recorded):
        campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
        text = models.CharField(max_length=60)
        spread = models.BooleanField(default=False)
        confided_to = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")

        class Meta:
            app_label = "campaigns"

    # Not entered, since SQLite's editor refuses to start inside the test's transaction.
    editor = connection.schema_editor()
    editor.deferred_sql = []
    connection.cursor().execute(*editor.table_sql(Rumour))
    forget_models()
    yield Rumour
    del apps.all_models["campaigns"]["rumour"]
    apps.clear_cache()
    forget_models()
    DECLARED.pop(Rumour, None)
    for ruleset in EVERY_RULESET:
        STORED.at(Campaign(ruleset=ruleset)).pop("campaigns.rumour", None)


@pytest.fixture
def rumours(model, table, monkeypatch):
    """The declaration, and three commands to play with."""
    secret = Secret(
        shown=lambda row: row.spread,
        veils=["spread"],
        private=lambda me: models.Q(confided_to__isnull=False) & ~models.Q(confided_to=me.seat_id),
    )
    declaration = Stored(model, secret, loaded=of_table, piecemeal=True)
    join([Feature(rulesets=EVERY_RULESET, stored=[declaration])])

    class Form(CommandForm):
        text = forms.CharField(required=False)

    def invent(play, *, text):
        play.create(model(campaign=play.campaign, text=text))
        play.log(Line("Dee", f"invents {text}"), secret=True)

    def reword(play, *, text):
        play.update(play.state.rows(model)[-1], text=text)
        play.log(Line("Dee", "rewords a rumour"), secret=True)

    def spread(play, *, text):
        play.update(rumour := play.state.rows(model)[-1], spread=True)
        play.log(Line("Dee", f"spreads {rumour.text}"))

    for act in (invent, reword, spread):
        made = Command(act.__name__, Form, act, True, True, False, None)
        monkeypatch.setitem(COMMANDS.at(table.campaign), made.name, made)

    def seen_by(person):
        rows = TableState(person.table.campaign).rows(model)
        return [row.text for row in rows if Viewer.of(person.seat).sees_row(row)]

    return SimpleNamespace(model=model, seen_by=seen_by)


def test_it_is_loaded_and_undone(table, rumours):
    table.director.do("invent", text="wolves")
    table.director.do("reword", text="bears")
    assert rumours.seen_by(table.director) == ["bears"]
    table.director.do("undo")
    assert rumours.seen_by(table.director) == ["wolves"]
    table.director.do("undo")
    assert rumours.seen_by(table.director) == []


def test_players_see_and_find_it_only_once_it_is_unveiled(table, rumours):
    table.director.do("invent", text="grey wolves")
    assert "grey wolves" in table.director.reads("history/", q="wolves")
    assert "grey wolves" not in table.ana.reads("history/", q="wolves")
    assert rumours.seen_by(table.ana) == []
    table.director.do("spread")
    assert "grey wolves" in table.ana.reads("history/", q="wolves")
    assert rumours.seen_by(table.ana) == ["grey wolves"]


def test_unveiling_a_secret_name_in_it_brings_a_warning(table, rumours):
    table.npc("Duke Orsino", hidden="on")
    table.director.do("invent", text="Orsino lives")
    response = table.director.post("spread")
    assert response.status_code != 204
    assert "Duke Orsino" in response.text
    assert rumours.seen_by(table.ana) == []


def test_its_unveiling_is_taken_back_with_an_earlier_edit(table, rumours):
    table.director.do("invent", text="the true tale")
    edit = table.director.do("reword", text="a cover story").sequence
    table.director.do("spread")
    along = table.director.get("do/take_back/", sequence=edit).context["form"].initial["along"]
    assert table.director.post("take_back", sequence=edit, along=along).status_code == 204
    assert rumours.seen_by(table.director) == ["the true tale"]
    assert rumours.seen_by(table.ana) == []


def test_it_travels_in_a_campaign_file_unless_it_is_private(table, rumours):
    table.director.do("invent", text="wolves")
    rumours.model.objects.create(campaign_id=table.id, text="psst", confided_to=table.ana.seat)
    assert "psst" not in text_of(exported(table))
    copy = imported(exported(table, with_private=True))
    assert rumours.seen_by(copy.director) == ["wolves", "psst"]
    assert TableState(copy.campaign).rows(rumours.model)[-1].confided_to_id == copy.ana.seat.pk


def test_it_is_deleted_with_its_campaign(table, rumours):
    table.director.do("invent", text="wolves")
    delete_campaign(actor=table.director.seat, name=table.campaign.name)
    assert not rumours.model._base_manager.exists()


def test_a_model_with_no_declaration_stops_the_start(model):
    with pytest.raises(ImproperlyConfigured, match=r"Stored\(Rumour"):
        join([])


def test_a_second_declaration_is_refused():
    with pytest.raises(ImproperlyConfigured, match="Handout"):
        kinds.declare(Stored(Handout, PUBLIC), EVERY_RULESET)


def test_a_mistyped_column_is_refused():
    with pytest.raises(ImproperlyConfigured, match="unveiled"):
        Stored(Handout, Secret(veils=["unveiled"]))


def test_a_secret_kind_that_names_a_seat_must_say_whether_it_is_private():
    with pytest.raises(ImproperlyConfigured, match="open_to_directors"):
        Stored(PrivateNote, Secret())


def test_a_secret_kind_shows_players_no_row_unless_it_says_so(table):
    assert not Viewer.of(table.ana.seat).sees_row(PrivateNote())
    assert Viewer.of(table.ana.seat).sees_row(table.campaign)
