"""What counts as built on a mistake, and what only looks as if it were."""

import uuid

import pytest

from campaigns.models import Handout, Scene
from campaigns.tables.pack_edits import follow_pack_edit
from rules.models import Pack
from rules.models.d20 import Equipment
from tests.rules.authoring import row, stored
from tests.support import battles
from tests.support.d12_table import D12Table
from tests.support.fights import Fight
from tests.support.gear import carried, give
from tests.support.prep import Staged
from tests.support.taking_back import built_on, only_it_goes


def newest(table):
    return table.campaign.events.latest("sequence")


@pytest.fixture
def homebrew(table):
    pack = Pack.objects.create(name="Mine", ruleset="d20", owner=table.director.user)
    effects = stored(row("carried", "capacity", capacity="hp", amount=3))
    amulet = Equipment.objects.create(pack=pack, name="Amulet", hands=0, effects=effects)
    table.director.do("choose_packs", packs=[pack, *table.campaign.packs])
    return amulet


def test_a_pack_takes_what_was_handed_out_from_it(table, ash, homebrew):
    mistake = newest(table)
    handed = table.director.do("hand_out", member=ash, equipment=homebrew)
    give(table, ash, "Sword")
    assert built_on(table, mistake) == [handed]
    assert "Sword" in table.ana.reads(f"cast/{ash.pk}/")


def test_what_follows_from_a_pack_goes_only_once_the_pack_is_put_right(table, ash, homebrew):
    def edit(effects):
        Equipment.objects.filter(pk=homebrew.pk).update(effects=effects)
        Pack.objects.filter(pk=homebrew.pack_id).update(revision=uuid.uuid4())
        follow_pack_edit(homebrew.pack_id)
        return newest(table)

    table.director.do("hand_out", member=ash, equipment=homebrew)
    table.director.do("damage", members=ash, amount=10)
    drop = edit(stored())
    table.director.refused("take_back", 409, sequence=drop.sequence)
    back_up = edit(homebrew.effects)
    assert built_on(table, drop) == [back_up]
    assert (table.sheet(ash).dossier.baggage, table.cards()) == ([], [])


@pytest.mark.parametrize("ruleset", ["d20", "d12"])
@pytest.mark.parametrize("disguise", [{"alias": "A beggar"}, {"name": "A beggar"}])
def test_an_entrance_goes_with_the_disguise_that_it_was_made_in(db, ruleset, disguise):
    table = Staged(ruleset)
    prepared = table.prepare_scene("The Vault")
    (spy,) = table.made_by("prepare_npc", prepared=prepared, name="Orsino")
    mistake = table.do("edit_character", member=spy, **disguise)
    start = table.do("start_prepared_scene", prepared=prepared)
    assert built_on(table, mistake) == [start]
    assert "Orsino" not in table.ana.receives()


def test_a_name_does_not_come_back_beside_one_that_reads_the_same(db):
    table = Staged("d20")
    (wolf,), (bear,) = table.add("Wolf"), table.add("Bear")
    mistake = table.do("edit_character", member=wolf, name="Alpha")
    renamed = table.do("edit_character", member=bear, name="Wolf 1")
    assert table.in_sight() == ["Ash", "Alpha", "Wolf 1"]
    assert built_on(table, mistake) == [renamed]


def test_a_start_goes_with_the_title_that_it_used(db):
    table = Staged("d20")
    prepared = table.prepare_scene("The Vault")
    mistake = table.do("edit_prepared_scene", prepared=prepared, title="The Traitor's Vault")
    start = table.do("start_prepared_scene", prepared=prepared)
    assert built_on(table, mistake) == [start]


def test_a_partys_name_leaves_the_players_story(table, ash):
    fight = Fight(table, ash, goblins=2)
    slip = table.director.do("rename_party", party=fight.party("Goblins"), name="Cultists")
    fight.end_turn(), fight.end_turn()
    named = newest(table)
    assert built_on(table, slip) == [named]
    assert "Cultists" not in table.ana.receives()


