import pytest

from campaigns.models.d20 import Complication
from tests.support.table import told


def call(table, member, talent="cunning", challenge="master", **options):
    table.director.do("call_roll", members=member, talent=talent, challenge=challenge, **options)
    return table.cards()[-1]


def test_the_card_shows_exact_odds_with_and_without_the_twist(table, bryn):
    call(table, bryn, twist="on", reason="Cut the rope")
    page = table.ben.reads()
    assert "Roll 25% needs 16 1 Complication" in page
    assert "Take the Twist 50% needs 11 2 Complications" in page


def test_a_twist_taken_and_missed_is_a_mishap_with_two_complications(table, bryn):
    card = call(table, bryn, twist="on")
    table.ben.do("roll", card=card, twist="on", dice="9")
    assert "9 needs 11 · real dice Mishap 2 Complications" in table.ana.reads()
    assert Complication.objects.filter(member=bryn).count() == 2
    assert table.cards() == []


def test_the_result_shows_each_die_and_the_kept_one(table, ash):
    table.ana.do("roll", card=call(table, ash, "muscle"), dice="6 17 11")
    assert "6 17 (kept) 11 needs 16 · real dice Success" in table.ben.reads()


def test_server_dice_fill_the_pool_and_are_not_marked(table, ash):
    (line,) = told(table.ana.do("roll", card=call(table, ash, "muscle")))
    (throw,) = line.throws
    assert len(throw.faces) == 3
    assert not throw.typed


def test_a_call_to_several_deals_a_card_each(table, ash, bryn):
    call(table, [ash, bryn], "focus", "adept")
    assert "Roll 50% needs 11 1 Complication" in table.ana.reads()
    assert "Roll 87.5% needs 11 no Complication" in table.ben.reads()
    assert "87.5%" not in table.ana.reads()


def test_a_player_starts_a_roll_and_the_director_offers_a_twist_once(table, ash):
    table.ana.do("call_roll", members=ash, talent="charm", challenge="adept")
    card = table.card()
    assert "not offered" in table.ana.refused("roll", card=card, twist="on")
    table.director.do("offer_twist", card=card)
    table.director.refused("offer_twist", 409, card=card)
    (line,) = told(table.ana.do("roll", card=card, twist="on", dice="5"))
    assert (line.throws[0].verdict, line.throws[0].complications) == ("Snag", 2)


def test_one_button_sets_the_challenge_and_offers_the_twist(table, bryn):
    dialog = table.director.reads("do/call_roll/")
    assert "needs 20 Adept + Twist Master + Twist Theatrical + Twist" in dialog
    assert "Twist" not in table.ben.reads("do/call_roll/")
    fields = {"members": bryn, "talent": "cunning"}
    assert "Challenge: Choose one." in table.director.refused("call_roll", **fields)
    assert "below Novice" in table.director.refused("call_roll", with_twist="novice", **fields)
    table.ben.refused("call_roll", 403, with_twist="master", **fields)
    table.director.do("call_roll", with_twist="master", **fields)
    assert "needs 16 1 Complication Take the Twist 50%" in table.ben.reads()


def test_there_is_no_twist_at_novice(table, ash):
    fields = {"members": ash, "talent": "charm", "challenge": "novice"}
    assert "nothing below Novice" in table.director.refused("call_roll", twist="on", **fields)
    table.director.refused("offer_twist", card=call(table, ash, challenge="novice"))


@pytest.mark.parametrize("field", ["twist", "secret"])
def test_a_player_cannot_use_the_directors_options(table, ash, field):
    fields = {"members": ash, "talent": "charm", "challenge": "adept", field: "on"}
    assert "Only a Director" in table.ana.refused("call_roll", 403, **fields)


def test_only_its_player_or_a_director_answers_a_card(table, ash, bryn):
    card = call(table, ash)
    assert table.ben.refused("roll", 403, card=card) == "You do not play Ash."
    table.ben.refused("withdraw", 403, card=card)
    table.ana.refused("withdraw", 403, card=card)
    (line,) = told(table.director.do("roll", card=card))
    assert "Played by Dee." in line.details


def test_a_player_withdraws_a_roll_that_they_started(table, ash):
    table.ana.do("call_roll", members=ash, talent="charm", challenge="adept")
    table.ana.do("withdraw", card=table.card())
    assert table.cards() == []


def test_a_card_keeps_the_numbers_that_it_was_dealt_with(table, ash):
    card = call(table, ash, "muscle")
    table.director.do("edit_character", member=ash, muscle="novice")
    (line,) = told(table.ana.do("roll", card=card, dice="1 2 16"))
    assert line.throws[0].verdict == "Success"


def test_a_roll_tapped_twice_then_resent_happens_once(table, ash):
    card = call(table, ash)
    first = table.ana.post("roll", card=card, key="tap")
    again = table.ana.post("roll", card=card, key="tap")
    assert (first.status_code, again.status_code) == (204, 204)
    assert again["Proscenium-Sequence"] == first["Proscenium-Sequence"]
    assert "already been answered" in table.ana.refused("roll", 409, card=card)
    assert table.campaign.events.filter(command="roll").count() == 1


def test_the_dropped_cannot_roll_unless_the_director_insists(table):
    troll = table.npc("Troll", base_hp=3)
    table.director.do("damage", members=troll, amount=3)
    fields = {"members": troll, "talent": "charm", "challenge": "adept"}
    assert "Troll is Out" in table.director.refused("call_roll", **fields)
    table.director.do("call_roll", overrule="on", **fields)
    assert "The Director overruled the rules." in table.ana.reads()


def test_an_npcs_complications_are_only_logged(table):
    table.director.do("roll", card=call(table, table.npc("Troll")), dice="20")
    assert "Snag 1 Complication" in table.ana.reads()
    assert not Complication.objects.exists()


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        ({"description": "The rope whips back"}, "Ash meets a Complication The rope whips back"),
        ({}, "Ash meets a Complication Said aloud."),
        ({"waive": "on"}, "Ash is spared a Complication"),
    ],
)
def test_the_director_settles_a_complication_once(table, ash, answer, shown):
    table.ana.do("roll", card=call(table, ash), dice="20")
    assert "Complication for Ash" in table.director.reads()
    complication = Complication.objects.get()
    table.director.do("settle_complication", complication=complication, **answer)
    assert shown in table.ben.reads()
    assert "Complication for Ash" not in table.director.reads()
    table.director.refused("settle_complication", 409, complication=complication)
