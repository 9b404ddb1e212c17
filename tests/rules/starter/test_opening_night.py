"""What Opening Night, the starter Pack, promises."""

from collections import Counter

import pytest

from rules.checks import check_pack
from rules.files.pack_json import write_json
from rules.files.starters import FOLDER
from rules.models import KINDS, Pack
from rules.models.d20 import ReadyMadeLead
from rules.resolvers import effects
from rules.resolvers.d20 import Prowess
from rules.resolvers.d20.gear import DamageType, Distance, Rarity
from rules.resolvers.d20.methods import SkillKind
from rules.resolvers.d20.stats import STARTING, Capacity
from rules.resolvers.d20.terms import Talent
from rules.resolvers.effects import If, Lasts, RollKind, To, When, d20
from rules.resolvers.effects.d20.usable import Aim, WeaponStats
from rules.resolvers.effects.terms import IN_MY_ZONE, Ending
from rules.resolvers.effects.verbs.d20 import D20Holder, GiveEp, GiveSp, Move, Way
from rules.resolvers.effects.verbs.d20.base import SPANS
from rules.resolvers.periods import Period


@pytest.fixture
def pack(db):
    return Pack.objects.get(name="Opening Night", is_starter=True)


def entries(pack):
    return [entry for model in KINDS["d20"] for entry in model.objects.filter(pack=pack)]


def rows(entry):
    return [
        row
        for field, holder in entry.effect_holders().items()
        for row in effects.load(getattr(entry, field), holder)
    ]


def test_it_passes_the_checks_and_says_whose_it_is(pack):
    assert check_pack(pack) == []
    assert "the app's own content, not the book's" in pack.description


def test_the_file_is_what_an_export_writes(pack):
    assert write_json(pack) == (FOLDER / "opening-night.json").read_text(encoding="utf-8")


def test_counts(pack):
    counts = Counter(type(entry).__name__ for entry in entries(pack))
    del counts["Skill"]
    assert counts == {
        "Species": 6,
        "Method": 8,
        "Equipment": 45,
        "NpcTemplate": 12,
        "Condition": 8,
        "BaggageSuggestion": 12,
        "TweakIdea": 6,
        "ReadyMadeLead": 6,
    }
    assert {item.rarity for item in pack.equipment.all()} == set(Rarity)
    assert all(species.abilities.exists() for species in pack.species.all())


def test_each_method_has_four_ranks_and_every_kind_of_skill(pack):
    for method in pack.methods.all():
        skills = method.skills.all()
        assert len(skills) >= 8, method
        assert {skill.rank for skill in skills} == {1, 2, 3, 4}, method
        assert {skill.kind for skill in skills} == set(SkillKind), method
        assert all(skill.xp_cost == 2 * skill.rank for skill in skills), method


def test_everything_is_described_and_does_something(pack):
    assert [entry for entry in entries(pack) if not entry.description] == []
    assert [skill for skill in pack.skills.all() if not skill.rows] == []
    assert [item for item in pack.equipment.all() if not (item.rows or item.weapon)] == []


def test_the_whole_vocabulary_of_effects_is_used(pack):
    used = [row for entry in entries(pack) for row in rows(entry)]
    assert {row.do.key for row in used} == set(D20Holder.verbs)
    assert {row.when for row in used} == set(When) - {When.EXPLOITED, When.I_EXPLOIT}
    assert {row.to for row in used} == set(To) - IN_MY_ZONE
    assert {row.lasts for row in used} == {Lasts.INSTANT, Lasts.NEXT_ROLL, *SPANS}
    assert {row.do.way for row in used if isinstance(row.do, Move)} == set(Way)
    ifs = {name for row in used for name, value in vars(row.only_if).items() if value}
    assert ifs == set(vars(If()))
    assert {row.only_if.roll for row in used} == {None, *RollKind}
    assert {row.only_if.ending for row in used} == {None, *Ending}


