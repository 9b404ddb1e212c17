"""A prepared fight starts with whom it showed, and an NPC may wait in any number."""

import pytest

from campaigns.models.d12 import Fighter, Side
from campaigns.models.d20 import Party
from tests.support.prep import Staged
from tests.support.table import words


@pytest.fixture(params=["d20", "d12"])
def t(db, request):
    return Staged(request.param)


@pytest.fixture
def road(t):
    return t.prepare_scene("The road")


def cast(t, prepared, name, **fields):
    return t.made_by("prepare_npc", prepared=prepared, name=name, **fields)


def card_of(t, fight):
    """What the Prep page says of it."""
    html = t.director.html("prep/")
    start = html.index(f'id="{"encounter" if t.d20 else "prepared-battle"}-{fight.pk}"')
    return words(html[start : html.index("</section>", start)])


@pytest.mark.parametrize("fight_first", [False, True])
def test_a_scenes_npcs_are_in_its_fight(t, road, fight_first):
    fight = t.prepare_fight(prepared=road) if fight_first else None
    cast(t, road, "Zbandit", count=2)
    fight = fight or t.prepare_fight(prepared=road)
    assert "Zbandit 1" in card_of(t, fight)
    assert "Zbandit 2" in card_of(t, fight)
    assert "Zbandit" not in t.ana.receives()
    t.do("start_prepared_scene", prepared=road)
    assert t.foes(fight) == ["Zbandit 1", "Zbandit 2"]
    assert t.in_sight() == ["Ash", "Zbandit 1", "Zbandit 2"]


def test_beside_those_of_the_fight_itself_and_by_the_numbers_shown(t, road):
    fight = t.prepare_fight(prepared=road)
    t.put_in(fight, name="Bandit", count=2)
    cast(t, road, "Bandit", count=2)
    t.put_in(fight, name="Bandit")
    shown = t.state.members[1:]
    t.do("start_prepared_scene", prepared=road)
    assert t.foes(fight) == [each.character.name for each in shown]
    assert t.foes(fight) == [f"Bandit {n}" for n in range(1, 6)]


def test_unless_they_only_look_on(t, road):
    cast(t, road, "Host", looks_on="on")
    bandits = cast(t, road, "Bandit", count=2)
    fight = t.prepare_fight(prepared=road)
    t.do("choose_fighters", prepared=road, fighters=bandits[:1])
    t.do("start_prepared_scene", prepared=road)
    assert t.foes(fight) == ["Bandit 1"]
    assert t.in_sight() == ["Ash", "Host", "Bandit 1", "Bandit 2"]
    assert Fighter.objects.filter(side=Side.NEITHER).count() == (0 if t.d20 else 2)


def test_one_who_is_taken_out_of_it_stays_out(t, road):
    bandits = cast(t, road, "Bandit", count=2)
    fight = t.prepare_fight(*bandits, prepared=road)
    t.take_out(bandits[1])
    t.do("start_prepared_scene", prepared=road)
    assert t.foes(fight) == ["Bandit 1"]


def test_one_who_lies_in_wait_is_in_it_unseen(t, road):
    cast(t, road, "Bandit"), cast(t, road, "Zsniper", hidden="on")
    fight = t.prepare_fight(prepared=road)
    t.do("start_prepared_scene", prepared=road)
    assert t.foes(fight) == ["Bandit", "Zsniper"]
    assert "Zsniper" not in t.ana.receives()


def test_started_elsewhere_it_brings_its_foes_and_no_onlooker(t, road):
    cast(t, road, "Bandit"), cast(t, road, "Zhost", looks_on="on")
    fight = t.prepare_fight(prepared=road)
    t.start(fight)
    assert t.foes(fight) == ["Bandit"]
    assert "Zhost" not in t.ana.receives()


def test_one_with_no_foes_takes_those_who_are_there(t):
    fight = t.prepare_fight()
    t.add("Bandit", count=2)
    t.start(fight)
    assert t.foes(fight) == ["Bandit 1", "Bandit 2"]


def test_the_scenes_npcs_join_a_party_of_their_own_kind(db):
    t = Staged("d20")
    road = t.prepare_scene("The road")
    t.put_in(t.prepare_fight(prepared=road), name="Bandit", count=2)
    cast(t, road, "Bandit"), cast(t, road, "Troll")
    t.do("start_prepared_scene", prepared=road)
    assert [each.name for each in Party.objects.order_by("position")] == [
        "Leads",
        "Bandits",
        "Troll",
    ]


def test_a_recurring_foe_is_in_any_number_of_fights(t):
    (duke,) = t.add("Duke", scene="")
    first, second = t.prepare_fight(duke), t.prepare_fight(duke)
    tonight = t.start_a_fight()
    t.put_in(tonight, members=duke)
    third = t.prepare_fight(duke)
    assert [t.foes(each) for each in (first, second, tonight, third)] == [["Duke"]] * 4
    t.take_out(duke)
    assert [t.foes(each) for each in (first, second, tonight)] == [["Duke"], ["Duke"], []]
    for fight in (second, first, third):
        t.start(fight, t.new_scene("Further on", t.ash))
        assert t.foes(fight) == ["Duke"]


def test_and_is_taken_out_of_only_the_one_that_is_named(t):
    (duke,) = t.add("Duke", scene="")
    first, second = t.prepare_fight(duke), t.prepare_fight(duke)
    t.director.refused("send_off" if t.d20 else "leave_map", member=duke)
    t.take_out(duke, **t.naming(second))
    assert (t.foes(first), t.foes(second)) == (["Duke"], [])


def test_but_fights_in_one_place_at_a_time(t):
    bryn = t.new_lead("Bryn", t.ben)
    (duke,) = t.add("Duke")
    later, here = t.prepare_fight(duke), t.start_a_fight()
    t.start(later, t.new_scene("The roof", bryn))
    assert (t.foes(here), t.foes(later)) == ([], ["Duke"])
    t.put_in(here, members=duke)
    assert (t.foes(here), t.foes(later)) == (["Duke"], [])


def test_hiding_them_holds_in_every_prepared_fight(t):
    (duke,) = t.add("Duke", scene="")
    fights = [t.prepare_fight(duke), t.prepare_fight(duke)]
    t.do("edit_character", member=duke, hidden="on")
    for fight in reversed(fights):
        t.start(fight, t.new_scene("Further on", t.ash))
        assert (t.foes(fight), t.in_sight()) == (["Duke"], ["Ash"])


def test_a_tap_on_a_prepared_map_acts_on_that_map(db):
    t = Staged("d12")
    (duke,) = t.add("Duke")
    first, tonight, second = t.prepare_fight(duke), t.start_a_fight(), t.prepare_fight(duke)
    assert f"member={duke.pk}&amp;fight={second.pk}" in t.director.html("prep/")
    assert f"battle={second.pk}" in t.director.html(
        "menu/fighter/", member=duke.pk, fight=second.pk
    )
    assert "Hold" not in t.ana.reads("menu/fighter/", member=duke.pk, fight=second.pk)
    t.do("hide_on_map", member=duke, battle=second, hidden="on")
    t.do("change_side", member=duke, battle=first, side="players")
    t.do("put_anywhere", member=duke, battle=first, zone=t.board(first).entrance)
    rows = [t.board(each).fighter(duke) for each in (first, tonight, second)]
    assert [(each.side, each.lurks, each.zone.name) for each in rows] == [
        ("players", False, "Deck"),
        ("npcs", False, "Gate"),
        ("npcs", True, "Hold"),
    ]
    assert "Duke" in t.in_sight()
