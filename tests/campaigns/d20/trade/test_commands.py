import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.engine.undo.actions import standing
from campaigns.models import Scene
from characters.models import Character
from characters.models.d20 import Item, Tweak
from rules.models.d20 import Equipment
from tests.support.content import starter
from tests.support.gear import carried, fill, give, scales, wielded
from tests.support.table import snapshot, told

RING = "Ring of Second Chances"


@pytest.fixture
def sword(table, ash, bryn):
    table.director.do("start_scene", title="Market", cast=[ash, bryn])
    table.director.do("award_scales", members=[ash, bryn], scales=1)
    return give(table, ash, "Sword")


@pytest.fixture
def offer(table, ash, bryn, sword):
    """Ash's Sword for Bryn's Scale."""
    table.ana.do("offer_trade", member=ash, other=bryn, gives=sword, takes_scales=1)
    return table.card()


@pytest.fixture
def merchant(table, sword):
    return table.npc("Morwen", alias="Pedlar", scene=Scene.objects.get())


def test_nothing_moves_until_both_agree_and_then_all_of_it(table, ash, bryn, sword, offer):
    table.ana.do("wield", member=ash, item=sword)
    assert "already agreed" in table.ana.refused("agree_trade", 409, card=offer)
    table.ana.refused("agree_trade", 409, card=offer, member=bryn)
    table.sit("Cy").refused("agree_trade", 403, card=offer)
    assert (carried(table, ash), scales(table, ash, bryn)) == (["Sword"], [1, 1])
    (line,) = told(table.ben.do("agree_trade", card=offer))
    assert (line.summary, line.mark) == ("Ash trades Sword to Bryn for 1 Scale", "trade")
    assert (carried(table, bryn), wielded(table, bryn)) == (["Sword"], [])
    assert scales(table, ash, bryn) == [2, 0]
    table.director.do("undo")
    assert (table.card(), carried(table, ash)) == (offer, ["Sword"])


def test_a_gift_is_agreed_too(table, ash, bryn, sword):
    table.ana.do("offer_trade", member=ash, other=bryn, gives=sword)
    event = table.ben.do("agree_trade", card=table.card())
    assert told(event)[0].summary == "Ash gives Sword to Bryn"


def test_a_ring_straight_from_the_catalogue(table, ash, merchant):
    ring = starter(Equipment, RING)
    table.ana.refused("offer_trade", 403, member=ash, other=merchant, equipment=ring)
    table.director.do("offer_trade", member=merchant, other=ash, equipment=ring, takes_scales=1)
    assert "Morwen" not in table.ana.receives()
    event = table.ana.do("agree_trade", card=table.card())
    assert told(event)[0].summary == f"Ash trades 1 Scale to Pedlar for {RING}"
    assert (carried(table, ash), scales(table, ash, merchant)) == (["Sword", RING], [0, 1])


def test_two_director_tabs_accepting_make_one_trade(table, ash, merchant):
    ring = give(table, merchant, RING, for_sale="on")
    table.director.do("award_scales", members=ash, scales=1)
    table.ana.do("offer_trade", member=ash, other=merchant, gives_scales=1, takes=ring)
    answer = {"card": table.card(), "member": merchant}
    table.director.do("agree_trade", **answer)
    assert "already been answered" in table.director.refused("agree_trade", 409, **answer)
    assert scales(table, ash, merchant) == [1, 1]


def test_a_director_proposing_for_two_players_agrees_for_neither(table, ash, bryn, sword):
    table.director.do("offer_trade", member=ash, other=bryn, gives=sword)
    table.director.do("agree_trade", card=table.card(), member=ash)
    table.director.refused("agree_trade", 409, card=table.card(), member=ash)
    assert carried(table, bryn) == []
    table.ben.do("agree_trade", card=table.card())
    assert carried(table, bryn) == ["Sword"]


@pytest.mark.parametrize("change", ["put_down", "break_item", "remove_item", "tweak"])
def test_an_item_must_be_as_it_was_offered(table, ash, sword, offer, change):
    if change == "tweak":
        Tweak.objects.create(item=sword, tweak="Shiny", temper="Cursed")
    else:
        table.director.do(change, member=ash, item=sword)
    assert "Sword has changed" in table.ben.refused("agree_trade", 409, card=offer)
    assert "Sword has changed" in table.ben.reads()


def test_scales_slots_and_life_are_checked_again_on_agreeing(table, ash, bryn, offer):
    table.director.do("award_scales", members=bryn, scales=1, take="on")
    assert table.ben.refused("agree_trade", card=offer) == "Bryn has 0 Scales, not 1."
    table.director.do("undo")
    fill(table, bryn, 10)
    assert "11 items in 10 slots" in table.ben.refused("agree_trade", card=offer)
    Character.objects.filter(pk=ash.character_id).update(perished=True)
    assert "Ash can no longer trade" in table.ben.refused("agree_trade", 409, card=offer)


def test_two_full_inventories_can_swap(table, ash, bryn, sword):
    bow = give(table, bryn, "Bow")
    fill(table, ash, 9)
    fill(table, bryn, 9)
    table.ana.do("offer_trade", member=ash, other=bryn, gives=sword, takes=bow)
    table.ben.do("agree_trade", card=table.card())
    assert "Bow" in carried(table, ash)


