"""The kept demos, through an install on PostgreSQL and back to one on SQLite."""

import re
from pathlib import Path

import pytest

from tests.support.campaign_files import parts, with_values
from tests.support.sites import Site, Sitter

pytestmark = pytest.mark.hosting

KEPT = Path(__file__).parents[1] / "proscenium" / "campaign_files" / "kept"
AWKWARD = '검술, Копьё, d\'armes \\u0000 %s "\u2028" 🎲'


def through(site, file):
    """Import the file and export it over itself. Returns the Director's link."""
    said = site.run("import_campaign", file)
    site.run("export_campaign", re.search(r"as campaign (\d+)", said)[1], file, "--replace")
    return re.search(r"/seat/\S+", said)[0]


def test_campaigns_move_between_the_two_databases(postgres, tmp_path):
    small = Site(tmp_path / "small").migrated()
    large = Site(tmp_path / "large", DATABASE_URL=postgres.new_database())
    file = tmp_path / "campaign.zip"
    for kept in sorted(KEPT.glob("*.zip")):
        file.write_bytes(with_values(kept.read_bytes(), "characters.character", story=AWKWARD))
        link = through(large, file)
        content = file.read_bytes()
        assert "검술".encode() in parts(content)["rows/characters.character.jsonl"]
        through(small, file)
        assert parts(file.read_bytes()) == parts(content)

    file.write_bytes(with_values(content, "campaigns.event", sequence=2))
    before = large.sql("SELECT count(*) FROM campaigns_seat")
    assert "contradict one another" in large.refuses("import_campaign", file)
    assert large.sql("SELECT count(*) FROM campaigns_seat") == before

    with large.server() as server, Sitter(server.url + link) as director:
        assert director.do("start_scene", title="A new stage").status_code == 204
        assert "Faces of the d" in director.get(f"{director.table}history/dice/").text
        token = {"X-CSRFToken": director.cookies["csrftoken"]}
        download = director.post(f"{director.table}settings/export/", headers=token)
        assert b"A new stage" in parts(download.content)["rows/campaigns.scene.jsonl"]
