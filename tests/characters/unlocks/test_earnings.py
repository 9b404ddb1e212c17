"""Awards follow the Player from Lead to Lead."""

import re

import pytest

from campaigns.models import CastMember
from campaigns.models.d20 import Award
from rules.models.d20 import Skill
from tests.support.content import starter
from tests.support.sheets import alter


def xp(table, *leads):
    return [table.sheet(lead).xp.maximum for lead in leads]


def next_lead(player):
    player.do("begin_lead")
    return CastMember.objects.latest("pk")


def award_as_offered(table, amount, **opened_with):
    chosen = {"members": [], "seats": []}
    dialog = table.director.html("do/award_xp/", **opened_with)
    for name, value in re.findall(r'name="(members|seats)" value="(\d+)"[^>]* checked', dialog):
        chosen[name].append(value)
    table.director.do("award_xp", amount=amount, **chosen)


def test_throwing_away_an_unfinished_lead_keeps_its_awards(table):
    first = next_lead(table.ana)
    award_as_offered(table, 4)
    table.ana.do("discard_lead", member=first)
    assert xp(table, next_lead(table.ana)) == [16]


@pytest.mark.parametrize(
    "steps", [["perish"], ["perish", "remove_character"], ["remove_character"]]
)
def test_awards_before_and_after_losing_a_lead_reach_the_next(table, ash, bryn, steps):
    award_as_offered(table, 4)
    for step in steps:
        table.director.do(step, member=ash)
    award_as_offered(table, 2)
    assert xp(table, next_lead(table.ana), bryn) == [18, 18]


def test_a_sum_stored_on_a_lead_outlasts_its_removal_and_is_counted_once(table):
    ash = table.lead("Ash", table.ana, base_xp=14)
    alter(ash, xp_awarded=5)
    award_as_offered(table, 1)
    assert xp(table, ash) == [20]
    table.director.do("perish", member=ash)
    table.director.do("remove_character", member=ash)
    table.ana.do("discard_lead", member=next_lead(table.ana))
    assert xp(table, next_lead(table.ana)) == [20]


def promised(player):
    return int(re.search(r"next Lead starts with (\d+)", player.reads())[1])


@pytest.mark.parametrize("end", ["undo", "remove_character", "perish"])
def test_a_stored_sum_is_not_lost_to_a_later_lead_who_lacks_it(table, ash, end):
    alter(ash, xp_awarded=10)
    squire = table.lead("Squire", table.ana)
    table.director.do(end, **({} if end == "undo" else {"member": squire}))
    table.director.do("perish", member=ash)
    assert [promised(table.ana), *xp(table, next_lead(table.ana))] == [22, 22]


def test_a_stored_sum_goes_to_the_player_who_took_the_lead_over(table, ash):
    alter(ash, xp_awarded=10)
    table.ben.do("discard_lead", member=next_lead(table.ben))
    table.director.do("edit_character", member=ash, seat=table.ben.seat)
    table.director.do("perish", member=ash)
    assert [promised(table.ben), *xp(table, next_lead(table.ben))] == [22, 22]


def test_a_player_who_has_never_had_a_lead_is_awarded_too(table, ash):
    award_as_offered(table, 3)
    assert "waiting for your Lead" in table.ben.reads()
    assert xp(table, ash, next_lead(table.ben)) == [15, 15]


def test_an_award_opened_for_one_lead_goes_to_nobody_else(table, ash):
    award_as_offered(table, 3, members=ash.pk)
    assert xp(table, ash, next_lead(table.ben)) == [15, 12]


def test_a_lead_brought_back_has_what_was_awarded_meanwhile(table, ash):
    table.director.do("perish", member=ash)
    award_as_offered(table, 2)
    successor = next_lead(table.ana)
    award_as_offered(table, 1)
    table.director.do("wake", member=ash, overrule="on")
    assert xp(table, ash, successor) == [15, 15]


def test_a_player_with_two_leads_is_not_awarded_twice(table, ash):
    twin = table.lead("Twin", table.ana)
    table.director.do("award_xp", members=[ash, twin], amount=1)
    table.director.do("award_xp", members=ash, amount=2)
    assert xp(table, ash, twin) == [15, 13]
    table.director.do("award_xp", members=twin, amount=2)
    assert xp(table, ash, twin) == [15, 15]
    for lead in (ash, twin):
        table.director.do("perish", member=lead)
    assert xp(table, next_lead(table.ana)) == [15]


