import json

import pytest

from rules.admin.categories import admin_url
from rules.checks import check_pack
from rules.copying import copy_pack
from rules.models import KINDS, Pack
from rules.models.d20 import Condition, Equipment, Method, ReadyMadeLead, Skill, Species
from tests.rules.admin.pages import errors, page_of, save, text
from tests.rules.authoring import row, stored


def test_a_director_with_no_pack_is_led_to_make_one_and_then_back(client, dana):
    assert "First, make a Pack" in text(client.get("/admin/"))
    naming = client.get(admin_url(Method, "add")).url
    writing = save(client, naming, name="House").url
    pack = Pack.objects.get(name="House", owner=dana)
    assert writing == admin_url(Method, "add", pack=pack.pk)


def test_the_pack_last_written_in_is_preselected(client, dana, pack):
    newer = Pack.objects.create(name="Newer", owner=dana)
    save(client, admin_url(Condition, "add"), name="First")
    save(client, admin_url(Condition, "add", pack=pack.pk), name="Second")
    save(client, admin_url(Condition, "add"), name="Third")
    homes = Condition.objects.filter(pack__owner=dana).order_by("pk")
    assert [each.pack for each in homes] == [newer, pack, pack]


def test_two_packs_of_one_owner_have_different_names(client, pack):
    assert "name" in errors(save(client, admin_url(Pack, "add"), name=pack.name))


@pytest.mark.parametrize("model", KINDS["d20"])
def test_saving_an_untouched_page_changes_nothing(client, dana, starter, model):
    pack = copy_pack(pack=starter, owner=dana, name="Mine")

    def state():
        many = [field.name for field in model._meta.many_to_many]
        rows = [model.objects.values(), model.objects.values("pk", *many), Skill.objects.values()]
        return [sorted(map(str, each)) for each in rows]

    before = state()
    for entry in model.objects.filter(pack=pack)[:2]:
        assert errors(save(client, page_of(entry))) == {}
    assert state() == before


@pytest.mark.parametrize(
    ("model", "typed", "field", "words"),
    [
        (Equipment, {"damage": 3}, "affinity", "A weapon needs an Affinity"),
        (Equipment, {"limit": 1}, "limit_per", "A use limit needs a period"),
        (Equipment, {"effects": stored(row("carried", "dice"))}, "effects", "Effect 1, “Dice”"),
        (Skill, {"kind": "trait", "sp_cost": 2}, "sp_cost", "A Trait is always on"),
        (Skill, {"rank": 2}, "method", "needs a Method"),
        (
            Skill,
            {"kind": "cue", "roll": "fate", "effects": stored(row("on_success", "heal", amount=1))},
            "effects",
            "This Cue has no trigger",
        ),
    ],
)
def test_a_check_is_shown_once_on_its_field(client, pack, model, typed, field, words):
    found = errors(save(client, admin_url(model, "add"), name="Thing", **typed))
    assert list(found) == [field]
    assert words in found[field][0]
    assert not model.objects.filter(pack=pack).exists()


def test_a_second_entry_of_one_name_is_refused(client, pack):
    Condition.objects.create(pack=pack, name="Dazed")
    other = Condition.objects.create(pack=pack, name="Dizzy")
    for url in (admin_url(Condition, "add"), page_of(other)):
        assert list(errors(save(client, url, name="Dazed"))) == ["name"]


def test_an_effect_names_only_what_is_in_its_own_pack(client, dana, pack):
    elsewhere = Pack.objects.create(name="Elsewhere", owner=dana)
    dazed = Condition.objects.create(pack=elsewhere, name="Dazed")
    dazing = stored(row("on_use", "apply_condition", condition=str(dazed.uuid), lasts="scene"))
    found = errors(save(client, admin_url(Skill, "add"), name="Daze", pack=pack.pk, effects=dazing))
    assert found == {"effects": ["Effect 1 names a condition that is not in this Pack."]}


