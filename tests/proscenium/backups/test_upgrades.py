"""A later release is played by this one with an extra app, whose second migration moves data."""

import re
from pathlib import Path

import pytest

from tests.support.postgres import Postgres
from tests.support.sites import Site, members, rows_in

SETTINGS = "from proscenium.settings import *\nINSTALLED_APPS += ['wardrobe']\n"
FIRST = """
from django.db import migrations, models

class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel(
            "Hat", [("id", models.AutoField(primary_key=True)), ("inches", models.IntegerField())]
        ),
        migrations.RunSQL("INSERT INTO wardrobe_hat (inches) VALUES (2)"),
    ]
"""
SECOND = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("wardrobe", "0001_first")]
    operations = [
        migrations.RenameField("Hat", "inches", "millimetres"),
        migrations.RunSQL("UPDATE wardrobe_hat SET millimetres = millimetres * 25"),
    ]
"""


def install(site, *steps):
    """`python -m proscenium` imports from the folder that it is run in."""
    migrations = site.folder / "wardrobe" / "migrations"
    migrations.mkdir(parents=True, exist_ok=True)
    for each in (migrations.parent, migrations):
        (each / "__init__.py").touch()
    for old in migrations.glob("0*.py"):
        old.unlink()
    for name, source in zip(("0001_first", "0002_second"), steps, strict=False):
        (migrations / f"{name}.py").write_text(source)
    (site.folder / "release.py").write_text(SETTINGS)
    site.variables = {**site.variables, "DJANGO_SETTINGS_MODULE": "release"}
    return site


@pytest.fixture(scope="module")
def old(played, tmp_path_factory):
    site = install(played.copy(tmp_path_factory.mktemp("old")), FIRST)
    site.run("migrate")
    site.sql("INSERT INTO wardrobe_hat (inches) VALUES (4)")
    site.backup = site.back_up()
    return site


def game(site):
    """All but what the extra app changes, and the owner's link that each start makes."""
    changing = ("wardrobe_hat", "django_migrations", "accounts_link", "sqlite_sequence")
    return {name: rows for name, rows in site.everything().items() if name not in changing}


def hats(site):
    return site.sql("SELECT millimetres FROM wardrobe_hat ORDER BY id")


@pytest.mark.hosting
def test_an_old_backup_restores_into_a_later_schema(old, tmp_path):
    later = install(Site(tmp_path), FIRST, SECOND)
    later.run("restore", old.backup)
    assert hats(later) == [(50,), (100,)]
    assert game(later) == game(old)


@pytest.mark.hosting
def test_an_old_backup_restores_into_a_later_schema_on_postgresql(old, tmp_path):
    with Postgres() as cluster:
        later = install(Site(tmp_path, DATABASE_URL=cluster.new_database()), FIRST, SECOND)
        later.run("restore", old.backup)
        assert hats(later) == [(50,), (100,)]
        assert len(rows_in(later.back_up(), "campaigns.event")) == len(game(old)["campaigns_event"])


def test_serve_backs_up_before_an_upgrade_and_the_old_release_can_go_back_to_it(old, tmp_path):
    site = install(old.copy(tmp_path), FIRST, SECOND)
    with site.server() as server:
        backup = Path(re.search("Backed up to (.*) before upgrading", server.output)[1])
    assert hats(site) == [(50,), (100,)]
    assert game(site) == game(old)
    assert members(backup) | {"manifest.json": 0} == members(old.backup) | {"manifest.json": 0}

    install(site, FIRST)
    upgraded = site.everything()
    assert "newer release" in site.refuses("serve", "--port", "0")
    assert site.everything() == upgraded
    site.run("restore", backup, "--replace")
    assert site.everything() == old.everything()


@pytest.mark.hosting
def test_serve_does_not_upgrade_if_it_cannot_back_up(old, tmp_path):
    site = install(old.copy(tmp_path), FIRST, SECOND)
    (site.data / "backups").write_text("in the way")
    assert "Nothing was upgraded" in site.refuses("serve", "--port", "0")
    assert site.everything() == old.everything()
