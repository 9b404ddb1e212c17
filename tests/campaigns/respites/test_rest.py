import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.derived.health import Health
from rules.models.d20 import BaggageSuggestion, Condition
from tests.support.fights import Fight, arm, teach
from tests.support.sheets import alter
from tests.support.table import snapshot, told, words


def stats(table, member):
    sheet = table.sheet(member)
    return sheet.hp.used, sheet.sp.left, sheet.ep.left


@pytest.mark.parametrize(("damage", "left"), [(0, 0), (2, 0), (5, 0), (6, 1), (7, 2)])
def test_one_ep_removes_up_to_five_damage_and_restores_sp(table, ash, damage, left):
    alter(ash, damage=damage, sp_spent=4)
    table.ana.do("rest", members=ash)
    assert stats(table, ash) == (left, 5, 1)


def test_the_whole_party_rests_unless_some_are_named(table, ash, bryn):
    guard = table.npc("Guard")
    assert table.director.html("do/rest/").count(" checked") == 2
    table.director.do("rest")
    assert [stats(table, each)[2] for each in (ash, bryn, guard)] == [1, 1, 2]
    assert "Choose at least one" in table.director.refused("rest", dialog="on")


def test_a_player_rests_only_their_own_lead(table, ash, bryn):
    assert "not a Character that you play" in table.ana.refused("rest", members=[ash, bryn])
    assert "Bryn" not in table.ana.reads("rest-preview/", members=[ash.pk, bryn.pk])


def test_at_no_ep_a_rest_gives_nothing_at_all(table, ash, bryn):
    teach(ash, "Interval Refreshments")
    poisoned = Condition.objects.get(name="Poisoned")
    table.director.do("apply_condition", members=bryn, condition=poisoned, lasts="rest")
    alter(bryn, damage=7, sp_spent=3, ep_spent=2)
    event = table.director.do("rest", members=[ash, bryn])
    assert stats(table, bryn) == (7, 2, 0)
    assert [each.name for each in table.sheet(bryn).conditions] == ["Poisoned"]
    assert "Bryn has no EP left, and gains nothing" in [line.summary for line in told(event)]


def test_the_preview_gives_one_note_on_whoever_has_no_ep(table, ash, bryn):
    alter(bryn, ep_spent=2)
    preview = table.director.get("rest-preview/", members=[ash.pk, bryn.pk])
    assert [len(each.notes) for each in preview.context["forecasts"]] == [0, 1]


def test_only_the_director_can_grant_a_rest_to_the_exhausted(table, ash):
    alter(ash, damage=7, ep_spent=2)
    assert "no EP left" in table.ana.refused("rest", members=ash, overrule="on")
    assert "no EP left" in table.director.refused("rest", members=ash)
    table.director.do("rest", members=ash, overrule="on")
    assert stats(table, ash) == (2, 5, 0)


def test_the_director_says_when_the_dropped_can_rest(table, ash):
    table.director.do("damage", members=ash, amount=10)
    assert "Dropped" in table.ana.refused("rest", members=ash)
    table.director.do("rest", members=ash)
    assert table.sheet(ash).health is Health.BADLY_HURT
    assert not table.sheet(ash).character.dropped


def test_nobody_rests_in_the_middle_of_a_fight(table, ash):
    Fight(table, ash, goblins=1)
    assert "a fight is on" in table.ana.refused("rest", members=ash)


def test_it_ends_what_lasts_until_a_rest_and_no_more(table, ash):
    for name, lasts in (("Poisoned", "rest"), ("Dazzled", "respite")):
        condition = Condition.objects.get(name=name)
        table.director.do("apply_condition", members=ash, condition=condition, lasts=lasts)
    table.ana.do("rest", members=ash)
    assert [each.name for each in table.sheet(ash).conditions] == ["Dazzled"]


def test_the_preview_is_what_then_happens_effects_included(table, ash, bryn):
    teach(ash, "Interval Refreshments", "Running Repairs")
    arm(bryn, "Bow", broken=True)
    terrors = BaggageSuggestion.objects.get(name="Night Terrors")
    table.director.do("add_baggage", member=bryn, suggestion=terrors)
    alter(bryn, damage=9, sp_spent=3)
    before = snapshot(), table.campaign.sequence

    together = table.director.reads("do/rest/")
    alone = table.director.reads("rest-preview/", members=bryn.pk)

    assert (snapshot(), table.campaign.sequence) == before
    assert "Bryn 9 → 2 2 → 4 2 → 1 Heals 2 Damage from Interval Refreshments." in together
    assert "Heals 0" not in together
    assert "Has Bow repaired. Loses 1 SP from Night Terrors." in together
    assert "Bryn 9 → 4 2 → 4 2 → 1 Loses 1 SP" in alone
    table.director.do("rest")
    assert stats(table, bryn) == (2, 4, 1)
    assert not table.sheet(bryn).inventory[0].item.broken


def test_a_closed_npc_rests_without_showing_its_numbers(table):
    troll = table.npc("Troll", base_hp=77)
    alter(troll, damage=66)
    table.director.do("rest", members=troll)
    assert "Damage 66 → 61" in table.director.reads()
    seen = words(table.ana.receives() + table.ana.html("rest-preview/", members=troll.pk))
    assert "Troll Rests" in seen
    assert "66 → 61" not in seen


def test_the_preview_writes_nothing_and_takes_no_lock(table, ash):
    table.director.do("damage", members=[ash], amount=3)
    with CaptureQueriesContext(connection) as queries:
        assert "3 → 0" in table.ana.reads("rest-preview/", members=ash.pk)
    sent = [each["sql"] for each in queries]
    assert all(sql.startswith("SELECT") and "FOR UPDATE" not in sql for sql in sent)
