"""Names that differ only in case: no new ones, and those already stored still travel."""

import pytest

from rules.admin.categories import admin_url
from rules.checks import check_pack
from rules.copying import copy_entries
from rules.files.pack_json import write_json
from rules.files.spreadsheets.writing import SHEETS, write_sheet
from rules.models import Pack
from rules.models.d12 import Weapon
from rules.models.d20 import Equipment, Method, Skill
from tests.rules.admin.pages import errors, page_of, save
from tests.rules.files.importing import imported, refused


@pytest.mark.parametrize("model", [Equipment, Method, Weapon])
@pytest.mark.parametrize("twin", ["épée rack", "ÉPÉE  RACK"])
def test_a_twin_is_neither_added_nor_made_by_renaming(client, dana, model, twin):
    pack = Pack.objects.create(name="Mine", owner=dana, ruleset=model.RULESET)
    rack, other = (model.objects.create(pack=pack, name=name) for name in ("Épée rack", "Oar"))
    for url in (admin_url(model, "add", pack=pack.pk), page_of(other)):
        assert "Épée rack" in errors(save(client, url, name=twin))["name"][0]
    assert errors(save(client, page_of(rack), name=twin)) == {}


def test_two_new_skills_of_one_page_are_not_twins(client, pack):
    method = Method.objects.create(pack=pack, name="Fencing")
    new = [{"name": name, "rank": 1} for name in ("Jab", "jab")]
    assert "skills-1-name" in errors(save(client, page_of(method), new_skills=new))
    assert not pack.skills.exists()


def test_a_copy_is_no_twin(pack, starter):
    Equipment.objects.create(pack=pack, name="sword")
    sword = starter.equipment.get(name="Sword")
    assert copy_entries(entries=[sword], into=pack)[sword].name == "Sword (copy)"


@pytest.fixture
def twins(pack):
    for hands, name in enumerate(("Boathook", "boathook", "Oar")):
        Equipment.objects.create(pack=pack, name=name, hands=hands)
    for title, name in (("Fencing", "Jab"), ("fencing", "jab")):
        method = Method.objects.create(pack=pack, name=title)
        jab = Skill.objects.create(pack=pack, name=name, method=method, rank=1)
        after = Skill.objects.create(pack=pack, name=f"Lunge {jab.pk}", method=method, rank=2)
        after.requires_skills.add(jab)
    return pack


def test_stored_twins_can_still_be_edited(client, twins):
    for entry in (twins.equipment.get(name="boathook"), twins.methods.get(name="fencing")):
        assert errors(save(client, page_of(entry), description="Long")) == {}
    assert check_pack(twins) == []


def held(pack, model):
    fields = ["hands"] if model is Equipment else ["method__name", "requires_skills__name"]
    return set(model.objects.filter(pack=pack).values_list("name", *fields))


@pytest.mark.parametrize("file", ["json", *SHEETS])
def test_stored_twins_export_and_import(dana, twins, file):
    content = write_json(twins) if file == "json" else write_sheet(twins, file)
    fresh = imported(content, "Fresh", dana).pack
    for model in [SHEETS[file]] if file in SHEETS else [Equipment, Skill]:
        assert held(fresh, model) == held(twins, model)
    for pack in (twins, fresh):
        report = imported(content, user=dana, chosen=pack)
        assert (report.added, report.changed) == ([], [])


def test_a_plain_sheet_updates_stored_twins_but_makes_none(dana, twins):
    imported("name,hands\nboathook,2\nBoathook,1", user=dana, chosen=twins)
    assert held(twins, Equipment) == {("Boathook", 1), ("boathook", 2), ("Oar", 2)}
    [said] = refused("name\nOar\noar", "", user=dana, chosen=twins)
    assert said.startswith("Row 3, column A")