def test_what_is_retired_is_offered_only_where_it_is_held(client, pack):
    flit = Skill.objects.create(pack=pack, name="Flit", retired=True)
    moth = Species.objects.create(pack=pack, name="Moth")
    moth.abilities.add(flit)
    assert ">Flit</option>" not in text(client.get(admin_url(Species, "add")))
    assert not errors(save(client, page_of(moth)))
    assert list(moth.abilities.all()) == [flit]


def test_an_edit_that_spoils_a_ready_made_lead_says_so(client, pack):
    method = Method.objects.create(pack=pack, name="Fencing")
    jab = Skill.objects.create(pack=pack, name="Jab", method=method, rank=1)
    human = Species.objects.create(pack=pack, name="Human")
    ReadyMadeLead.objects.create(pack=pack, name="Ash", species=human).skills.add(jab)
    next_page = client.get(save(client, page_of(jab), xp_cost=13).url)
    (problem,) = check_pack(pack)
    assert str(problem) in text(next_page)
    assert str(problem) in text(client.get(page_of(pack)))


def test_every_kind_of_change_is_announced(client, pack, announced):
    hat, cap = (Equipment.objects.create(pack=pack, name=name) for name in ("Hat", "Cap"))
    bulk = {"action": "delete_selected", "_selected_action": cap.pk, "post": "yes"}
    for action in (
        lambda: save(client, page_of(hat), hands=0),
        lambda: save(client, page_of(pack), name="Renamed"),
        lambda: client.post(admin_url(Equipment, "copy", id=hat.pk), {"into": pack.pk}),
        lambda: client.post(admin_url(Equipment, "retire", id=hat.pk)),
        lambda: client.post(admin_url(Equipment, "delete", hat.pk), {"post": "yes"}),
        lambda: client.post(admin_url(Equipment, "changelist"), bulk),
    ):
        assert announced(action) == {pack.pk}


@pytest.mark.parametrize(
    ("term", "name"),
    [("검술", "검술"), ("궁술", "궁술"), ("КОПЬЁ", "Копьё"), ("frere d’armes", "Frère d'armes")],
)
def test_search_folds_case_and_accents(client, pack, term, name):
    for each in ("검술", "궁술", "Копьё", "Frère d'armes"):
        assert not errors(save(client, admin_url(Equipment, "add"), name=each))
    found = client.get(admin_url(Equipment, "changelist", q=term)).context["cl"].result_list
    assert [each.name for each in found] == [name]


def test_filters(client, pack):
    method = Method.objects.create(pack=pack, name="Fencing")
    Skill.objects.create(pack=pack, name="Jab", method=method, rank=1)
    Skill.objects.create(pack=pack, name="Flit")
    for only, name in (("abilities", "Flit"), ("skills", "Jab")):
        listing = client.get(admin_url(Skill, "changelist", pack=pack.pk, only=only))
        assert [each.name for each in listing.context["cl"].result_list] == [name]


def test_the_preview_shows_what_is_finished(client, pack):
    rows = stored(row("wielded", "dice", amount=1), row("wielded", None))
    typed = {"name": "Pike", "damage": "4", "hands": "nine", "effects": json.dumps(rows)}
    card = client.post(admin_url(Equipment, "preview"), typed).context["card"]
    assert (card.name, card.kind) == ("Pike", "Common weapon")
    assert card.effects == ("While wielded, I roll 1 more die on every roll.",)


@pytest.mark.parametrize("model", KINDS["d20"])
@pytest.mark.parametrize("typed", ["", "-1", "<b>", '{"rows": 3}'])
def test_nonsense_in_every_field_previews_and_is_refused(client, pack, model, typed):
    data = {field.name: typed for field in (*model._meta.fields, *model._meta.many_to_many)}
    assert "<b>" not in client.post(admin_url(model, "preview"), data).content.decode()
    assert client.post(admin_url(model, "add"), data).context["errors"]
