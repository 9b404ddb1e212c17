"""Files outlive the release that wrote them."""

from pathlib import Path

import pytest

from campaigns.demo import ensure_demos
from campaigns.models import Campaign
from proscenium.campaign_files import versions
from tests.support.campaign_files import Seated, exported, imported, rows_in, with_rows

KEPT = Path(__file__).parent / "kept"


def test_each_demo_is_kept_at_this_version(db, request):
    if request.config.getoption("--keep-campaign-files"):
        ensure_demos()
        for campaign in Campaign.objects.all():
            content = exported(Seated(campaign.pk), with_private=True)
            (KEPT / f"{versions.VERSION}-{campaign.ruleset}.zip").write_bytes(content)
    kept = {int(file.name.partition("-")[0]) for file in KEPT.glob("*.zip")}
    assert kept == {*versions.STEPS, versions.VERSION} == set(range(1, versions.VERSION + 1))


@pytest.mark.parametrize("file", sorted(KEPT.glob("*.zip")), ids=lambda file: file.name)
def test_a_kept_file_imports_and_plays(db, file):
    content = file.read_bytes()
    copy = imported(content)
    assert copy.campaign.events.count() == len(rows_in(content, "campaigns.event"))
    lead = next(row for row in rows_in(content, "characters.character") if row["is_lead"])
    for person in (copy.director, copy.people[-1]):
        assert lead["name"] in person.reads(f"cast/{copy.member(lead['name']).pk}/")
        assert lead["name"] in person.reads("history/")
    copy.director.do("start_scene", title="Years later", cast=[copy.member(lead["name"])])


def test_a_column_added_since_gets_its_default(table, ash):
    content = exported(table)
    rows = rows_in(content, "characters.character")
    del rows[0]["base_hp"], rows[0]["story"]
    assert exported(imported(with_rows(content, "characters.character", rows))) == content


def test_steps_bring_an_old_file_up_through_each_version(table, ash, monkeypatch):
    def renaming(old, new):
        def step(tables):
            rows = tables["characters.character"]

            def renamed():
                return ({new if name == old else name: row[name] for name in row} for row in rows())

            return tables | {"characters.character": renamed}

        return step

    content = exported(table)
    (row,) = rows_in(content, "characters.character")
    row["called"] = row.pop("name")
    old = with_rows(content, "characters.character", [row])
    now = versions.VERSION
    monkeypatch.setattr(versions, "VERSION", now + 2)
    steps = {now: renaming("called", "title"), now + 1: renaming("title", "name")}
    monkeypatch.setattr(versions, "STEPS", steps)
    assert imported(old).member("Ash").is_lead
