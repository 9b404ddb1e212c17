"""Nothing that a campaign holds can be forgotten, or travel with a stale id."""

from dataclasses import dataclass, replace

import pytest
from django.apps import apps
from django.db import models
from django.test.utils import isolate_apps

from campaigns.engine.facts import Facts
from campaigns.engine.kinds import APPS, DECLARED
from campaigns.engine.marks import ByMember
from campaigns.engine.portable.tables import all_models, tables, unaccounted
from campaigns.engine.projection.cards import FACTS
from campaigns.models import Campaign, Card, Event, Seat
from campaigns.models.d20 import Fight
from characters.models import Tally
from proscenium.campaign_files.exporting import CannotExport
from rules.rulesets import RulesetKey
from rules.typed_json import adapter
from tests.support.campaign_files import IdWatch, exported, imported, rows_in


def test_every_model_and_json_field_is_accounted_for():
    assert [fault for model in all_models() for fault in unaccounted(model)] == []


def test_no_other_app_keeps_rows_about_a_campaign():
    outside = (model for model in apps.get_models() if model._meta.app_label not in APPS)
    links = (field for model in outside for field in model._meta.concrete_fields)
    assert [field for field in links if field.related_model in tables()] == []


def unmarked(schema):
    """The parts of a pydantic schema that could hold a number which is no `Number` and no id."""
    if isinstance(schema, list):
        return [part for each in schema for part in unmarked(each)]
    if not isinstance(schema, dict):
        return []
    kind = schema.get("type")
    if kind in ("any", "float") or (kind == "int" and "le" not in schema):
        return [kind]
    if kind == "function-after" and schema["schema"].get("values_schema") == {"type": "any"}:
        return []  # Its mark checks the whole of it.
    return unmarked(list(schema.values()))


def test_every_number_is_marked_as_an_id_or_as_none():
    kinds = [kind for stored in DECLARED.values() for kind in stored.holds.values()]
    for ruleset in RulesetKey.values:
        kinds += FACTS.at(Campaign(ruleset=ruleset)).values()
    assert [kind for kind in kinds if unmarked(adapter(kind).core_schema)] == []


@pytest.mark.parametrize("kind", [int, int | None, ByMember[list[int]], dict[int, str], dict])
def test_a_bare_number_is_found_however_deep(kind):
    @dataclass(frozen=True, kw_only=True)
    class Careless(Facts):
        helper: kind

    assert unmarked(adapter(Careless).core_schema)


@isolate_apps("campaigns")
def test_a_model_with_no_way_to_a_campaign_is_named():
    class Stray(models.Model):
        class Meta:
            app_label = "campaigns"

    assert list(unaccounted(Stray)) == [
        "campaigns.stray has no chain of foreign keys to a Campaign."
    ]


def test_an_undeclared_json_field_or_user_is_named(monkeypatch):
    monkeypatch.setitem(DECLARED, Fight, replace(DECLARED[Fight], holds={}))
    monkeypatch.setitem(DECLARED, Seat, replace(DECLARED[Seat], left_behind=()))
    assert "gaps is JSON with no type" in next(unaccounted(Fight))
    assert "user points outside" in next(unaccounted(Seat))


def test_an_undeclared_number_stops_the_export(table, ash):
    table.director.do("call_roll", members=ash, talent="muscle", challenge="adept")
    Card.objects.update(facts=table.card().facts | {"helper": ash.pk})
    with pytest.raises(CannotExport, match=r"facts\.helper is unknown"):
        exported(table)


@pytest.mark.parametrize(
    ("facts", "fault"),
    [
        ({"helper": 7}, "helper is unknown"),
        ({"source": "skill:7#0"}, "looks like an id"),
        ({"text": "730000001"}, "looks like an id"),
        ({"started_by": 730_000_001}, "is declared as a Seat"),
    ],
)
def test_the_watch_on_every_test_sees_a_new_id(facts, fault):
    watch, facts = IdWatch(), {"title": "", "source": "", "text": ""} | facts
    watch.saved(Card, Card(campaign=Campaign(pk=1), kind="reminder", facts=facts))
    assert fault in watch.faults.pop()


def test_ids_of_rows_that_are_gone_stay_distinct_and_name_nothing(table, ash):
    for gone in (5, 6):
        Tally.objects.create(character=ash.character, key=f"skill:{gone}", period="scene")
    content = exported(table)
    assert [row["key"] for row in rows_in(content, "characters.tally")] == ["skill:-1", "skill:-2"]
    assert exported(imported(content)) == content


def test_undo_starts_afresh(table, ash):
    table.director.do("damage", members=ash, amount=2)
    copy = imported(exported(table))
    assert not Event.objects.filter(campaign_id=copy.id, changes__isnull=False).exists()
    assert "nothing left to undo" in copy.director.refused("undo", 409)
    copy.director.do("damage", members=copy.member("Ash"), amount=3)
    copy.director.do("undo")
    assert copy.sheet(copy.member("Ash")).hp.used == table.sheet(ash).hp.used == 2
