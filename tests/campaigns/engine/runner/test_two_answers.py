"""Where a dialog is given two answers to one question, neither is dropped in silence."""

import pytest

from campaigns.models import Handout, PreparedScene
from campaigns.models.d20 import Fight as Encounter
from characters.models.d20 import Prop
from rules.models.d20 import Equipment
from tests.support import battles
from tests.support.content import starter
from tests.support.d12_table import D12Table
from tests.support.fights import Fight, teach
from tests.support.journal import hand_out
from tests.support.sheets import portray, upload


def test_a_contest_is_against_the_chosen_or_a_newcomer(table, ash, bryn):
    contest = {"first": ash, "talent": "charm", "newcomer": "Merchant"}
    table.director.refused("contest", second=bryn, **contest)
    table.director.do("contest", second="", **contest)
    assert table.card().other == table.member("Merchant")


def test_only_a_director_can_unchoose_an_opponent_for_a_newcomer(table, ash, bryn):
    def offered(person):
        return 'name="second" value=""' in person.html("do/contest/")

    assert (offered(table.director), offered(table.ana)) == (True, False)


@pytest.mark.parametrize("command", ["attack", "use_skill"])
def test_dice_are_not_thrown_before_the_card_that_was_asked_for(table, ash, bryn, command):
    fields = {"members": ash, "target": bryn}
    if command == "use_skill":
        fields = {"member": ash, "targets": bryn, "skill": teach(ash, "Flash Pot")}
    dice = "9 9 9" if command == "attack" else "9"
    table.ana.refused(command, dice=dice, aim_first="on", **fields)
    table.ana.do(command, dice=dice, **fields)


@pytest.mark.parametrize("command", ["reinforce", "change_side"])
def test_a_party_is_chosen_or_named(table, ash, command):
    fight = Fight(table, ash)
    fields = {"member": fight.goblin(1)}
    if command == "reinforce":
        fields = {"fight": fight.board.fight, "name": "Guard"}
    table.director.refused(command, party=fight.party("Leads"), party_name="Watch", **fields)
    table.director.do(command, party="", party_name="Watch", **fields)
    assert len(fight.board.members_of(fight.party("Watch"))) == 1


def test_an_encounter_is_chosen_or_named(table):
    table.director.do("prepare_scene", title="The Mill")
    table.director.do("prepare_encounter", name="Ambush")
    fields = {"prepared": PreparedScene.objects.get(), "fight": Encounter.objects.get()}
    table.director.refused("set_encounter", name="Brawl", **fields)
    table.director.do("set_encounter", **fields)
    # The dialog now opens with that one chosen, which is no answer of the Director's.
    table.director.do("set_encounter", name="Brawl", **fields)
    assert Encounter.objects.get(prepared=fields["prepared"]).name == "Brawl"


def test_a_prop_is_an_old_one_or_the_one_named(table, ash):
    table.director.do("start_scene", title="The Mill", cast=ash)
    rope = Prop.objects.create(character=ash.character, name="Rope")
    table.ana.refused("reach_for_prop", member=ash, prop=rope, name="Candle")
    table.ana.do("reach_for_prop", member=ash, prop=rope, name="rope")


@pytest.mark.parametrize("detail", [{"uses": 3}, {"hands": 2}, {"rarity": 3}])
def test_a_made_up_items_details_need_its_name(table, ash, detail):
    sword = starter(Equipment, "Sword")
    form = table.director.get("do/hand_out/").context["form"]
    folded = (field for _, fields, _ in form.folds() for field in fields)
    drawn = {field.name: field.value() for field in folded if field.value() is not None}
    table.director.refused("hand_out", member=ash, equipment=sword, **drawn | detail)
    table.director.do("hand_out", member=ash, equipment=sword, **drawn)


def test_a_picture_is_replaced_or_removed(table, ash):
    handout = hand_out(table, "A map")
    table.director.refused("edit_handout", handout=handout, picture=upload(), remove="on")
    table.ana.refused("set_portrait", member=portray(table.ana, ash), picture=upload(), remove="on")
    table.director.do("edit_handout", handout=handout, remove="on")
    assert not Handout.objects.get().picture


def test_a_task_is_against_the_button_or_the_one_in_the_list(db):
    table = battles.start(D12Table())
    task = {"member": table.ines, "other": f"{table.ogre.pk}:"}
    table.gm.refused("battle_task", aim=3, **task)
    table.gm.do("battle_task", aim="listed", **task)


def test_a_whisper_to_a_seat_is_not_also_for_the_director(table):
    table.ana.refused("say", text="Psst", to=table.ben.seat, secret="on")
    table.ana.do("say", text="Psst", to="directors", secret="on")
