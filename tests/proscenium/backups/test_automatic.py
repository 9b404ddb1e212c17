"""Automatic backups and the sweep before each, with the tasks run in this process."""

import errno
import os
import re
import shutil
import time
from datetime import UTC, datetime, timedelta
from io import BytesIO
from itertools import count
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from campaigns.engine import pictures
from campaigns.models import Campaign
from campaigns.tables.lobby.changes import delete_campaign
from proscenium.accounts.links import owner_link
from proscenium.accounts.models import User
from proscenium.backups import automatic, backup_folder, folder, leftovers, writing
from proscenium.backups.archive import Archive
from proscenium.campaign_files.exporting import export_campaign
from proscenium.campaign_files.importing import Import
from proscenium.tasks.running import run_waiting
from rules.files import uploads
from rules.models import Pack
from tests.support.journal import write
from tests.support.sheets import portray
from tests.support.sites import members, rows_in
from tests.support.table import Table

pytestmark = pytest.mark.django_db(transaction=True)
PICTURE = "a" * 32 + ".webp"


@pytest.fixture(autouse=True)
def place(settings, tmp_path):
    """The backup folder of a new data folder."""
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path / "data", tmp_path / "disk" / "backups"
    settings.MEDIA_ROOT = settings.DATA_DIR / "pictures"
    plant(settings.DATA_DIR / "secret-key")
    return settings.BACKUP_DIR


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Each reading is a second on, as backups are named by the second."""
    clock, ticks = SimpleNamespace(start=datetime(2031, 3, 5, 12, tzinfo=UTC)), count()
    monkeypatch.setattr(timezone, "now", lambda: clock.start + timedelta(seconds=next(ticks)))
    return clock


def plant(path, *, hours_old=0):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("planted")
    os.utime(path, (time.time() - hours_old * 3600,) * 2)
    return path


def files():
    return [each.path for each in backup_folder.backups()]


def look():
    """Returns the backups that this made."""
    before = files()
    automatic.ask_now()
    run_waiting()
    return [each for each in files() if each not in before]


def a_history(days=40):
    return [
        plant(backup_folder.path_for(timezone.now() - timedelta(days=n))) for n in range(1, days)
    ]


@pytest.mark.parametrize("ruleset", ["d20", "d12"])
def test_a_wrap_up_is_backed_up_with_no_task_in_it(ruleset):
    table = Table(ruleset=ruleset)
    table.director.post("open_session")
    assert table.ana.post("close_session").status_code == 403
    assert not DBTaskResult.objects.exists()
    assert table.director.post("close_session", title="The last act").status_code == 204
    assert files() == []
    run_waiting()
    (backup,) = files()
    (session,) = rows_in(backup, "campaigns.gamesession")
    assert (session["title"], bool(session["last_sequence"])) == ("The last act", True)
    assert rows_in(backup, "django_tasks_database.dbtaskresult") == []
    assert backup.stat().st_mode & 0o077 == 0


def test_a_wrap_up_that_is_rolled_back_asks_for_nothing(table):
    table.director.post("open_session")
    with transaction.atomic():
        table.director.post("close_session")
        assert DBTaskResult.objects.exists()
        transaction.set_rollback(True)
    assert not DBTaskResult.objects.exists()


def test_changes_that_append_no_event_count_and_mere_visits_do_not(table):
    assert look()
    Client().post("/accounts/sign-in/", {"username": "Nobody", "password": "wrong"})
    table.ana.reads()
    owner_link()
    assert not look()
    for change in (
        lambda: write(table.ana, "Wick"),
        lambda: Pack.objects.create(name="Props"),
        lambda: Pack.objects.filter(name="Props").update(name="Drops"),
        lambda: User.objects.create_user("Dee"),
    ):
        change()
        assert len(look()) == 1
    assert not look()


@pytest.mark.parametrize("spoil", [lambda data: data[:-50], lambda data: data[:45] + data[46:]])
def test_a_backup_that_has_gone_bad_is_made_again_though_nothing_changed(spoil):
    (backup,) = look()
    backup.write_bytes(spoil(backup.read_bytes()))
    assert look()


def test_many_requests_at_once_are_one_run():
    for _ in range(3):
        automatic.ask_now()
    run_waiting()
    assert DBTaskResult.objects.count() == len(files()) == 1


def test_it_is_due_after_a_start_then_daily_and_hourly_after_a_failure(clock, place):
    def runs_after(**wait):
        before = DBTaskResult.objects.finished().count()
        clock.start += timedelta(**wait)
        automatic.ask_if_due()
        run_waiting()
        return DBTaskResult.objects.finished().count() - before

    automatic.ask_after_start()
    assert [runs_after(), runs_after(minutes=1), runs_after(hours=23)] == [0, 1, 0]
    assert runs_after(hours=2) == 1
    automatic.ask_after_start()
    shutil.rmtree(place)
    plant(place)
    assert [runs_after(minutes=1), runs_after(minutes=30), runs_after(minutes=31)] == [1, 0, 1]


def test_years_of_backups_are_thinned_to_days_weeks_and_months():
    kept, start = set(), datetime(2030, 1, 1, tzinfo=UTC)
    for step in range(3 * 365 * 4):
        kept = backup_folder.worth_keeping(kept | {now := start + timedelta(hours=6 * step)})
        assert now in kept
        assert len(kept) <= backup_folder.LATEST + sum(backup_folder.PERIODS.values())
    assert {(now.date() - each.date()).days for each in kept} >= set(range(7))
    assert len({each.isocalendar().week for each in kept if (now - each).days < 35}) >= 5
    assert len({each.month for each in kept}) == 12


def test_only_this_installs_automatic_backups_are_thinned(place, settings, tmp_path):
    ours, data = a_history(), settings.DATA_DIR
    settings.DATA_DIR = tmp_path / "a restored copy, with the same key"
    others = a_history()
    settings.DATA_DIR = data
    names = ("before-upgrade-2020-01-01-40.zip", "before-restore-2020-01-01-120000.zip", "mine.zip")
    others += [plant(place / name) for name in names]
    others += [plant(each.with_name(f"{each.stem} (copy).zip")) for each in ours]
    assert look()
    assert 7 < len(files()) < 15
    assert all(each.exists() for each in others)


def test_backups_dated_by_a_wrong_clock_crowd_out_nothing():
    for days in range(1, 20):
        plant(backup_folder.path_for(timezone.now() + timedelta(days=40 * days)))
    assert look()
    assert not look()


def no_room(*arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("target", "stand_in", "cause"),
    [
        ("proscenium.backups.writing._add_files", no_room, "No space left"),
        ("shutil.disk_usage", lambda place: SimpleNamespace(free=10**6), "1.0 MB free"),
        ("proscenium.backups.writing._add_files", lambda *_: 9, "damaged"),
    ],
)
def test_a_failure_thins_nothing_and_the_owner_alone_is_told_until_it_is_mended(
    owner, director, place, monkeypatch, target, stand_in, cause
):
    earlier = a_history()
    with monkeypatch.context() as fault:
        fault.setattr(target, stand_in)
        assert not look()
    assert set(place.iterdir()) == set(earlier)
    for page in ("/", "/backups/", "/admin/"):
        assert owner.get(page).text.count(cause) == 1
        assert cause not in director.get(page).text
    assert look()
    assert cause not in owner.get("/").text + owner.get("/backups/").text


def test_the_empty_mount_point_of_an_absent_disk_is_not_written_to(place, monkeypatch):
    with monkeypatch.context() as mounted:
        mounted.setattr("os.path.ismount", lambda path: path == place.parent)
        assert look()
    shutil.rmtree(place)
    assert not look()
    assert not place.exists()
    assert str(place.parent) in automatic.trouble()
    folder.path(backup_folder.DISK).unlink()
    assert look()


def test_backups_never_go_where_they_would_be_served_or_backed_up(settings):
    for inside in (settings.STATIC_ROOT, folder.path("pictures")):
        settings.BACKUP_DIR = inside / "backups"
        assert not look()
        assert str(settings.BACKUP_DIR) in automatic.trouble()


def test_a_backup_that_never_starts_is_trouble_too(clock):
    automatic.ask_now()
    assert not automatic.trouble()
    clock.start += timedelta(hours=2)
    assert automatic.trouble()


def test_a_campaign_deleted_during_a_backup_is_not_saved_without_its_pictures(table, ash, tmp_path):
    portray(table.ana, ash)

    def delete_it(doing, percent):
        if "pictures" in doing and Campaign.objects.exists():
            delete_campaign(actor=table.director.seat, name=table.campaign.name)

    writing.back_up(backup := tmp_path / "site.zip", tell=delete_it)
    assert rows_in(backup, "campaigns.campaign") == []
    assert not [name for name in members(backup) if name.startswith("pictures")]


def test_only_the_owner_sees_and_downloads_them(owner, director, player, place):
    owner.post("/backups/")
    assert "<progress" in owner.get("/backups/").text
    run_waiting()
    page = owner.get("/backups/").text
    assert "<progress" not in page
    (link,) = re.findall(r'href="(/backups/[^"]+)"', page)
    answer = owner.get(link)
    assert "no-store" in answer["Cache-Control"]
    assert Archive(BytesIO(answer.getvalue())).manifest.tables["accounts.user"].rows == 3
    for other, status in ((director, 403), (player, 403), (Client(), 302)):
        assert [other.get(each).status_code for each in ("/backups/", link)] == [status] * 2
    for name in (plant(place / "another-site.zip").name, "gone.zip"):
        assert owner.get(f"/backups/{name}").url == "/backups/"
    assert owner.get("/admin/django_tasks_database/dbtaskresult/").status_code == 404


def test_leftovers_are_swept_and_nothing_else(place, table):
    gone = Table("Gone")
    Campaign.objects.filter(pk=gone.id).delete()
    ours = f".draft-{folder.install_mark()}-abcd1234/draft"
    left = [
        plant(place / ours),
        plant(folder.path("backups") / ours),
        plant(place / ".draft-abcd1234/draft", hours_old=25),
        plant(folder.path(".restore-abcd1234/database")),
        plant(pictures.folder(gone.id) / PICTURE),
    ]
    expired = plant(folder.path("pack-uploads") / f"1-{'a' * 32}", hours_old=25)
    kept = [
        plant(place / ".draft-01234567-abcd1234/draft", hours_old=25),  # Another install's.
        plant(place / ".draft-efgh5678/draft"),
        plant(place / ".draft-chapter1/letter.txt", hours_old=25),
        plant(folder.path("pack-uploads/mine.csv"), hours_old=25),
        plant(pictures.folder(table.id) / PICTURE, hours_old=25),
        plant(pictures.folder(gone.id + 1) / PICTURE),  # Of a campaign in another database.
        plant(folder.path("pictures/mine") / PICTURE),
    ]
    token = uploads.keep(b"waiting", 2)
    plant(expired, hours_old=25)
    look()
    assert [each for each in left if each.parent.exists()] == []
    assert not expired.exists()
    assert [each for each in kept if not each.exists()] == []
    assert uploads.fetch(token, 2)


def test_a_backup_or_an_import_that_is_under_way_is_not_swept(table, ash, place):
    place.mkdir(parents=True)
    with folder.drafting(place / "by-hand.zip") as draft:
        leftovers.sweep()
        assert draft.exists()
    portray(table.ana, ash)
    export_campaign(director=table.director.seat, file=(file := BytesIO()))
    file.seek(0)
    moving = Import(file, None)
    for step in moving.steps():
        if step.doing == "Saving":
            leftovers.sweep()
    assert list(pictures.folder(moving.director.campaign_id).iterdir())


def test_an_uploaded_picture_is_swept_only_if_its_row_was_never_saved(table, ash):
    portray(table.ana, ash)
    (saved,) = pictures.folder(table.id).iterdir()
    assert not list(pictures.unsaved().iterdir())
    with transaction.atomic():
        lost = saved.with_name(pictures.keep(table.id, b"picture"))
        transaction.set_rollback(True)
    leftovers.sweep()
    assert lost.exists()
    for each in (saved, lost):
        plant(pictures.unsaved() / f"{table.id}-{each.name}", hours_old=2)
    leftovers.sweep()
    assert list(pictures.folder(table.id).iterdir()) == [saved]
    assert not list(pictures.unsaved().iterdir())
