"""How an import shares the database with tables in play."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.files.destination import destination
from rules.files.documents import FileError
from rules.files.importer import carry_out, rehearse
from rules.files.plan import plan_import
from rules.files.reading import read_file
from rules.models import Pack
from tests.rules.files.importing import imported, refused

pytestmark = pytest.mark.django_db


def planned(text):
    document = read_file(text.encode())
    pack = destination(document=document, user=None, name="Big")
    return plan_import(document=document, pack=pack)


def chain(length, xp):
    rows = (f"S{n},Long,1,{xp},{f'S{n - 1}' if n else ''}" for n in range(length))
    return "\n".join(("name,method,rank,xp cost,requires skills", *rows))


def test_the_preview_of_a_sheet_only_reads():
    with CaptureQueriesContext(connection) as queries:
        rehearse(planned(chain(3, xp=2)))
    assert {each["sql"].split()[0] for each in queries} == {"SELECT"}


def test_rows_are_written_in_bulk_whether_added_or_changed():
    for xp in (2, 3):
        plan = planned(chain(100, xp))
        with CaptureQueriesContext(connection) as queries:
            pack = carry_out(plan).pack
        assert len(queries) < 25
        last = pack.skills.get(name="S99")
        assert (last.xp_cost, last.requires_skills.get().name) == (xp, "S98")


@pytest.mark.parametrize("exists", [False, True])
def test_a_plan_is_refused_once_the_pack_has_moved_on(exists):
    if exists:
        imported("name\nHat", "Big")
    plan = planned("name\nCap")
    imported("name\nCap", "Big")
    with pytest.raises(FileError, match="was changed while the file was being read"):
        carry_out(plan)
    assert Pack.objects.get(name="Big").equipment.filter(name="Cap").count() == 1


def test_a_preview_finds_what_a_file_would_break(example):
    pack = imported(example, "Big").pack
    with pytest.raises(FileError, match=r"would break Ready-made Lead “Wick”.*Rare"):
        rehearse(planned("name,rarity\nLantern pole,Rare"))
    rehearse(planned("name,description\nLantern pole,Tall"))
    assert pack.equipment.values_list("rarity", "description").get() == (1, "")


def test_an_entry_cannot_be_renamed_to_the_name_of_one_that_stays(example):
    pack = imported("name\nHat\nCap", "Big").pack
    renamed = {"uuid": str(pack.equipment.get(name="Hat").uuid), "name": "Cap"}
    file = {"format": example["format"], "version": 1, "name": "Big", "equipment": [renamed]}
    assert "already has the Equipment “Cap”" in refused(file, "Big")[0]
