import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import IntegrityError, transaction

from rules import usage
from rules.cards import effect_names
from rules.models import Pack
from rules.models.d20 import Equipment, Method, ReadyMadeLead, Skill, Species
from rules.resolvers import effects
from rules.resolvers.d20.gear import DamageType, Distance
from rules.resolvers.d20.stats import Capacity
from rules.resolvers.d20.terms import Prowess, Talent
from rules.resolvers.effects import d20
from rules.resolvers.effects.d20.usable import Aim, Limit, UseRoll, WeaponStats
from rules.resolvers.periods import Period
from rules.signals import announce_change, content_changed
from tests.rules.authoring import row, stored

pytestmark = pytest.mark.django_db


@pytest.fixture
def pack():
    return Pack.objects.create(name="Mine")


def test_who_may_read_and_change(django_user_model):
    make = django_user_model.objects.create_user
    ada, bo = make("ada", is_staff=True), make("bo", is_staff=True)
    for name, more in {
        "A": {"owner": ada},
        "B": {"owner": bo},
        "N": {},
        "S": {"is_starter": True},
    }.items():
        Method.objects.create(pack=Pack.objects.create(name=name, **more), name=name)
    expected = [
        (ada, "ANS", "A"),
        (make("root", is_superuser=True), "ABNS", "ABN"),
        (make("player"), "S", ""),
        (AnonymousUser(), "S", ""),
    ]
    for user, reads, changes in expected:
        for model in (Pack, Method):
            made = model.objects.filter(name__in="ABNS")
            assert "".join(map(str, made.readable_by(user))) == reads
        packs = Pack.objects.filter(name__in="ABNS")
        assert "".join(map(str, packs.changeable_by(user))) == changes


def test_names_in_any_script_are_distinct_and_findable(pack):
    names = ["검술", "궁술", "Копьё", "Frère d'armes"]
    Method.objects.bulk_create(Method(pack=pack, name=name) for name in names)
    for words, name in zip(["검", "궁술", "КОПЬЁ", "d’armes FRERE"], names, strict=True):
        assert Method.objects.filter(pack=pack).matching(words).get().name == name


def test_a_uuid_repeats_across_packs_but_not_within_one(pack):
    first = Method.objects.create(pack=pack, name="One")
    Method.objects.create(pack=Pack.objects.create(name="Copy"), name="One", uuid=first.uuid)
    with pytest.raises(IntegrityError):
        Method.objects.create(pack=pack, name="Two", uuid=first.uuid)


@pytest.mark.parametrize(
    ("model", "fields"),
    [
        (Skill, {"kind": "trait", "sp_cost": 1}),
        (Skill, {"rank": 1}),
        (Skill, {"limit": 1}),
        (Skill, {"limit_per": "scene"}),
        (Skill, {"roll": "attack"}),
        (Skill, {"requires_talent": "charm"}),
        (Equipment, {"damage": 2}),
        (Equipment, {"hands": 3}),
        (Species, {"muscle": 4}),
    ],
)
def test_the_database_holds_the_invariants(pack, model, fields):
    with pytest.raises(IntegrityError):
        model.objects.create(pack=pack, name="Bad", **fields)


def test_a_pack_is_deleted_whole(pack):
    elf = Species.objects.create(pack=pack, name="Elf")
    Skill.objects.create(pack=pack, name="Trance", requires_species=elf)
    ReadyMadeLead.objects.create(pack=pack, name="Ash", species=elf)
    pack.delete()
    assert not Species.objects.filter(pk=elf.pk).exists()


def test_a_species_is_one_source(pack):
    elf = Species.objects.create(pack=pack, name="Elf", hp_shift=-2, xp_shift=2, focus=2)
    trance = Skill.objects.create(pack=pack, name="Trance")
    elf.abilities.add(trance)
    sources = [elf.source()]
    found = d20.capacities(sources)
    assert (found[Capacity.HP].value, found[Capacity.XP].value) == (8, 14)
    assert d20.prowess(sources)[Talent.FOCUS].value is Prowess.ADEPT
    [grant] = d20.granted_skills(sources)
    assert (effect_names(pack)[grant.skill], grant.source.pack) == ("Trance", pack.pk)


def test_equipment_gives_rule_values(pack):
    zap = row("on_success", "deal_damage", amount=3, damage_type="arcane", to="targets")
    wand = Equipment(
        pack=pack,
        name="Wand",
        damage=1,
        affinity="spark",
        range=2,
        effects=stored(zap),
        target="enemy",
        roll="attack",
        roll_talent="spark",
        limit=1,
        limit_per="scene",
    )
    assert wand.weapon == WeaponStats(1, DamageType.PHYSICAL, Talent.SPARK, Distance.NEARBY)
    use = wand.usable
    assert (use.target, use.limit) == (Aim.ENEMY, Limit(1, Period.SCENE))
    assert use.roll == UseRoll(effects.RollKind.ATTACK, Talent.SPARK)
    assert use.damage_type is DamageType.ARCANE
    assert (wand.source(item=9).item, wand.source().hands) == (9, 1)


def test_a_change_is_announced_only_once_committed(pack, django_capture_on_commit_callbacks):
    heard = []

    def listen(pack_id, **_):
        heard.append(pack_id)

    content_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        with transaction.atomic():
            announce_change(pack)
            transaction.set_rollback(True)
        announce_change(pack)
        assert heard == []
    content_changed.disconnect(listen)
    assert heard == [pack.pk]


def test_finders_say_who_is_touched(monkeypatch):
    monkeypatch.setattr(usage, "_finders", [])
    usage.register(lambda entry, user: [usage.AffectedCharacter("Tour", f"{entry} fan")] * 2)
    assert usage.touched_by(Method(name="Dance"), None) == [
        usage.AffectedCharacter("Tour", "Dance fan")
    ]
