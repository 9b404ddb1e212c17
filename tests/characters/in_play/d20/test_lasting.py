"""What lasts for a turn or a roll is not over before it has counted."""

from campaigns.models import PackChoice
from characters.models.d20 import Unlock
from rules.models import Pack
from rules.signals import announce_change
from tests.rules.authoring import row, stored
from tests.support.fights import Fight
from tests.support.table import told


def teach(table, member, *rows, **fields):
    pack = Pack.objects.create(name="Trials")
    PackChoice.objects.create(campaign_id=table.id, pack=pack, enabled=True)
    skill = pack.skills.create(name="Knack", effects=stored(*rows), **fields)
    Unlock.objects.create(character=member.character, skill=skill)
    announce_change(pack)
    return skill


def dice_thrown(event):
    return [len(throw.faces) for line in told(event) for throw in line.throws]


def test_a_bonus_gained_on_cue_lasts_through_my_next_turn(table, bryn):
    teach(table, bryn, row("missed", "dice", amount=1, lasts="next_turn"), kind="trait")
    fight = Fight(table, bryn, goblins=1, base_hp=30)
    goblin = table.member("Goblin")
    fight.place(goblin, bryn)
    table.director.do("attack", members=goblin, target=bryn, dice="1", weapon=0)
    fight.end_turn()
    assert dice_thrown(table.ben.do("attack", members=bryn, target=goblin)) == [2]
    fight.end_turn()
    assert not fight.conditions(bryn)


def test_a_guard_raised_on_cue_ends_as_my_turn_begins(table, bryn):
    teach(table, bryn, row("missed", "shift_defense", amount=1, lasts="next_turn"), kind="trait")
    fight = Fight(table, bryn, goblins=1)
    goblin = table.member("Goblin")
    fight.place(goblin, bryn)
    table.director.do("attack", members=goblin, target=bryn, dice="1", weapon=0)
    assert fight.conditions(bryn) == ["Knack"]
    fight.end_turn()
    assert not fight.conditions(bryn)


def focus_rolls(table, member, times):
    found = []
    for _ in range(times):
        table.director.do("call_roll", members=member, talent="focus", challenge="novice")
        found += dice_thrown(table.director.do("roll", card=table.cards()[-1]))
    return found


def test_what_a_contest_leaves_on_the_loser_is_for_their_next_roll(table, ash, bryn):
    rattle = row(
        "on_success", "dice", amount=-1, to="targets", lasts="next_roll", if_talent="focus"
    )
    how = {"target": "anyone", "roll": "contest", "roll_talent": "focus"}
    skill = teach(table, ash, rattle, **how)
    for dice in ("1 1 1", "1 1"):
        table.ana.do("use_skill", member=ash, skill=skill, targets=bryn)
        card = table.card()
        table.ana.do("roll_contest", card=card, member=ash, dice="20")
        table.ben.do("roll_contest", card=card, member=bryn, dice=dice)
    assert focus_rolls(table, bryn, 2) == [2, 3]


def test_a_card_dealt_earlier_does_not_use_up_a_bonus(table, ash, bryn):
    cheer = row("on_use", "dice", amount=1, to="targets", lasts="next_roll")
    skill = teach(table, ash, cheer, target="ally")
    table.director.do("call_roll", members=bryn, talent="focus", challenge="novice")
    table.ana.do("use_skill", member=ash, skill=skill, targets=bryn)
    assert dice_thrown(table.ben.do("roll", card=table.card())) == [3]
    assert focus_rolls(table, bryn, 2) == [4, 3]
