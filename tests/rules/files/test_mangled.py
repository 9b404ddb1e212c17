"""A damaged file is imported or refused with a message. Nothing else ever comes out."""

import io
import json
import zipfile
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.files.documents import FileError
from rules.files.spreadsheets.writing import write_template
from tests.rules.files.importing import imported

pytestmark = pytest.mark.django_db
quick = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])

SPLINTERS = st.binary(max_size=3) | st.sampled_from(
    [
        b'"',
        b",",
        b";",
        b"\n",
        b"\r",
        b"[",
        b"}",
        b"-1",
        b"9" * 30,
        b"\\ud800",
        b"\xef\xbb\xbf",
        b"<",
    ]
)
CUTS = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 12), SPLINTERS), min_size=1, max_size=3
)
ODD_VALUES = st.sampled_from(
    [
        None,
        True,
        0,
        -1,
        2**70,
        1.5,
        "",
        " ",
        "Glare",
        "\x00",
        "x" * 101,
        [],
        [[]],
        [{}],
        ["Glare"],
        {},
    ]
)


def mangled(content, cuts):
    for at, length, splinter in cuts:
        at %= len(content) + 1
        content = content[:at] + splinter + content[at + length :]
    return content


def attempt(content):
    with transaction.atomic(), suppress(FileError):
        assert imported(content, "Mangled").pack.pk
        transaction.set_rollback(True)


@pytest.mark.parametrize("kind", ["json", "equipment.csv", "skills.csv", "skills.xlsx"])
@quick
@given(cuts=CUTS)
def test_mangled_bytes(example, kind, cuts):
    attempt(mangled(json.dumps(example).encode() if kind == "json" else write_template(kind), cuts))


@quick
@given(cuts=CUTS)
def test_a_mangled_sheet_inside_a_sound_workbook(cuts):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(write_template("equipment.xlsx"))) as old,
        zipfile.ZipFile(saved, "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, mangled(old.read(name), cuts if "worksheets/" in name else []))
    attempt(saved.getvalue())


def slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from slots(value)


@settings(quick, max_examples=80)
@given(at=st.integers(0, 999), value=ODD_VALUES)
def test_any_value_anywhere_in_a_pack_file(example, at, value):
    data = json.loads(json.dumps(example))
    found = list(slots(data))
    holder, key = found[at % len(found)]
    holder[key] = value
    attempt(data)
