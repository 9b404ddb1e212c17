"""Every kept release's files open in this one. "unreleased" is made afresh, to try `make` too."""

import gzip
import html
import json
import re
import tarfile

import pytest

from tests.support.sites import Site, Sitter, members
from tests.support.table import words
from tests.upgrades.make import KEPT, make

pytestmark = pytest.mark.hosting


@pytest.fixture(scope="module", params=[*sorted(p.name for p in KEPT.glob("*")), "unreleased"])
def release(request, tmp_path_factory):
    if request.param != "unreleased":
        return KEPT / request.param
    make(folder := tmp_path_factory.mktemp("unreleased"))
    return folder


def tables_of(release):
    return json.loads((release / "tables.json").read_text())


def check_play_goes_on(site, release):
    with site.server() as server:
        for table in tables_of(release):
            with Sitter(server.url + table["director"]) as director:
                page = html.unescape(director.get(director.table).text)
                for said in (table["name"], table["said"], table["whispered"], *table["leads"]):
                    assert said in page
                pictures = re.findall(r'<img[^>]* src="(/tables/[^"]+)"', page)
                assert {director.get(server.url + each).status_code for each in pictures} == {200}
                assert director.do("say", text="And we are back").status_code == 204
            with Sitter(server.url + table["player"]) as player:
                history = player.get(f"{player.table}history/").text
                assert table["said"] in history
                assert "And we are back" in history
                assert table["whispered"] not in history
        assert server.errors == ""


def test_its_data_folder_is_upgraded(release, tmp_path):
    site = Site(tmp_path)
    with tarfile.open(release / "data.tar.xz") as archive:
        archive.extractall(site.data, filter="data")
    events = site.sql("SELECT campaign_id, sequence FROM campaigns_event")
    steps = set(site.sql("SELECT app, name FROM django_migrations"))
    check_play_goes_on(site, release)
    assert set(events) < set(site.sql("SELECT campaign_id, sequence FROM campaigns_event"))
    attacks = site.sql("SELECT npc_id, uuid FROM rules_npcattack")
    assert len(set(attacks)) == len(attacks) > len(dict(attacks))
    migrated = steps != set(site.sql("SELECT app, name FROM django_migrations"))
    assert len(list(site.data.glob("backups/before-upgrade-*.zip"))) == migrated


def test_the_first_releases_notes_become_pages(tmp_path):
    site, release = Site(tmp_path), KEPT / "0.1.0"
    with tarfile.open(release / "data.tar.xz") as archive:
        archive.extractall(site.data, filter="data")
    ((wick,),) = site.sql("SELECT id FROM campaigns_note WHERE title = 'Wick'")
    columns = "audience, text, editor_id, saved_at"
    site.sql(
        f"INSERT INTO campaigns_noteversion (note_id, title, {columns}) "
        f"SELECT id, 'Old Wyke', {columns} FROM campaigns_note WHERE id = {wick}"
    )
    site.sql(f"UPDATE campaigns_note SET text = text || ' %%Zkept%% #market' WHERE id = {wick}")
    kept = [
        f"SELECT id, campaign_id, author_id, topic, title, binned, {columns} FROM campaigns_note",
        f"SELECT id, note_id, title, {columns} FROM campaigns_noteversion",
        "SELECT id, note_id, number, member_id, target_id, words FROM campaigns_mention",
    ]
    before, table = [site.sql(query) for query in kept], tables_of(release)[0]
    with site.server() as server:
        with Sitter(server.url + table["director"]) as director:
            assert "putting out the lamps" in director.get(f"{director.table}journal/").text
            assert "Wick" in director.get(f"{director.table}journal/?q=zkept").text
        with Sitter(server.url + table["player"]) as player:

            def reads(path):
                return words(player.get(f"{player.table}journal/{path}").text)

            assert "Wick" in reads("?tag=market")
            assert "putting out" not in reads("") + reads(f"{wick}/")
            assert "The road north leaves by The Toll Bridge" in reads(f"{wick}/")
            assert "Mentioned in The Toll Bridge" in reads(f"{wick}/")
            assert "Old Wyke" in reads(f"{wick}/versions/")
        assert server.errors == ""
    assert [site.sql(query) for query in kept] == before


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_its_backup_is_restored(release, tmp_path, database, request):
    site = Site(tmp_path)
    if database == "postgresql":
        site.variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    site.run("restore", release / "backup.zip")
    assert {(str(name), content) for name, content in site.files().items()} <= set(
        members(release / "backup.zip").items()
    )
    check_play_goes_on(site, release)


def entry_names(pack):
    kinds = [entries for entries in json.loads(pack).values() if isinstance(entries, list)]
    return sorted(entry["name"] for entries in kinds for entry in entries)


def test_its_pack_files_are_imported(release, tmp_path):
    site, files = Site(tmp_path).migrated(), sorted(release.glob("pack-*.json.gz"))
    assert files
    for file in files:
        (tmp_path / "pack.json").write_bytes(pack := gzip.decompress(file.read_bytes()))
        site.run("import_pack", "pack.json", "--pack", file.name)
        assert entry_names(site.run("export_pack", file.name)) == entry_names(pack) != []


def test_its_campaign_files_are_imported(release, tmp_path):
    if not any(release.glob("campaign-*")):
        pytest.skip("That release had no campaign files.")
    site = Site(tmp_path).migrated()
    for table in tables_of(release):
        site.run("import_campaign", release / f"campaign-{table['id']}.zip")
        ((number, name),) = site.sql("SELECT id, name FROM campaigns_campaign ORDER BY -id LIMIT 1")
        assert name == table["name"]
        assert set(table["leads"]) <= {
            n for (n,) in site.sql("SELECT name FROM characters_character")
        }
        public, secret = (
            str(site.sql(f"SELECT {column} FROM campaigns_event WHERE campaign_id = {number}"))
            for column in ("facts", "secret_facts")
        )
        assert table["whispered"] in secret
        assert table["whispered"] not in public
