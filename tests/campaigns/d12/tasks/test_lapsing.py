"""A Task's card does not outlive the phase or the consequence that it was dealt for."""

import json
import re
from html import unescape
from itertools import permutations

import pytest

from campaigns.models import Card
from campaigns.models.d12 import Consequence, ScenePhase
from tests.support.table import told

PHASES = {
    "calm": ("begin_calm", {}),
    "tension": ("begin_tension", {"consequences": "Fire\nFlood", "target": 9}),
    "battle": ("start_battle", {"zones": "Yard"}),
}


def begin(table, phase):
    command, fields = PHASES[phase]
    return table.gm.do(command, scene=table.scene, **fields)


def avert(player):
    """The fields of each "Try to avert it" on their page."""
    sent = re.findall(r'hx-vals="([^"]*To avert[^"]*)"', player.html())
    return [json.loads(unescape(each)) for each in sent]


@pytest.fixture
def fire(table):
    begin(table, "tension")
    return Consequence.objects.get(text="Fire")


@pytest.mark.parametrize(("was", "now"), list(permutations(PHASES, 2)))
def test_a_card_lapses_with_its_phase(table, was, now):
    if was != "calm":
        begin(table, was)
    table.gm.do("call_task", members=table.ines, target=6, reason="Pick the lock")
    card = table.card()
    event = begin(table, now)
    assert table.cards() == []
    assert [line.about for line in told(event) if "Pick the lock" in line.quote] == [
        (table.ines.pk,)
    ]
    table.ana.refused("try_task", 409, card=card, help=table.content.herbalist.key)


def test_a_card_lapses_for_one_who_walks_into_another_phase_and_for_nobody_else(table, fire):
    table.gm.do("call_task", members=[table.ines, table.oru], target=9)
    table.gm.do("start_scene", title="The inn", cast=[table.ines])
    assert table.card().member_id == table.oru.pk
    table.gm.do("end_scene", scene=table.scene)
    assert table.cards() == []


def test_help_cannot_be_vetoed_into_a_phase_that_is_over(table, fire):
    table.ben.do("call_task", members=table.oru, target=9)
    table.ben.do("try_task", card=table.card(), help=table.content.climber.key)
    claim = table.card()
    table.gm.do("end_scene", scene=table.scene)
    table.gm.refused("veto_help", 409, card=claim)


def test_a_secret_card_lapses_in_secret(table):
    table.gm.do("call_task", members=table.oru, reason="Notice the tripwire", secret="on")
    event = begin(table, "tension")
    assert table.cards() == []
    assert "tripwire" in table.gm.reads()
    assert "Oru's" not in json.dumps(event.facts)
    assert "tripwire" not in table.ben.receives()


def test_a_stored_card_from_another_phase_cannot_be_answered(table):
    table.ana.do("call_task", members=table.ines)
    ScenePhase.objects.create(scene=table.scene, phase="tension")
    table.ana.refused("try_task", 409, card=table.card(), help=table.content.herbalist.key)
    assert "do/try_task/" not in table.ana.html()


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("settle_consequence", {"outcome": "averted"}),
        ("settle_consequence", {"outcome": "suffered"}),
        ("edit_consequence", {"unpin": "on"}),
        ("edit_consequence", {"target": 12}),
    ],
)
def test_a_card_lapses_with_its_consequence_and_no_other(table, fire, command, fields):
    taps = avert(table.ana)
    for tap in taps:
        table.ana.do("call_task", **tap)
    _, for_the_flood = table.cards()
    table.gm.do(command, consequence=fire, **fields)
    assert table.cards() == [for_the_flood]
    table.ana.refused("call_task", 409, **taps[0])


def test_rewording_a_consequence_keeps_its_card(table, fire):
    table.ana.do("call_task", **avert(table.ana)[0])
    table.gm.do("edit_consequence", consequence=fire, text="Smoke")
    table.ana.do("try_task", card=table.card(), dice="9")


def test_a_vetoed_card_is_still_for_its_consequence(table, fire):
    for player in (table.ana, table.ben):
        player.do("call_task", **avert(player)[0])
        player.do("try_task", card=table.cards()[-1], help=table.content.tracker.key)
    table.gm.do("veto_help", card=table.cards()[0])
    assert [card.kind for card in table.cards()] == ["claim", "task"]
    table.gm.do("settle_consequence", consequence=fire, outcome="suffered")
    assert table.cards() == []


def test_a_late_tap_on_a_consequence_deals_no_card_in_calm(table, fire):
    table.gm.do("edit_consequence", consequence=fire, target=6)
    tap = avert(table.ana)[0]
    begin(table, "calm")
    table.ana.refused("call_task", 409, **tap)


def test_a_card_that_is_too_old_to_name_a_consequence_is_answered(table):
    table.gm.do("call_task", members=table.ines, reason="Pick the lock")
    task = {"phase": "calm", "target": 6, "add": False}
    Card.objects.update(facts={"title": "Task", "task": task, "reason": "Hide", "unhelped": False})
    assert "Hide" in table.gm.reads()
    (line, *_) = told(table.gm.do("try_task", card=table.card(), dice="7"))
    assert (line.quote, line.throws[0].faces, table.cards()) == ("Hide", (7,), [])