def test_a_second_lead_starts_without_the_awards_of_the_first(table, ash):
    table.director.do("award_xp", members=ash, amount=8)
    seconds = table.lead("Squire", table.ana), table.lead("Knight", table.ana, base_xp=20)
    assert xp(table, ash, *seconds) == [20, 12, 20]


def hand(table, lead, player):
    table.director.do("edit_character", member=lead, seat=player.seat)


def test_a_lead_who_is_lent_and_given_back_gains_nothing(table, ash):
    table.director.do("award_xp", members=ash, amount=8)
    bryn = table.lead("Bryn", table.ben)
    for player in (table.ana, table.ben):
        hand(table, bryn, player)
        assert xp(table, ash, bryn) == [20, 12]
    table.director.do("perish", member=bryn)
    assert xp(table, next_lead(table.ben)) == [12]


def test_what_a_lead_earned_on_loan_reaches_its_players_next(table, ash, bryn):
    hand(table, ash, table.ben)
    table.director.do("award_xp", members=[ash, bryn], amount=4)
    hand(table, ash, table.ana)
    table.director.do("perish", member=ash)
    assert xp(table, ash, bryn, next_lead(table.ana)) == [16, 16, 16]


def test_taking_over_a_richer_lead_adds_nothing_to_it_or_to_the_fallen(table, ash, bryn):
    table.director.do("award_xp", members=ash, amount=2)
    table.director.do("award_xp", members=bryn, amount=4)
    table.director.do("perish", member=ash)
    heir = table.lead("Heir", table.ana)
    table.director.do("perish", member=heir)
    hand(table, bryn, table.ana)
    table.director.do("perish", member=bryn)
    assert xp(table, heir, bryn, next_lead(table.ana)) == [14, 16, 16]


def test_swapping_leads_makes_no_xp(table, ash, bryn):
    table.director.do("award_xp", members=ash, amount=4)
    table.director.do("award_xp", members=bryn, amount=2)
    table.director.do("edit_character", member=ash, seat=table.ben.seat)
    table.director.do("edit_character", member=bryn, seat=table.ana.seat)
    table.director.do("perish", member=ash)
    table.director.do("perish", member=bryn)
    assert xp(table, ash, bryn, next_lead(table.ana), next_lead(table.ben)) == [16, 14, 16, 14]


def test_a_lead_keeps_what_it_inherited_when_a_newcomer_takes_it_over(table, ash):
    table.director.do("award_xp", members=ash, amount=4)
    table.director.do("perish", member=ash)
    heir, cam = table.lead("Heir", table.ana), table.sit("Cam")
    table.director.do("edit_character", member=heir, seat="")
    table.director.do("edit_character", member=heir, seat=cam.seat)
    assert xp(table, heir) == [16]
    table.director.do("perish", member=heir)
    assert xp(table, next_lead(cam)) == [16]


def test_a_spare_lead_gains_nothing_from_its_new_player_who_loses_nothing(table, ash):
    spare = table.lead("Spare")
    table.director.do("award_xp", members=ash, amount=4)
    assert xp(table, spare) == [12]
    table.director.do("perish", member=ash)
    table.director.do("edit_character", member=spare, seat=table.ana.seat)
    table.director.do("perish", member=spare)
    assert xp(table, spare, next_lead(table.ana)) == [12, 16]


def test_an_award_that_goes_is_gone_from_the_next_lead_too(table, ash):
    for amount in (4, 2):
        table.director.do("award_xp", members=ash, amount=amount)
    table.director.do("perish", member=ash)
    successor = next_lead(table.ana)
    Award.objects.filter(amount=4).update(archived=True)
    assert xp(table, ash, successor) == [14, 14]


def test_a_correction_cannot_take_a_player_with_no_lead_below_nothing(table):
    table.director.refused("award_xp", seats=table.ana.seat, amount=-13)
    table.director.do("award_xp", seats=table.ana.seat, amount=-12)
    assert xp(table, next_lead(table.ana)) == [0]


def test_overspent_xp_shows_until_awards_pay_it_off(table, ash):
    def shown():
        pages = (f"cast/{ash.pk}/", f"cast/{ash.pk}/methods/")
        ends = [f"overspent-{ash.pk}" in each.html() for each in (table.ana, table.director)]
        return [*ends, *("overspent" in table.ana.reads(page) for page in pages)]

    table.director.do("unlock", member=ash, skill=starter(Skill, "Parry"), overrule="on")
    table.director.do("award_xp", members=ash, amount=-11, overrule="on")
    assert all(shown())
    assert "−1 /1" in table.ana.reads(f"cast/{ash.pk}/")
    table.director.do("award_xp", members=ash, amount=1)
    assert not any(shown())
