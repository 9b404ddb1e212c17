"""Whenever a Tweak can work so can its Temper, and on a broken or used-up item neither does."""

import pytest

from characters.models.d20 import Item, Tweak
from rules.models.d20 import TweakIdea
from rules.resolvers.d20.terms import Talent
from rules.resolvers.effects import RollKind, Situation
from rules.resolvers.effects.d20 import roll_effects
from tests.rules.authoring import row, stored
from tests.support.content import starter
from tests.support.gear import give

KNOWING = row("carried", "dice", amount=1, if_talent="knowledge")
WIELDED = row("wielded", "dice", amount=1, if_talent="knowledge")
WITH_IT = row("carried", "dice", amount=1, if_roll="attack", if_this_item=True)
TEMPERS = {
    "rest": row("rest", "take_sp", amount=1),
    "damaged": row("damaged", "take_sp", amount=1),
    "wielded": row("wielded", "capacity", capacity="sp", amount=-1),
}


def pair(item, tweak, temper):
    halves = {"tweak_effects": stored(tweak), "temper_effects": stored(temper)}
    Tweak.objects.create(item=item, tweak="Good", temper="Bad", **halves)


def haunt(item):
    idea = starter(TweakIdea, "Haunted by a Prompter")
    names = ("tweak", "tweak_effects", "temper", "temper_effects")
    Tweak.objects.create(item=item, **{name: getattr(idea, name) for name in names})


def modifiers(table, lead, situation):
    return len(roll_effects(table.sheet(lead).sources, situation).modifiers)


@pytest.mark.parametrize(
    ("name", "state", "works"),
    [
        ("Bow", {}, 1),
        ("Bow", {"wielded": True}, 1),
        ("Bow", {"broken": True}, 0),
        ("Bandages", {"uses_spent": 2}, 1),
        ("Bandages", {"uses_spent": 3}, 0),
    ],
)
def test_the_prompter_whispers_answers_and_all_night_or_not_at_all(table, ash, name, state, works):
    rolls = [Situation(RollKind.TALENT, talent) for talent in (Talent.KNOWLEDGE, Talent.FOCUS)]
    haunt(give(table, ash, name))
    Item.objects.update(**state)
    table.ana.do("rest", members=ash)
    assert [modifiers(table, ash, each) for each in rolls] == [works, works]


@pytest.mark.parametrize("when", TEMPERS)
@pytest.mark.parametrize("tweak", [KNOWING, WIELDED, WITH_IT])
def test_a_stowed_items_temper_works_if_its_tweak_does_and_after_any_rest(table, ash, tweak, when):
    pair(give(table, ash, "Bow"), tweak, TEMPERS[when])
    table.ana.do("rest", members=ash)
    table.director.do("damage", members=ash, amount=1)
    assert table.sheet(ash).sp.left == (4 if tweak is KNOWING or when == "rest" else 5)


def test_both_halves_count_in_the_roll_of_an_items_last_use(table, ash):
    rockets, rat = give(table, ash, "Finale Rockets"), table.npc("Rat")
    pair(rockets, WITH_IT, row("after_roll", "take_sp", amount=1, if_this_item=True))
    table.ana.do("use_item", member=ash, item=rockets, targets=rat, dice="1 18")
    assert (table.sheet(rat).hp.used, table.sheet(ash).sp.used) == (4, 1)
