from dataclasses import replace

from rules.resolvers import effects
from rules.resolvers.d20 import Challenge, Outcome, Prowess
from rules.resolvers.d20.gear import DamageType, Reach
from rules.resolvers.d20.stats import Capacity
from rules.resolvers.d20.talent import Attempt
from rules.resolvers.d20.terms import Talent
from rules.resolvers.effects import RollKind, Situation, To, When, d20
from rules.resolvers.effects.verbs.d20 import BreakItem, FreeAttack, Heal
from tests.rules.authoring import row, source

SWING = Situation(RollKind.BASIC_ATTACK, Talent.MUSCLE, Reach.MELEE, DamageType.PHYSICAL, item=1)
SHOT = replace(SWING, talent=Talent.FOCUS, reach=Reach.RANGED, item=2)


def attempt(sources, situation):
    modifiers = d20.roll_effects(sources, situation).modifiers
    return Attempt(Prowess.NOVICE, Challenge.NOVICE, modifiers=modifiers)


def reads(holder):
    return " ".join(effects.sentence(each) for each in holder.rows)


def test_counter_attack():
    back = row("missed", "free_attack", if_roll="basic_attack", if_reach="melee", to="attacker")
    riposte = source("Riposte", "cue", back)
    assert reads(riposte) == (
        "When a melee Basic Attack misses me, I make a free Basic Attack against the attacker."
    )
    assert effects.offered_cues([riposte], When.MISSED, SWING) == (riposte,)
    assert not effects.offered_cues([riposte], When.MISSED, SHOT)
    assert not effects.offered_cues([riposte], When.MISSED, replace(SWING, roll=RollKind.ATTACK))
    assert not effects.offered_cues([riposte], When.HIT, SWING)
    assert not effects.fire([riposte], When.MISSED, SWING)
    [fired] = effects.fire([riposte], When.MISSED, replace(SWING, using="riposte"))
    assert (fired.change, fired.to) == (FreeAttack(), To.ATTACKER)


def test_parry():
    parry = source("Parry", "cue", row("hit", "damage_taken", amount=-2))
    assert reads(parry) == "When an attack hits me, I take 2 less Damage from that attack."
    assert d20.damage_taken(3, [parry], SWING).value == 3
    [fired] = effects.fire([parry], When.HIT, replace(SWING, using="parry"))
    assert isinstance(fired.change, effects.ThisAttack)
    assert d20.damage_taken(3, [fired.change.source], SWING) == effects.Figure(
        1, ("Parry: −2 Damage.",)
    )


def test_mend():
    mend = source("Mend", "action", row("on_use", "heal", amount=3, to="targets"))
    assert reads(mend) == "On use, each target heals 3 Damage."
    assert not effects.fire([mend], When.ON_USE, Situation(using="something else"))
    [fired] = effects.fire([mend], When.ON_USE, Situation(using="mend"))
    assert (fired.change, fired.to) == (Heal(3), To.TARGETS)


def test_trust_issues():
    baggage = source(
        "Trust issues", "baggage", row("always", "drop_rank", amount=1, if_talent="charm")
    )
    assert reads(baggage) == "I drop 1 rank on Charm rolls."
    result = attempt([baggage], Situation(RollKind.TALENT, Talent.CHARM)).resolve([12])
    assert (result.outcome, result.reasons) == (Outcome.SNAG, ("Trust issues: drops 1 rank.",))
    assert attempt([baggage], SWING).resolve([12]).outcome is Outcome.SUCCESS


def test_eyepatch():
    patch = source("Eyepatch", "baggage", row("always", "drop_rank", amount=1, if_reach="ranged"))
    assert reads(patch) == "I drop 1 rank on ranged attacks."
    assert attempt([patch], SHOT).resolve([10]).outcome is Outcome.SNAG
    assert attempt([patch], SWING).resolve([10]).outcome is Outcome.SUCCESS


def test_lost_limb():
    limb = source("Lost arm", "baggage", row("always", "capacity", capacity="hands", amount=-1))
    assert reads(limb) == "I have 1 fewer hand."
    assert d20.capacities([limb])[Capacity.HANDS] == effects.Figure(
        1, ("Base: 2.", "Lost arm: −1.")
    )


def test_light_sword_shatters_on_three_or_less():
    shatter = row("after_roll", "break_item", if_roll="attack", if_this_item=True, if_die_at_most=3)
    temper = source("Brittle", "tweak", shatter, item=1, hands=1, wielded=True)
    assert reads(temper) == (
        "After I make an attack with this item, if the kept die is 3 or less, this item breaks."
    )
    [fired] = effects.after_roll([temper], SWING, kept=3, succeeded=False)
    assert (fired.change, fired.source.item) == (BreakItem(), 1)
    assert not effects.after_roll([temper], SWING, kept=4, succeeded=False)
    assert not effects.after_roll([temper], SHOT, kept=3, succeeded=False)


def test_dragon_fire_armour():
    ward = row("carried", "damage_taken", amount=-2, if_damage_type="physical")
    armour = source("Dragon-fire armour", "item", ward, item=5)
    assert reads(armour) == "While carried, I take 2 less Physical Damage."
    assert [d20.damage_taken(n, [armour], SWING).value for n in (1, 2, 5)] == [0, 0, 3]
    assert d20.damage_taken(5, [armour], Situation(damage_type=DamageType.ARCANE)).value == 5


def test_dog_petting_glove():
    glove = source("Glove", "item", row("carried", "dice", amount=1, if_applies="petting a dog"))
    assert reads(glove) == "While carried, I roll 1 more die on every roll when petting a dog."
    pat = Situation(RollKind.TALENT, Talent.CHARM)
    [tick] = d20.roll_effects([glove], pat).ticks
    assert (tick.source, tick.label) == ("Glove", "petting a dog")
    assert attempt([glove], pat).pool == 1
    assert attempt([glove], replace(pat, ticked=frozenset({tick.key}))).pool == 2
    assert not d20.roll_effects([glove], Situation(RollKind.FATE)).ticks


def test_shield():
    shield = source("Shield", "item", row("wielded", "set_defense", challenge="adept"), hands=1)
    assert reads(shield) == "While wielded, I have a Defense Challenge of at least Adept."
    assert d20.defense([shield]).value is Challenge.NOVICE
    assert d20.defense([replace(shield, wielded=True)]) == effects.Figure(
        Challenge.ADEPT, ("Base: Novice.", "Shield: Defense Adept.")
    )
