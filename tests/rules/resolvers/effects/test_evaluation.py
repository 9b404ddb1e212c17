from dataclasses import replace

import pytest

from rules.resolvers import effects
from rules.resolvers.d20 import Challenge, Prowess
from rules.resolvers.d20.fate import Fate
from rules.resolvers.d20.gear import DamageType, Reach
from rules.resolvers.d20.stats import Capacity
from rules.resolvers.d20.talent import Attempt
from rules.resolvers.d20.terms import Talent
from rules.resolvers.effects import Lasts, RollKind, Situation, When, d20
from rules.resolvers.effects.verbs.d20 import D20Holder, Heal, Remind, RepairItem
from tests.rules.authoring import row, source

SWING = Situation(RollKind.BASIC_ATTACK, Talent.MUSCLE, Reach.MELEE, DamageType.PHYSICAL, item=1)
PLEA = Situation(RollKind.TALENT, Talent.CHARM)
UUID = "11111111-1111-1111-1111-111111111111"


def changes(fired):
    return [each.change for each in fired]


def test_copies_do_not_stack_but_any_copy_may_be_the_wielded_one():
    stowed = source("Ring", "item", row("wielded", "capacity", capacity="hp", amount=2), item=1)
    worn = [replace(stowed, item=n, wielded=True) for n in (2, 3)]
    assert d20.capacities([stowed, *worn])[Capacity.HP].value == 12


def test_capacities_take_a_base_and_have_a_floor():
    curse = source("Curse", "baggage", row("always", "capacity", capacity="hp", amount=-9))
    wise = source("Wise", "trait", row("always", "xp", amount=2))
    found = d20.capacities([curse, wise], {Capacity.HP: 4, Capacity.XP: 20})
    assert found[Capacity.HP] == effects.Figure(1, ("Base: 4.", "Curse: −9.", "Never below 1."))
    assert (found[Capacity.XP].value, found[Capacity.SP].value) == (22, 5)


def test_prowess_counts_once_and_sets_come_before_shifts():
    strong = source("Strong", "trait", row("always", "shift_prowess", talent="muscle", amount=1))
    drill = row("always", "set_prowess", talent="muscle", amount="adept", if_roll="attack")
    sources = [strong, source("Drill", "trait", drill)]

    def rolled(situation):
        modifiers = d20.roll_effects(sources, situation).modifiers
        return Attempt(Prowess.NOVICE, Challenge.NOVICE, modifiers=modifiers).prowess

    assert d20.prowess(sources)[Talent.MUSCLE].value is Prowess.ADEPT
    assert rolled(replace(PLEA, talent=Talent.MUSCLE)) is Prowess.ADEPT
    assert rolled(SWING) is Prowess.MASTER
    assert rolled(PLEA) is Prowess.NOVICE


def test_a_set_never_lowers_innate_prowess():
    born = effects.Source(
        "born", "Born", d20.innate_rows({Talent.FOCUS: Prowess.MASTER}), D20Holder.TRAIT
    )
    lens = source("Lens", "item", row("carried", "set_prowess", talent="focus", amount="adept"))
    assert d20.prowess([born, lens])[Talent.FOCUS].value is Prowess.MASTER


def test_defense_is_best_set_then_shifts_then_clamped():
    mail = source("Mail", "item", row("carried", "set_defense", challenge="master"))
    hide = source("Hide", "trait", row("always", "set_defense", challenge="adept"))
    duck = source("Duck", "trait", row("always", "shift_defense", amount=2, if_reach="ranged"))
    sources = [duck, mail, hide]
    assert d20.defense(sources).value is Challenge.MASTER
    assert d20.defense(sources, SWING).value is Challenge.MASTER
    assert d20.defense(sources, replace(SWING, reach=Reach.RANGED)).value is Challenge.THEATRICAL


def test_grants():
    rows = row("carried", "grant_skill", skill=UUID), row("carried", "grant_crafting")
    kit = source("Kit", "item", *rows, pack=7)
    assert d20.granted_skills([kit, replace(kit, key="other")]) == (d20.Grant(UUID, kit),)
    assert d20.crafting([kit]) == ("Kit",)
    assert d20.crafting([replace(kit, broken=True)]) == ()


@pytest.mark.parametrize(
    ("do", "kinds"),
    [
        ("dice", {"talent", "attack", "basic_attack", "contest"}),
        ("complications", {"talent", "attack", "basic_attack", "contest"}),
        ("shift_challenge", {"talent", "attack", "basic_attack"}),
        ("fate_target", {"fate"}),
    ],
)
def test_a_modifier_is_listed_only_on_rolls_that_it_changes(do, kinds):
    knack = [source("Knack", "trait", row("always", do, amount=-1))]
    assert {k for k in RollKind if d20.roll_effects(knack, Situation(k)).modifiers} == kinds


