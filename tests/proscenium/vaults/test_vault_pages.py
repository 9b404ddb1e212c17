import os
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command
from django_tasks_db.models import DBTaskResult

from campaigns.models import Campaign, Note, Seat
from proscenium.tasks.running import run_waiting
from proscenium.vaults import jobs
from tests.support.journal import Editor, send, write
from tests.support.vaults import VAULT, bring_in, lay_out, page, unzipped, zipped

IMPORT, EXPORT = "journal/import/", "journal/export/"
MAUD = "People/Maud.md"


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    # The worker would close the connection that holds the test's transaction.
    worker = "django_tasks_db.management.commands.db_worker"
    monkeypatch.setattr(f"{worker}.close_old_connections", lambda: None)


def send_part(person, content, **fields):
    address = f"/tables/{person.table.id}/{IMPORT}"
    fields |= {"file": BytesIO(content)}
    return person.client.post(address, fields, headers={"Accept": "text/plain"})


def previewed(person, files):
    send(person, IMPORT, file=BytesIO(zipped(files)))
    run_waiting()
    return person.get(IMPORT).context


def command(*arguments):
    call_command(*map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


def test_a_vault_comes_in_parts_and_is_imported_once_after_its_preview(table):
    content, director = zipped(VAULT), table.director
    first = {"upload": "0123abcd", "offset": 0, "more": True}
    assert send_part(director, content[500:], upload="0123abcd", offset=500).status_code == 422
    for _ in range(2):
        assert send_part(director, content[:500], **first).status_code == 200
    for _ in range(2):
        assert send_part(director, content[500:], upload="0123abcd", offset=500).status_code == 200
    assert director.get(IMPORT).context["under_way"]
    run_waiting()
    shown = director.get(IMPORT).context
    assert (len(shown["preview"]["new"]), Note.objects.count()) == (7, 0)
    send(director, f"{IMPORT}confirm/", previewed="an older one")
    for _ in range(2):
        send(director, f"{IMPORT}confirm/", previewed=shown["previewed"])
    run_waiting()
    assert (Note.objects.count(), DBTaskResult.objects.count()) == (7, 2)
    assert director.get(IMPORT).context["report"]["pictures"] == 2
    assert not list(jobs.Job.of(director.seat, jobs.IMPORT).folder.glob("*.zip"))


def test_only_the_ticked_pages_are_replaced(table):
    bring_in(table.director, VAULT)
    for source in ("People/Eel", "People/Maud"):
        assert Editor(table.director, page(source)).save(text="Mine")
    shown = previewed(table.director, VAULT | {"People/Eel.md": "Theirs", MAUD: "Theirs"})
    token = shown["preview"]["questions"][1]["token"]
    send(table.director, f"{IMPORT}confirm/", previewed=shown["previewed"], replace=token)
    run_waiting()
    assert (page("People/Eel").text, page("People/Maud").text) == ("Mine", "Theirs")


def test_a_refused_or_overtaken_import_says_why_and_changes_nothing(table):
    assert "Noise.md" in previewed(table.director, {"Noise.md": bytes(range(256))})["failure"]
    shown = previewed(table.director, VAULT)
    send(table.director, f"{IMPORT}confirm/", previewed=shown["previewed"])
    Campaign.objects.update(archived=True)
    run_waiting()
    assert "archived" in table.director.get(IMPORT).context["failure"]
    assert not Note.objects.exists()


def test_an_export_is_its_askers_alone_and_is_soon_swept(table):
    write(table.ana, "Mine", "Private words")
    send(table.ana, EXPORT)
    run_waiting()
    assert list(unzipped(table.ana.get(f"{EXPORT}file/").getvalue())) == ["Mine.md"]
    assert table.ben.get(f"{EXPORT}file/").status_code == 302
    send(table.director, "view-as/", seat=table.ana.seat.pk)
    assert table.director.get(EXPORT).context["seat_name"] == "Ana"
    assert table.director.get(f"{EXPORT}file/").status_code == 302
    folder = jobs.Job.of(table.ana.seat, jobs.EXPORT).folder
    Seat.objects.filter(pk=table.ana.seat.pk).update(sealed_at=Note.objects.get().saved_at)
    assert table.ana.get(f"{EXPORT}file/").status_code == 302
    jobs.sweep()
    for each in (*folder.iterdir(), folder):
        os.utime(each, (0, 0))
    jobs.sweep()
    assert not folder.exists()


def test_the_commands_act_as_the_directors_and_keep_what_was_done_here(table, tmp_path):
    vault = lay_out(VAULT, tmp_path / "vault")
    (vault / "Host.md").symlink_to(lay_out({"x.md": "Elsewhere"}, tmp_path) / "x.md")
    command("import_notes", table.id, vault, "--preview")
    assert not Note.objects.exists()
    assert "dataview" in command("import_notes", table.id, vault)
    assert Note.objects.count() == 7
    assert Editor(table.director, page("People/Eel")).save(text="Mine")
    assert Editor(table.director, page("People/Maud")).save(audience="shared")
    lay_out({"People/Eel.md": "Theirs", MAUD: "Theirs"}, vault)
    for flags, replaced in (([], 0), (["--replace"], 1), (["--shared"], 2)):
        assert (MAUD in command("import_notes", table.id, vault, *flags)) == (replaced < 2)
        assert Note.objects.filter(text="Theirs").count() == replaced
    write(table.director, "Diary", "Only mine")
    command("export_notes", table.id, tmp_path / "out.zip")
    names = unzipped((tmp_path / "out.zip").read_bytes())
    assert (MAUD in names, "Diary.md" in names) == (True, False)
    with pytest.raises(CommandError, match="nowhere"):
        command("import_notes", table.id, tmp_path / "nowhere")
