"""The compendium and the rules at a Three Phases table."""

import re

import pytest

from campaigns.models import PackChoice
from rules.links import Links
from rules.models import Pack
from tests.rules.authoring import row, stored
from tests.support.d12_table import D12Table
from tests.support.table import words


@pytest.fixture
def table(db):
    table = D12Table()
    PackChoice.objects.update(enabled=True)
    return table


def anchors(person, **query):
    return re.findall(r' id="(\w+:\d+)"', person.html("compendium/", **query))


def test_the_gm_finds_every_entry_and_an_npc_by_its_weakness(table):
    keys = [entry.key for pack in Pack.objects.filter(ruleset="d12") for entry in Links(pack)]
    assert sorted(anchors(table.gm)) == sorted(keys)
    assert anchors(table.gm, q="favours one leg") == [table.content.ogre.key]


def test_no_attack_or_weakness_reaches_a_player(table):
    made = table.content
    limp = made.pack.d12_conditions.create(name="Shattered Kneecap")
    made.ogre.weaknesses.update(
        effects=stored(
            row("exploited", "apply_condition", condition=str(limp.uuid), lasts="battle")
        )
    )
    npcs = [npc for pack in table.campaign.packs for npc in pack.npcs.all()]
    parts = [part for npc in npcs for part in npc.parts()]
    told = [part.description for part in parts] + [getattr(part, "tell", "") for part in parts]
    secrets = [limp.name, "Bad Knee", "The Vestry Door", "Ninth Wave", *filter(None, told)]
    whole = table.gm.reads("compendium/")
    assert [each for each in secrets if each not in whole] == []
    for query in ({}, {"kind": "npc"}, {"kind": "d12condition"}, {"q": "e"}):
        page = words(table.ana.html("compendium/", **query))
        assert [each for each in secrets if each in page] == []
    assert anchors(table.ana, q="kneecap") == anchors(table.ana, q="vestry") == []
    assert "Netted" in table.ana.reads("compendium/")


def test_the_rules_are_those_of_three_phases_with_the_house_rules(table):
    assert "This table has none" in table.ana.reads("rules/")
    campaign = table.campaign
    campaign.add_2d12, campaign.harm_limit, campaign.unarmed_presence = True, 9, 2
    campaign.save()
    page = table.ana.reads("rules/")
    for text in ("add the two dice together", "Out at 9 Harm", "With no weapon, count 2"):
        assert page.count(text) == 2
    assert "Baggage" not in page + table.gm.reads("compendium/")
