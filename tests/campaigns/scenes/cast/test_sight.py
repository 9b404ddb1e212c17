"""Who the Players know of, and by what name and number. Both rulesets share it."""

import pytest

from campaigns.engine.state import TableState
from campaigns.models import CastMember, PreparedScene, Scene
from campaigns.models.d12 import Battle, Zone
from campaigns.models.d20 import Combatant, Fight
from campaigns.scenes.cast.forms import SHOWN_BY_PREP
from tests.support.campaign_files import exported, imported, rows_in, with_rows
from tests.support.table import Table


@pytest.fixture(params=["d20", "d12"])
def table(db, request):
    return Table(ruleset=request.param)


@pytest.fixture
def scene(table):
    table.director.do("start_scene", title="The quay")
    return Scene.objects.get()


def add(table, name, **fields):
    before = list(CastMember.objects.values_list("pk", flat=True))
    table.director.do("add_npc", name=name, **fields)
    return list(CastMember.objects.exclude(pk__in=before).order_by("pk"))


def in_sight(table):
    return sorted(each.shown_name for each in TableState(table.campaign).members if not each.hidden)


def test_an_npc_in_no_scene_is_unseen_until_they_enter(table, scene):
    (duke,) = add(table, "Zduke")
    assert "Zduke" not in table.ana.receives()
    table.director.do("edit_scene", scene=scene, cast=duke)
    assert "Zduke" in table.ana.reads("cast/")
    table.director.do("start_scene", title="Elsewhere")
    table.director.do("end_scene", scene=scene)
    assert "Zduke" in table.ana.reads("cast/")


def test_or_until_they_are_introduced(table):
    (duke,) = add(table, "Zduke")
    assert "/do/introduce/" in table.director.html("cast/")
    table.director.do("edit_character", member=duke, story="He plots.", hidden="")
    assert in_sight(table) == []
    table.director.do("introduce", member=duke)
    assert "Zduke" in table.ana.reads("cast/")
    table.director.refused("introduce", 409, member=duke)


def test_one_who_is_hidden_on_purpose_stays_so_on_entering(table):
    (first,), (second,) = add(table, "Spy", hidden="on"), add(table, "Thief")
    table.director.do("edit_character", member=second, hidden="on")
    table.director.do("start_scene", title="The quay", cast=[first, second])
    assert in_sight(table) == []


def test_a_lurker_of_a_prepared_scene_stays_hidden_though_not_yet_met(table):
    (spy,), (host,) = add(table, "Spy"), add(table, "Host")
    table.director.do("prepare_scene", title="The ball", cast=[spy, host], lurking=spy)
    table.director.do("start_prepared_scene", prepared=PreparedScene.objects.get())
    assert in_sight(table) == ["Host"]


@pytest.mark.parametrize("introduced", ["", "on"])
def test_hiding_someone_outlasts_a_scene_that_was_prepared_before(table, introduced):
    (spy,), (host,) = add(table, "Zspy", introduced=introduced), add(table, "Host")
    table.director.do("prepare_scene", title="The ball", cast=[spy, host])
    table.director.do("edit_character", member=spy, hidden="on")
    table.director.do("start_prepared_scene", prepared=PreparedScene.objects.get())
    assert in_sight(table) == ["Host"]
    assert "Zspy" not in table.ana.reads("cast/")


def prepare_fight(table, npcs):
    """Returns what starts it in a Scene."""
    if table.campaign.ruleset == "d20":
        table.director.do("prepare_encounter", name="Ambush")
        fight = Fight.objects.get()
        table.director.do("reinforce", fight=fight, members=npcs)
        return lambda scene: table.director.do("start_encounter", fight=fight, scene=scene)
    table.director.do("prepare_battle", name="Ambush", zones="Cellar")
    table.director.do("place", zone=Zone.objects.get(), members=npcs)
    battle = Battle.objects.get()
    return lambda scene: table.director.do("start_prepared_battle", battle=battle, scene=scene)


@pytest.mark.parametrize("company", [[], ["Host"]])
def test_and_a_fight_that_was_prepared_before(table, scene, company):
    (spy,) = add(table, "Zspy", scene="")
    start = prepare_fight(table, [spy, *(add(table, name, scene="")[0] for name in company)])
    table.director.do("edit_character", member=spy, hidden="on")
    start(scene)
    assert in_sight(table) == company
    assert "Zspy" not in table.ana.receives()
    assert spy in TableState(table.campaign).cast_of(scene)
    table.check_undo()


def hide_in_a_fight(table, scene, spy):
    prepare_fight(table, [spy])(scene)
    if table.campaign.ruleset == "d20":
        party = Combatant.objects.get(member=spy).party
        return table.director.do("hide_party", party=party, hidden="on")
    return table.director.do("hide_on_map", member=spy, hidden="on")


def test_hiding_someone_in_a_fight_outlasts_earlier_prep_too(table, scene):
    (spy,) = add(table, "Zspy", scene="")
    table.director.do("prepare_scene", title="The ball", cast=[spy])
    hide_in_a_fight(table, scene, spy)
    assert "your prep" in table.director.reads()
    assert "your prep" not in table.ana.receives()
    table.director.do("start_prepared_scene", prepared=PreparedScene.objects.get())
    assert in_sight(table) == []
    table.check_undo()