def test_every_way_of_aiming_limiting_and_rolling_is_used(pack):
    usables = [*pack.skills.all(), *pack.equipment.all()]
    assert {each.target for each in usables} == set(Aim)
    assert {each.limit_per for each in usables} == {"", *Period}
    assert {each.roll for each in usables} == {"", *RollKind} - {RollKind.BASIC_ATTACK}


def test_no_use_gives_back_sp_or_ep_without_end(pack):
    refills = [
        each
        for each in (*pack.skills.all(), *pack.equipment.all())
        if any(isinstance(r.do, GiveSp | GiveEp) and not r.only_if.die_at_least for r in each.rows)
    ]
    assert refills
    assert [each for each in refills if not (each.limit or getattr(each, "uses", None))] == []


def test_ready_made_leads_show_every_species_and_spend_all_their_xp(pack):
    leads = ReadyMadeLead.objects.filter(pack=pack)
    assert {lead.species for lead in leads} == set(pack.species.all())
    for lead in leads:
        spent = sum(skill.xp_cost for skill in lead.skills.all())
        assert spent == STARTING[Capacity.XP] + lead.species.xp_shift, lead


@pytest.mark.parametrize(
    ("name", "hands", "weapon"),
    [
        ("Sword", 1, WeaponStats(3, DamageType.PHYSICAL, Talent.MUSCLE, Distance.MELEE)),
        ("Bow", 2, WeaponStats(3, DamageType.PHYSICAL, Talent.FOCUS, Distance.IN_RANGE)),
        ("Knife", 1, WeaponStats(2, DamageType.PHYSICAL, Talent.CUNNING, Distance.MELEE)),
        ("Shield", 1, None),
    ],
)
def test_plain_arms_are_common(pack, name, hands, weapon):
    item = pack.equipment.get(name=name)
    assert (item.rarity, item.hands, item.weapon) == (Rarity.COMMON, hands, weapon)


EXAMPLES = {
    "Shield": "While wielded, I have a Defense Challenge of at least Adept.",
    "Parry": "When an attack hits me, I take 2 less Damage from that attack.",
    "Riposte": (
        "When a melee Basic Attack misses me, I make a free Basic Attack against the attacker."
    ),
    "Mend": "On use, each target heals 3 Damage.",
    "Prop Master": "I can give other Characters' Equipment a Tweak and a Temper.",
    "Trust Issues": "I drop 1 rank on Charm rolls.",
    "Eyepatch": "I drop 1 rank on ranged attacks.",
    "Lost Limb": "I have 1 fewer hand.",
    "Silent but Brittle": (
        "After I make an attack with this item, if the kept die is 3 or less, this item breaks."
    ),
    "Dragon-Fire Armour": "While carried, I take 2 less Physical Damage.",
    "Dog-Petting Glove": "While carried, I roll 2 more dice on every roll when petting a dog.",
}


def test_the_books_examples_are_here(pack):
    named = {entry.name: entry for entry in entries(pack)}
    for name, sentence in EXAMPLES.items():
        assert sentence in map(effects.sentence, rows(named[name])), name


def test_a_goblin(pack):
    goblin = pack.npc_templates.get(name="Goblin")
    assert (goblin.hp, set(goblin.prowess.values())) == (4, {Prowess.NOVICE})
    assert [item.name for item in goblin.equipment.all()] == ["Knife"]


@pytest.mark.parametrize(
    ("species", "skill", "talent"),
    [
        ("Human", "Fight Captain", Talent.MUSCLE),
        ("Marionette", "Eye in the Gallery", Talent.FOCUS),
    ],
)
def test_a_new_lead_can_be_a_master_on_the_books_stats(pack, species, skill, talent):
    sources = [pack.species.get(name=species).source(), pack.skills.get(name=skill).source()]
    assert d20.prowess(sources)[talent].value is Prowess.MASTER
    assert {what: each.value for what, each in d20.capacities(sources).items()} == STARTING
