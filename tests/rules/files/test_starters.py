import json

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.files import starters
from rules.files.documents import FileError
from rules.models import Pack

pytestmark = pytest.mark.django_db


@pytest.fixture
def ship(tmp_path, monkeypatch):
    monkeypatch.setattr(starters, "FOLDER", tmp_path)

    def write(data):
        (tmp_path / "footlights.json").write_text(json.dumps(data))

    return write


def test_migrate_installs_a_starter_and_a_second_run_writes_nothing(ship, example):
    ship(example)
    call_command("migrate", verbosity=0, skip_checks=True)
    pack = Pack.objects.get(name="Footlights", is_starter=True)
    assert pack.species.get().abilities.get().name == "Flutter"
    with CaptureQueriesContext(connection) as queries:
        assert starters.install_starter_packs() == [pack]
    assert not [each for each in queries if each["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def test_an_upgrade_updates_in_place_and_retires_what_was_dropped(ship, example):
    ship(example)
    [pack] = starters.install_starter_packs()
    pole = pack.equipment.get()
    example["equipment"][0]["damage"] = 3
    dropped = example["skills"].pop()
    ship({**example, "name": "Footlights II"})
    [upgraded] = starters.install_starter_packs()
    pole.refresh_from_db()
    assert (upgraded.pk, upgraded.name, pole.damage) == (pack.pk, "Footlights II", 3)
    assert Pack.objects.get(pk=pack.pk).revision != pack.revision
    assert pack.skills.get(retired=True).name == "Blaze"
    example["skills"].append(dropped)
    ship(example)
    [restored] = starters.install_starter_packs()
    assert not pack.skills.filter(retired=True).exists()
    example["skills"].pop()
    ship(example)
    starters.install_starter_packs()
    assert Pack.objects.get(pk=pack.pk).revision != restored.revision


def test_a_faulty_starter_is_named(ship, example):
    example["skills"][2]["rank"] = 3
    ship(example)
    with pytest.raises(FileError, match=r"footlights\.json: Skill 3 .*Rank 3 cannot be reached"):
        starters.install_starter_packs()
    assert not Pack.objects.filter(name="Footlights").exists()