def test_as_does_bringing_them_into_a_fight_hidden(db):
    table = Table()
    table.director.do("start_scene", title="The quay")
    (spy,), guards = add(table, "Zspy", scene=""), add(table, "Guard", scene="")
    table.director.do("prepare_scene", title="The ball", cast=[spy])
    prepare_fight(table, guards)(Scene.objects.get())
    table.director.do("reinforce", fight=Fight.objects.get(), members=[spy], hidden="on")
    table.director.do("start_prepared_scene", prepared=PreparedScene.objects.get())
    assert in_sight(table) == ["Guard"]


def test_one_who_lurks_in_a_prepared_scene_still_enters_in_the_next(table):
    (spy,) = add(table, "Zspy")
    table.director.do("prepare_scene", title="The ball", lurking=[spy])
    table.director.do("prepare_scene", title="Unmasked", cast=[spy])
    for prepared in PreparedScene.objects.order_by("pk"):
        assert in_sight(table) == []
        table.director.do("start_prepared_scene", prepared=prepared)
    assert in_sight(table) == ["Zspy"]


def test_a_prepared_party_stops_going_by_one_who_is_hidden(db):
    table = Table()
    (spy,), (host,) = add(table, "Aspy"), add(table, "Host")
    prepare_fight(table, [spy, host])
    assert Combatant.objects.get(member=host).party.name == "Aspy"
    table.director.do("edit_character", member=spy, hidden="on")
    assert Combatant.objects.get(member=host).party.name == "Host"


def test_hiding_one_of_a_prepared_party_leaves_the_rest_together(db):
    table = Table()
    wolves = add(table, "Wolf", count=3)
    prepare_fight(table, wolves)
    table.director.do("edit_character", member=wolves[0], hidden="on")
    first, second, third = (Combatant.objects.get(member=each).party for each in wolves)
    assert (first.lurks, second.lurks, third) == (True, False, second)


def test_the_sheet_of_one_made_in_prep_says_that_starting_it_shows_them(table):
    table.director.do("prepare_scene", title="The ball")
    table.director.do("prepare_npc", prepared=PreparedScene.objects.get(), name="Wight")
    wight = CastMember.objects.get(character__name="Wight")
    assert SHOWN_BY_PREP in table.director.reads(f"do/edit_character/?member={wight.pk}")


def test_a_director_picking_from_the_cast_is_told_who_is_unseen(table):
    add(table, "Spy", hidden="on"), add(table, "Duke"), add(table, "Host", introduced="on")
    form = table.director.reads("do/prepare_scene/")
    assert "Spy (hidden) Duke (not yet met) Host " in form
    assert "Host (" not in form


def test_numbers_count_only_those_whom_players_have_seen(table, scene):
    hidden = add(table, "Wrecker", count=3, scene=scene, hidden="on")
    add(table, "Wrecker", scene=scene)
    assert in_sight(table) == ["Wrecker"]
    event = table.director.do("edit_character", member=hidden[2], hidden="")
    assert in_sight(table) == ["Wrecker", "Wrecker 2"]
    assert event.facts[0]["who"] == "Wrecker 2"
    names = [each.character.name for each in TableState(table.campaign).members]
    assert len(set(names)) == 4
    assert "Wrecker 1" not in names


def test_a_lifted_alias_tells_nothing_of_others_in_disguise(table, scene):
    spies = add(table, "Spy", count=2, alias="Waiter", scene=scene)
    table.director.do("edit_character", member=spies[1], alias="")
    assert in_sight(table) == ["Spy", "Waiter 1"]


def test_one_who_was_lost_from_sight_keeps_their_number(table, scene):
    wolves = add(table, "Wolf", count=2, scene=scene)
    table.director.do("edit_character", member=wolves[1], hidden="on")
    add(table, "Wolf", scene=scene)
    assert in_sight(table) == ["Wolf 1", "Wolf 3"]
    table.director.do("edit_character", member=wolves[1], hidden="")
    assert in_sight(table) == ["Wolf 1", "Wolf 2", "Wolf 3"]


def test_a_number_that_the_director_typed_is_part_of_the_name(table, scene):
    (agent,) = add(table, "Agent 47", alias="Prisoner 24", scene=scene, hidden="on")
    table.director.do("edit_character", member=agent, hidden="")
    assert in_sight(table) == ["Prisoner 24"]
    table.director.do("edit_character", member=agent, alias="")
    assert in_sight(table) == ["Agent 47"]
    table.director.do("edit_character", member=agent, name="Agent 48")
    assert in_sight(table) == ["Agent 48"]


def test_it_is_kept_in_a_file_from_before_typed_numbers_were_noted(table, scene):
    add(table, "Agent 47", scene=scene, hidden="on")
    add(table, "Wolf", count=2, scene=scene, hidden="on")
    content = exported(table)
    rows = rows_in(content, "campaigns.castmember")
    for row in rows:
        del row["numbered_by_hand"]
    copy = imported(with_rows(content, "campaigns.castmember", rows))
    for name in ("Agent 47", "Wolf 2"):
        copy.director.do("edit_character", member=copy.member(name), hidden="")
    assert in_sight(copy) == ["Agent 47", "Wolf"]
