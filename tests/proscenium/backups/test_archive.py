"""A file is read whole or refused with the cause. Nothing else ever comes out."""

import json
import shutil
from contextlib import suppress
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from proscenium.backups.archive import Archive
from proscenium.backups.errors import BackupError
from proscenium.backups.restoring import load, restore
from rules import limits
from rules.models import Pack
from tests.rules.files.test_mangled import CUTS, ODD_VALUES, mangled, slots
from tests.support.sites import members

EVENTS = "tables/campaigns.event.jsonl"
quick = settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture(scope="module")
def sound(played):
    return SimpleNamespace(bytes=played.backup.read_bytes(), members=members(played.backup))


def zipped(contents, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method, compresslevel=1) as archive:
        for name, content in contents.items():
            if content is not None:
                archive.writestr(name, content)
    return file.getvalue()


def refusal(content):
    with pytest.raises(BackupError) as raised:
        Archive(BytesIO(content))
    return str(raised.value)


def stating(sound, **changes):
    manifest = json.loads(sound.members["manifest.json"]) | changes
    return zipped(sound.members | {"manifest.json": json.dumps(manifest)})


@pytest.mark.parametrize(
    "name",
    ["../x", "/x", "pictures/../../x", "pictures/1/..", "pictures\\..\\x", "pictures/C:x", "lock"],
)
def test_an_unsafe_name(sound, name):
    assert f"unsafe or unknown name: {name!r}" in refusal(zipped(sound.members | {name: b"x"}))


def test_a_newer_release(sound):
    assert "its format is version 2" in refusal(stating(sound, version=2, tables="changed"))
    steps = [*json.loads(sound.members["manifest.json"])["migrations"], "campaigns.9999_later"]
    assert "newer release" in (reason := refusal(stating(sound, migrations=steps)))
    assert "campaigns.9999_later" in reason


def test_other_files(sound):
    for content in (b"", b"SQLite format 3\0", zipped({"a": b""}), stating(sound, format="pack")):
        assert "not a Proscenium backup" in refusal(content)


def test_a_backup_that_was_unpacked_and_zipped_again(sound):
    again = Archive(BytesIO(zipped({"tables/": b"", "pictures/1/": b""} | sound.members)))
    assert again.files == Archive(BytesIO(sound.bytes)).files
    assert Archive(BytesIO(zipped(sound.members | {EVENTS: sound.members[EVENTS] + b"\r\n"})))
    nested = {f"site/{name}": content for name, content in sound.members.items()}
    assert "inside a folder" in refusal(zipped(nested))


def test_parts_that_are_missing_or_spoilt(sound):
    picture = next(name for name in sound.members if name.startswith("pictures/"))
    shorter = sound.members[EVENTS].partition(b"\n")[2]
    for change, cause in [
        ({EVENTS: None}, f"{EVENTS} is missing"),
        ({EVENTS: shorter}, "campaigns.event has"),
        ({EVENTS: b"[" * 100_000}, f"{EVENTS} cannot be read"),
        ({EVENTS: b"[1]"}, "does not fit its columns"),
        ({picture: None}, "files, not"),
        ({"secret-key": b" "}, "secret key is empty"),
    ]:
        assert cause in refusal(zipped(sound.members | change))
    assert "packed in an unknown way" in refusal(zipped(sound.members, ZIP_BZIP2))
    flipped = sound.bytes.replace(sound.members[picture], sound.members[picture][::-1])
    assert f"{picture} cannot be read (Bad CRC" in refusal(flipped)


def test_too_much(sound, monkeypatch):
    monkeypatch.setattr(limits, "BACKUP_ROW_BYTES", limits.MB)
    assert "over the limit of 1 MB" in refusal(zipped(sound.members | {EVENTS: " " * 2**21}))
    monkeypatch.setattr(limits, "BACKUP_BYTES", 2 * limits.MB)
    assert "limit of 2 MB" in refusal(zipped(sound.members | {EVENTS: " " * 2**21}))


def test_more_than_the_disk_has_room_for(sound, db, monkeypatch):
    monkeypatch.setattr("proscenium.backups.restoring._check_nobody_is_connected", lambda: None)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100_000))
    with pytest.raises(BackupError, match=r"has 0\.1 MB free"):
        restore(Archive(BytesIO(sound.bytes)), replace=True)


def with_first_pack(sound, **values):
    names = json.loads(sound.members["manifest.json"])["tables"]["rules.pack"]["columns"]
    first, _, rest = sound.members["tables/rules.pack.jsonl"].partition(b"\n")
    row = dict(zip(names, json.loads(first), strict=True)) | values
    lines = json.dumps(list(row.values())).encode() + b"\n" + rest
    return Archive(BytesIO(zipped(sound.members | {"tables/rules.pack.jsonl": lines})))


def test_a_value_of_the_wrong_type_is_refused_with_its_place(sound, db):
    with pytest.raises(BackupError, match=r"row 1 of rules\.pack, is_starter is neither true"):
        load(with_first_pack(sound, is_starter="maybe"))


def test_a_value_that_the_database_held_is_restored_though_it_breaks_a_limit(sound, db):
    load(with_first_pack(sound, ruleset="d6", description="x" * 20_000))
    assert len(Pack.objects.get(ruleset="d6").description) == 20_000


@quick
@given(cuts=CUTS, skip=st.floats(0, 1))
def test_mangled_bytes_are_refused_unless_the_contents_are_untouched(sound, cuts, skip):
    at = int(len(sound.bytes) * skip)
    content = sound.bytes[:at] + mangled(sound.bytes[at:], cuts)
    with suppress(BackupError):
        Archive(BytesIO(content))
        assert members(BytesIO(content)) == sound.members


@quick
@given(at=st.integers(0, 9999), value=ODD_VALUES)
def test_any_value_anywhere_in_the_manifest(sound, at, value):
    manifest = json.loads(sound.members["manifest.json"])
    found = list(slots(manifest))
    holder, key = found[at % len(found)]
    holder[key] = value
    with suppress(BackupError):
        assert Archive(BytesIO(stating(sound, **manifest))).files


@settings(quick, max_examples=15)
@given(data=st.data(), value=ODD_VALUES)
def test_any_value_in_any_column(sound, db, data, value):
    filled = [name for name, rows in sound.members.items() if name.endswith(".jsonl") and rows]
    name = data.draw(st.sampled_from(sorted(filled)))
    first, _, rest = sound.members[name].partition(b"\n")
    row = json.loads(first)
    row[data.draw(st.integers(0, len(row) - 1))] = value
    content = zipped(sound.members | {name: json.dumps(row).encode() + b"\n" + rest})
    with suppress(BackupError), transaction.atomic():
        load(Archive(BytesIO(content)))
        transaction.set_rollback(True)
