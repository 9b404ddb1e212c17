"""A dialog accepts the choices that it opens with, or says at once what is in the way."""

import re

import pytest

from campaigns.models import CastMember
from campaigns.models.d20 import Loot
from rules.models.d20 import ReadyMadeLead, Species
from tests.support.content import starter
from tests.support.gear import carried, fill, give, scales


def dialog(person, command, **opened_with):
    url = f"/tables/{person.table.id}/do/{command}/"
    return person.client.get(url, opened_with, headers={"HX-Request": "true"}).content.decode()


def send_as_opened(person, command, **opened_with):
    """With the first button."""
    html, fields = dialog(person, command, **opened_with), {}
    first_button = re.search(r'class="submits.*?(<button[^>]*>)', html, re.DOTALL)[1]
    for tag in (*re.findall(r"<input[^>]*>", html), first_button):
        given = dict(re.findall(r'(\w+)="([^"]*)"', tag))
        unticked = given.get("type") in ("checkbox", "radio") and " checked" not in tag
        if "name" in given and not unticked:
            fields.setdefault(given["name"], []).append(given.get("value", ""))
    return person.do(command, **fields)


def heirs(person, member):
    return re.findall(r'name="heir" value="(\d*)"', dialog(person, "pass_on", member=member.pk))


@pytest.fixture
def estate(table, ash):
    """Ash has perished, with a Sword and 2 Scales."""
    sword = give(table, ash, "Sword")
    table.director.do("award_scales", members=ash, scales=2)
    table.director.do("perish", member=ash)
    return sword


def test_bringing_back_to_life_takes_one_answer_and_a_stale_wake_does_not_do_it(table, ash, estate):
    table.director.refused("wake", member=ash)
    send_as_opened(table.director, "wake", member=ash.pk)
    assert (table.sheet(ash).character.perished, table.sheet(ash).hp.left) == (False, 1)


def test_gear_goes_to_the_players_own_next_lead(table, ash, bryn, estate):
    successor = table.lead("Cass", table.ana)
    send_as_opened(table.ana, "pass_on", member=ash.pk)
    assert (carried(table, successor), scales(table, successor)) == (["Sword"], [2])


def test_an_heir_with_no_room_is_passed_over(table, ash, bryn, estate):
    fill(table, bryn, 10)
    cass = table.lead("Cass")
    send_as_opened(table.ana, "pass_on", member=ash.pk)
    assert carried(table, cass) == ["Sword"]


def test_with_no_heir_the_items_are_loot_and_the_scales_stay(table, ash, bryn, estate):
    table.director.do("damage", members=bryn, amount=10)
    assert heirs(table.ana, ash) == [""]
    send_as_opened(table.ana, "pass_on", member=ash.pk)
    assert (Loot.objects.get().item, scales(table, ash)) == (estate, [2])
    table.director.do("wake", member=bryn)
    assert heirs(table.ana, ash) == [str(bryn.pk)]
    send_as_opened(table.ana, "pass_on", member=ash.pk)
    assert scales(table, ash, bryn) == [0, 2]


def test_an_npc_who_is_out_is_not_offered_as_their_own_heir(table, bryn):
    rat = table.npc("Rat")
    give(table, rat, "Knife")
    table.director.do("damage", members=rat, amount=99)
    assert heirs(table.director, rat) == ["", str(bryn.pk)]


def test_a_player_is_not_offered_a_broken_item_to_wield(table, ash):
    sword = give(table, ash, "Sword")
    table.director.do("break_item", member=ash, item=sword)
    assert "do/wield/" not in table.ana.html(f"cast/{ash.pk}/")
    assert 'name="item"' not in dialog(table.ana, "wield", member=ash.pk)


@pytest.mark.parametrize("step", ["species", "skills"])
def test_the_builder_says_what_is_wrong_before_the_story_is_typed(table, step):
    linden = starter(ReadyMadeLead, "Linden")
    table.ana.do("begin_lead", ready_made=linden if step == "skills" else "", adjust="on")
    lead = CastMember.objects.get()
    table.director.do("award_xp", members=lead, amount=-4, overrule="on")
    opened = dialog(table.ana, "finish_lead", member=lead.pk)
    assert re.findall(r"\?step=(\w+)", opened) == [step]
    assert re.findall(r'<button class="btn [^"]*"( name="later")?', opened) == [' name="later"']
    assert "Next: Name" not in table.ana.reads(f"cast/{lead.pk}/builder/", step="equipment")
    table.director.do("award_xp", members=lead, amount=4)
    table.ana.do("choose_species", member=lead, species=starter(Species, linden.species.name))
    assert "?step=" not in dialog(table.ana, "finish_lead", member=lead.pk)
    table.ana.do("finish_lead", member=lead, name="Ash")


def test_a_dropped_leads_player_is_offered_no_deed_that_needs_them_up(table, ash):
    def offered(person):
        pages = person.html() + person.html(f"cast/{ash.pk}/")
        return [f"do/{each}/" in pages for each in ("call_roll", "rest", "reach_for_prop")]

    assert all(offered(table.ana))
    table.director.do("damage", members=ash, amount=10)
    assert not any(offered(table.ana))
    assert all(offered(table.director))
