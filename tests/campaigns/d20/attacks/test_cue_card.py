"""However many attack at once, the Cue card has one button for each Cue."""

import re

from campaigns.models import Card
from tests.support.fights import Fight, arm, teach
from tests.support.table import told


def forms_on_the_card(person):
    return re.findall(r"<form [^>]*/do/cue/.*?</form>", person.html(), re.S)


def mobbed(table, ash, dice):
    arm(ash, "Sword", "Shield")
    teach(ash, "Parry", "Riposte")
    fight = Fight(table, ash, goblins=len(dice.split()))
    return fight, [fight.goblin(n + 1) for n in range(len(dice.split()))]


def test_each_cue_is_one_button_and_every_attacker_can_still_be_answered(table, ash):
    dice = "14 2 12 3 15 4 16 1"
    _, goblins = mobbed(table, ash, dice)
    table.director.do("attack", members=goblins, target=ash, close_in="on", dice=dice)
    parry, riposte = forms_on_the_card(table.ana)
    assert [form.count("<button") for form in (parry, riposte)] == [1, 1]
    offered = [re.findall(r'<option [^>]*value="(\d)"', form) for form in (parry, riposte)]
    assert offered == [["0", "2", "4", "6"], ["1", "3", "5", "7"]]
    assert ['name="dice"' in form for form in (parry, riposte)] == [False, True]


def test_left_alone_a_cue_answers_the_hardest_hit(table, ash):
    fight, goblins = mobbed(table, ash, "14 14")
    table.director.do("hand_out", member=goblins[1], name="Maul", damage=6, hands=2)
    maul = table.sheet(goblins[1]).inventory[-1].item
    table.director.do("wield", member=goblins[1], item=maul, overrule="on")
    attack = {"members": goblins, "target": ash, "close_in": "on", "overrule": "on"}
    table.director.do("attack", dice="14 14", **attack)
    (parry,) = forms_on_the_card(table.ana)
    first = re.search(r'<option [^>]*value="(\d)"', parry)[1]
    event = table.ana.do("cue", card=fight.offers()[0], offer=first)
    assert "Goblin 2 hits Ash" in told(event)[0].details[-1]


def test_those_who_wait_are_not_read_the_whole_mob(table, ash):
    dice = "14 2 12 3 15 4"
    _, goblins = mobbed(table, ash, dice)
    table.director.do("attack", members=goblins, target=ash, close_in="on", dice=dice)
    assert "Goblin 1 and 5 others against Ash" in table.ben.reads()


def test_an_offer_that_is_too_old_to_have_its_damage_is_taken(table, ash):
    fight, goblins = mobbed(table, ash, "14 14")
    table.director.do("attack", members=goblins[0], target=ash, close_in="on", dice="14")
    card, _ = fight.offers()
    (stored,) = Card.objects.filter(pk=card.pk).values_list("facts", flat=True)
    del stored["offers"][0]["damage"]
    Card.objects.filter(pk=card.pk).update(facts=stored)
    assert len(forms_on_the_card(table.ana)) == 1
    assert "Parry" in told(table.ana.do("cue", card=card, offer=0))[0].what
    assert table.cards() == []