def test_an_overruled_overload_does_not_stop_the_player(table, ash, merchant):
    fill(table, ash, 9)
    asked = {"member": merchant, "other": ash, "equipment": starter(Equipment, RING)}
    assert "11 items" in table.director.refused("offer_trade", **asked)
    table.director.do("offer_trade", **asked, overrule="on")
    table.ana.do("agree_trade", card=table.card())
    assert len(carried(table, ash)) == 11


def test_a_counter_replaces_the_offer_and_its_agreement(table, ash, bryn, sword, offer):
    table.ben.do("offer_trade", card=offer, member=bryn, other=ash, takes=sword)
    table.ben.refused("agree_trade", 409, card=offer)
    assert carried(table, bryn) == []
    table.sit("Cy").refused("turn_down", 403, card=table.card())
    table.ana.do("turn_down", card=table.card())
    assert (table.cards(), carried(table, ash)) == ([], ["Sword"])


def test_a_bystander_cannot_counter(table, ash, offer):
    cy = table.sit("Cy")
    cy.refused("offer_trade", 403, card=offer, member=table.lead("Cass", cy), other=ash)


def test_a_player_learns_nothing_of_an_npcs_pack_or_purse(table, ash, sword, merchant):
    hidden_away = give(table, merchant, "Denouement")
    give(table, merchant, RING, for_sale="on")
    dialog = table.ana.reads("do/offer_trade/", member=ash.pk, other=merchant.pk)
    assert (RING in dialog, "Denouement" in dialog, dialog.count("Has ")) == (True, False, 1)
    table.ana.refused("offer_trade", member=ash, other=merchant, takes=hidden_away)
    table.ana.do("offer_trade", member=ash, other=merchant, gives=sword, takes_scales=2)
    assert "has 0 Scales, not 2" in table.director.refused("agree_trade", card=table.card())
    table.director.do("agree_trade", card=table.card(), overrule="on")
    assert scales(table, ash, merchant) == [3, 0]
    assert [each.name for each in table.sheet(merchant).stock] == ["Sword", RING]
    assert "has 0 Scales" not in table.ana.receives()


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "The offer is empty"),
        ({"gives_scales": -1}, "greater than or equal to 0"),
        ({"gives_scales": "0.5"}, "Scales come whole"),
        ({"gives_scales": 2}, "Ash has 1 Scale, not 2."),
        ({"takes": 0}, "changed hands"),
    ],
)
def test_a_faulty_offer_is_explained(table, ash, bryn, sword, fields, reason):
    assert reason in table.ana.refused("offer_trade", member=ash, other=bryn, **fields)


def test_it_takes_two_in_one_scene(table, ash, bryn, sword):
    assert "takes two" in table.ana.refused("offer_trade", member=ash, other=ash, gives=sword)
    table.director.do("start_scene", title="Docks", cast=[bryn])
    assert "different" in table.ana.refused("offer_trade", member=ash, other=bryn, gives=sword)


MOVES = st.tuples(
    st.sampled_from(["offer", "offer", "agree", "agree", "undo"]),
    st.booleans(),
    st.sets(st.integers(0, 3), max_size=3),
    st.integers(0, 2),
)


def test_no_run_of_trades_makes_or_loses_anything(table, ash, bryn, sword):
    give(table, bryn, "Bow")
    give(table, bryn, "Bottomless Trunk")
    fill(table, ash, 9)
    items, start = list(Item.objects.order_by("pk")), table.campaign.sequence
    before = snapshot()

    def can_undo():
        return standing(table.id, start, table.campaign.sequence).exists()

    def move(kind, ana_moves, chosen, price):
        person, me, you = (table.ana, ash, bryn) if ana_moves else (table.ben, bryn, ash)
        if kind == "offer":
            picked = Item.objects.filter(pk__in=[items[index].pk for index in chosen])
            gives, takes = (list(picked.filter(character=m.character)) for m in (me, you))
            person.post(
                "offer_trade", member=me, other=you, gives=gives, takes=takes, gives_scales=price
            )
        elif kind == "agree":
            for card in table.cards():
                person.post("agree_trade", card=card)
        elif can_undo():
            table.director.post("undo")

    @settings(max_examples=15, suppress_health_check=[HealthCheck.too_slow])
    @given(st.lists(MOVES, min_size=4, max_size=8))
    def play(moves):
        with transaction.atomic():
            for each in moves:
                move(*each)
                sheets = [table.sheet(ash), table.sheet(bryn)]
                assert sum(sheet.slots.used for sheet in sheets) == len(items)
                assert sum(sheet.character.scales for sheet in sheets) == 2
                assert all(sheet.slots.used <= sheet.slots.maximum for sheet in sheets)
            traded.append(table.campaign.events.filter(command="agree_trade").exists())
            while can_undo():
                table.director.post("undo")
            assert snapshot() == before
            transaction.set_rollback(True)

    traded = []
    play()
    assert any(traded)