def test_fate_target():
    lucky = [source("Lucky", "trait", row("always", "fate_target", amount=-2))]
    modifiers = d20.roll_effects(lucky, Situation(RollKind.FATE)).modifiers
    assert Fate(modifiers=modifiers).minimum == 9


def test_a_lasting_modifier_keeps_its_if_for_the_later_roll():
    boost = row("on_use", "dice", amount=1, if_talent="charm", to="targets", lasts="next_roll")
    cheer = source("Cheer", "action", boost)
    [fired] = effects.fire([cheer], When.ON_USE, Situation(using="cheer"))
    left = fired.change.source
    assert fired.lasts is Lasts.NEXT_ROLL
    assert d20.roll_effects([left], SWING) == d20.RollEffects((), (), frozenset())
    used = d20.roll_effects([left, left], PLEA)
    assert [each.reason for each in used.modifiers] == ["Cheer: +1 die."]
    assert used.used_up == {left.key}


def test_extra_damage_is_for_attacks_and_is_used_up_by_one():
    aim = source("Aim", "action", row("on_use", "damage_dealt", amount=2, lasts="next_roll"))
    left = [effects.fire([aim], When.ON_USE, Situation(using="aim"))[0].change.source]
    assert d20.damage_dealt(3, left, SWING) == effects.Figure(5, ("Aim: +2 Damage.",))
    assert d20.damage_dealt(3, left, PLEA).value == 3
    assert d20.roll_effects(left, SWING).used_up == {left[0].key}
    assert not d20.roll_effects(left, PLEA).used_up


def test_vulnerability_does_not_make_damage_out_of_none():
    frail = [source("Frail", "condition", row("always", "damage_taken", amount=1))]
    assert [d20.damage_taken(n, frail, SWING).value for n in (0, 1)] == [0, 2]


def test_an_items_use_is_not_its_basic_attack():
    wand = source(
        "Wand",
        "item",
        row("on_success", "heal", amount=2),
        row("on_mishap", "remind", text="Fizzle"),
        row("i_hit", "heal", amount=1, if_this_item=True),
        item=1,
        hands=1,
        wielded=True,
    )
    use = replace(PLEA, using="wand", item=1)
    assert changes(effects.after_roll([wand], SWING, kept=9, succeeded=True)) == [Heal(1)]
    assert changes(effects.after_roll([wand], SWING, kept=2, succeeded=False)) == []
    assert changes(effects.after_roll([wand], use, kept=9, succeeded=True)) == [Heal(2)]
    assert changes(effects.after_roll([wand], use, kept=2, succeeded=False)) == [Remind("Fizzle")]


def test_an_item_that_needs_hands_reacts_only_while_wielded():
    lute = source("Lute", "item", row("rest", "heal", amount=1), item=1, hands=2)
    states = lute, replace(lute, wielded=True), replace(lute, hands=0)
    assert [len(effects.fire([each], When.REST, Situation())) for each in states] == [0, 1, 1]


def test_each_broken_copy_mends_itself_and_does_nothing_else():
    rows = row("rest", "heal", amount=1), row("rest", "repair_item", to="this_item")
    copies = [source("Vine", "item", *rows, item=n, hands=1, broken=n < 3) for n in (1, 2, 3)]
    fired = effects.fire(copies, When.REST, Situation())
    assert [(f.change, f.source.item) for f in fired] == [(RepairItem(), 1), (RepairItem(), 2)]


def test_a_tweak_joins_in_the_use_of_its_own_item():
    bang = source("Bigger", "tweak", row("on_use", "remind", text="Twice the bang"), item=4)
    assert effects.fire([bang], When.ON_USE, Situation(using="fireworks", item=4))
    assert not effects.fire([bang], When.ON_USE, Situation(using="potion", item=5))


def test_after_a_roll_sits_on_its_thresholds():
    glory = row("after_roll", "give_sp", amount=1, if_ending="success", if_die_at_least=18)
    sources = [source("Glory", "trait", glory)]
    [fired] = effects.after_roll(sources, PLEA, kept=18, succeeded=True)
    assert (fired.change.stat, fired.change.delta) == (Capacity.SP, 1)
    assert not effects.after_roll(sources, PLEA, kept=17, succeeded=True)
    assert not effects.after_roll(sources, PLEA, kept=19, succeeded=False)


def test_references_are_listed_and_remapped():
    rows = source(
        "Hex",
        D20Holder.ACTION,
        row("on_use", "heal", amount=1),
        row("on_use", "apply_condition", condition=UUID, lasts="scene"),
    ).rows
    assert effects.references(rows) == (effects.Reference(effects.FieldKind.CONDITION, UUID, 2),)
    moved = effects.remap(rows, {UUID: "new"})
    assert (moved[0], effects.references(moved)[0].uuid) == (rows[0], "new")
    assert effects.sentence(rows[1], {UUID: "Dazed"}) == "On use, I gain Dazed for the Scene."