def test_a_zones_name_leaves_the_players_story(db):
    table = battles.start(D12Table())
    links = [table.yard, table.tower]
    slip = table.gm.do("edit_zone", zone=table.bridge, name="Trapdoor", links=links)
    moved = table.ana.do("move", members=table.ines, zone=table.bridge)
    assert built_on(table, slip) == [moved]
    assert "Trapdoor" not in table.ana.receives()


def test_the_wrong_handout_leaves_the_right_one(table):
    wrong = table.director.do("add_handout", title="The will", now="on")
    table.director.do("add_handout", title="The map", now="on")
    only_it_goes(table, wrong)
    assert [(each.title, each.showing) for each in Handout.objects.all()] == [("The map", True)]


def test_a_reveal_goes_with_the_edit_that_made_it_fit_to_show(table):
    table.director.do("add_handout", title="A letter", text="The butler did it.")
    handout = Handout.objects.get()
    edit = table.director.do("edit_handout", handout=handout, text="Come at once.")
    shown = table.director.do("reveal_handout", handout=handout)
    assert built_on(table, edit) == [shown]
    assert "butler" not in table.ana.receives()


@pytest.mark.parametrize("command", ["join_respite", "leave_respite"])
def test_a_respite_closes_on_whoever_is_in_it(table, ash, bryn, command):
    guests = [bryn] if command == "join_respite" else [ash, bryn]
    table.director.do("open_respite", members=guests)
    mistake = table.ana.do(command, member=ash)
    closed = table.director.do("close_respite")
    assert built_on(table, mistake) == [closed]


def test_a_gift_made_twice_goes_once(table, ash):
    give(table, ash, "Mail Shirt")
    mistake = newest(table)
    give(table, ash, "Mail Shirt")
    only_it_goes(table, mistake)
    assert carried(table, ash) == ["Mail Shirt"]


def test_a_foes_knife_is_not_the_one_that_was_handed_out(table, ash):
    fight = Fight(table, ash, goblins=2)
    fight.place(fight.goblin(1), ash)
    give(table, ash, "Knife")
    mistake = newest(table)
    table.director.do("attack", members=fight.goblin(1), target=ash, dice="20")
    only_it_goes(table, mistake)


def test_a_rat_is_not_in_a_crate(table, ash):
    mistake = table.director.do("introduce", member=table.npc("Rat", introduced=""))
    table.director.do("damage", members=ash, amount=1, reason="a falling crate")
    only_it_goes(table, mistake)


def test_an_edit_does_not_rest_on_the_boxes_that_it_left_alone(table, ash):
    scene = table.director.do("start_scene", title="The Road", cast=[ash]).scene
    pedlar = table.npc("Pedlar", scene=scene)
    mistake = newest(table)
    table.director.do("edit_scene", scene=scene, description="Rain.", cast=[ash, pedlar])
    only_it_goes(table, mistake)


def test_an_award_does_not_rest_on_a_drop(table, ash, bryn):
    mistake = table.director.do("damage", members=ash, amount=10)
    table.director.do("award_xp", members=[ash, bryn], amount=2)
    only_it_goes(table, mistake)


def test_xp_that_was_taken_away_goes_with_the_award_that_it_corrected(table):
    ash = table.lead("Ash", table.ana, base_xp=0)
    award, back = (table.director.do("award_xp", members=ash, amount=n) for n in (4, -4))
    assert built_on(table, award) == [back]


def test_points_that_were_set_outright_stay_so(table, ash):
    mistake, _ = (table.director.do("set_points", member=ash, sp=n) for n in (3, 2))
    only_it_goes(table, mistake)
    assert table.sheet(ash).sp.left == 2


def test_what_stays_of_a_scene_belongs_to_the_one_that_is_open_again(table, ash):
    table.director.do("start_scene", title="The Road", cast=[ash])
    mistake = table.director.do("start_scene", title="The Lair", cast=[ash])
    assert "Undo Scene 2 begins" in table.director.reads()
    roll = table.ana.do("fate")
    only_it_goes(table, mistake)
    roll.refresh_from_db()
    assert roll.scene == Scene.objects.get()
    assert "Between Scenes" not in table.ana.chronicle()
