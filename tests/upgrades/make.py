"""Keep this release's files for every later one to open: `python -m tests.upgrades.make`.

They come from the demo, so the secret key and the links in them open nothing else.
"""

import gzip
import json
import shutil
import sys
import tarfile
import tempfile
import tomllib
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.support.sites import Site, Sitter

ROOT = Path(__file__).parents[2]
KEPT = Path(__file__).with_name("kept")
SAID, WHISPERED = "Épée, Копьё and 검술 are on the table", "The understudy did it"


def make(into):
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        with site.server("--demo") as server:
            tables = [_play(site, server, *demo) for demo in server.demos.items()]
        site.run("backup", into / "backup.zip")
        for number, name in site.sql("SELECT id, name FROM rules_pack"):
            pack = site.run("export_pack", name).encode()
            (into / f"pack-{number}.json.gz").write_bytes(gzip.compress(pack, mtime=0))
        if "export_campaign" in site.run("help", "--commands").split():
            for table in tables:
                site.run("export_campaign", table["id"], into / f"campaign-{table['id']}.zip")
        (into / "tables.json").write_text(json.dumps(tables, indent=2) + "\n")
        _pack_up(site, into / "data.tar.xz")


def _play(site, server, name, links):
    """Returns what a later release must still show."""
    director_link, player_link, *_ = links.values()
    with Sitter(director_link) as director:
        number = int(director.table.split("/")[-2])
        cast = site.sql(
            "SELECT member.id, name FROM campaigns_castmember member JOIN characters_character one "
            f"ON one.id = character_id WHERE campaign_id = {number} AND seat_id IS NOT NULL"
        )
        Image.new("RGB", (8, 8), "gold").save(picture := BytesIO(), "PNG")
        portrait = {"picture": ("face.png", picture.getvalue())}
        director.do("set_portrait", member=cast[0][0], files=portrait).raise_for_status()
        director.do("say", text=SAID).raise_for_status()
        director.do("say", text=WHISPERED, secret="on").raise_for_status()
    return {
        "id": number,
        "name": name,
        "director": director_link.removeprefix(server.url),
        "player": player_link.removeprefix(server.url),
        "leads": [name for _, name in cast],
        "said": SAID,
        "whispered": WHISPERED,
    }


def _pack_up(site, target):
    def unowned(member):
        return member.replace(uid=0, gid=0, uname="", gname="", deep=False)

    site.sql("VACUUM")
    with tarfile.open(target, "w:xz") as archive:
        for name in ("proscenium.sqlite3", "secret-key", "pictures"):
            archive.add(site.data / name, name, filter=unowned)


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    if (target := KEPT / version).exists():
        sys.exit(f"{target} exists. Raise the version, or delete it if it was never released.")
    with tempfile.TemporaryDirectory() as draft:
        make(Path(draft))
        shutil.copytree(draft, target)
    for file in sorted(target.iterdir()):
        print(f"{file.relative_to(ROOT)}  {file.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
