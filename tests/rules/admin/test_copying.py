import pytest

from rules.admin.categories import admin_url
from rules.cards import effect_names, entry_card
from rules.checks import check_pack
from rules.copying import copy_entries, free_name
from rules.files.pack_json import write_json
from rules.links import Links
from rules.models import KINDS, Pack
from rules.models.d20 import Condition, Equipment, Method, Skill, Species
from tests.rules.admin.pages import page_of, text
from tests.rules.authoring import row, stored
from tests.rules.files.importing import imported
from tests.support.copies import rename


def cards(pack):
    names = effect_names(pack)
    return [entry_card(entry, names) for entry in Links(pack)]


def test_a_copied_pack_reads_the_same_and_stands_alone(client, dana, starter):
    client.post(admin_url(Pack, "copy", starter.pk), {"name": "Mine"})
    mine = Pack.objects.get(name="Mine", owner=dana, is_starter=False)
    assert cards(mine) == cards(starter)
    assert check_pack(mine) == []


@pytest.mark.parametrize("model", KINDS["d20"])
def test_any_kind_copied_into_an_empty_pack_works_there(pack, starter, model):
    copies = copy_entries(entries=list(model.objects.filter(pack=starter)[:3]), into=pack)
    assert copies
    assert check_pack(pack) == []
    assert set(cards(pack)) <= set(cards(starter))


def test_what_is_named_comes_along_once(client, dana, pack):
    dazed = Condition.objects.create(pack=pack, name="Dazed")
    dazing = stored(row("on_use", "apply_condition", condition=str(dazed.uuid), lasts="scene"))
    flit = Skill.objects.create(pack=pack, name="Flit", effects=dazing)
    moth = Species.objects.create(pack=pack, name="Moth")
    moth.abilities.add(flit)
    other = Pack.objects.create(name="Other", owner=dana)
    Condition.objects.create(pack=other, name="Dazed")

    url = admin_url(Species, "copy", id=moth.pk)
    first = client.post(url, {"into": other.pk}, follow=True)
    client.post(url, {"into": other.pk})

    assert "Copied Moth into Other, with Dazed (copy) and Flit." in text(first)
    assert [each.name for each in Links(other)] == [
        "Dazed", "Dazed (copy)", "Moth", "Moth (copy)", "Flit",
    ]  # fmt: skip
    assert check_pack(other) == []


def test_a_method_copied_in_its_own_pack_has_its_own_skills(pack):
    method = Method.objects.create(pack=pack, name="Fencing")
    jab = Skill.objects.create(pack=pack, name="Jab", method=method, rank=1)
    Skill.objects.create(pack=pack, name="Lunge", method=method, rank=2).requires_skills.add(jab)
    copy = copy_entries(entries=[method], into=pack)[method]
    assert copy.skills.get(rank=2).requires_skills.get() == copy.skills.get(name="Jab (copy)")
    assert method.skills.count() == 2


def test_a_director_with_no_pack_can_copy(client, dana, starter):
    item = starter.equipment.first()
    response = client.post(admin_url(Equipment, "copy", id=item.pk))
    assert response.url == page_of(Equipment.objects.get(pack__owner=dana, name=item.name))


def test_a_copys_name_fits_its_column():
    long = "x" * 100
    assert free_name(long, {long, "x" * 93 + " (copy)"}) == "x" * 91 + " (copy 2)"


def test_a_second_copy_takes_nothing_from_one_that_has_become_something_else(pack, starter):
    limelight = starter.methods.get(name="Limelight")
    for entry in copy_entries(entries=[limelight], into=pack).values():
        if not isinstance(entry, Skill):
            rename(entry, f"Frost {entry}")
    before = cards(pack)
    lead = starter.ready_made_leads.filter(skills__method=limelight).first()
    copy = copy_entries(entries=[lead], into=pack)[lead]
    assert {skill.method.name for skill in copy.skills.all()} == {
        skill.method.name for skill in lead.skills.all()
    }
    assert "Frost" not in str([each for each in cards(pack) if each not in before])
    assert check_pack(pack) == []


def test_importing_another_copy_leaves_this_one_alone(dana, pack, starter):
    limelight = starter.methods.get(name="Limelight")
    other = Pack.objects.create(name="Other", owner=dana)
    copy_entries(entries=[limelight], into=other)
    for entry in copy_entries(entries=[limelight], into=pack).values():
        rename(entry, f"Frost {entry}")
    before = set(cards(pack))
    for file in (other, starter):
        imported(write_json(file), user=dana, chosen=pack)
        assert before < set(cards(pack))
