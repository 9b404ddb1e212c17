import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Note
from characters.sheets.notes import read_note, write_note
from tests.support.campaign_files import exported, imported
from tests.support.journal import Editor, send, write


def download(person):
    return person.get("journal/download/").content


def bring(person, content):
    return send(person, "journal/bring/", file=SimpleUploadedFile("notes.txt", content))


def is_told(person):
    return all("journal/bring/none/" in person.html(page) for page in ("", "journal/"))


@pytest.fixture
def copy(table, ash):
    write(table.ana, "Hunch", "Heading\n=======\n\n[[Ash]] lies. See [[Zoë]]. %%Really.%%")
    write(table.ana, "Zoë", "Back to [[Hunch]].", topic="person")
    write(table.ana, "Wick", "A town. See [[Hunch]].", "shared")
    write_note(seat=table.ana.seat, member=ash, text="Owes a Scale.", seen="")
    return imported(exported(table))


def note(table, title):
    return Note.objects.get(campaign=table.id, title=title)


def test_a_mention_of_a_note_that_stayed_behind_reads_as_it_did_to_others(copy):
    wick = note(copy, "Wick")
    editor = Editor(copy.ben, wick)
    assert editor.text == "A town. See [[something #1]]."
    assert editor.save(text=f"{editor.text} Wet.")
    assert "See something. Wet." in copy.ben.reads(f"journal/{wick.pk}/")
    assert "journal/new/?title=" not in copy.ben.html(f"journal/{wick.pk}/")


def test_each_player_is_told_until_they_bring_their_notes_or_have_none(table, copy):
    assert [*map(is_told, (copy.ana, copy.ben, copy.director, table.ana))] == [1, 1, 0, 0]
    bring(copy.ana, download(table.ana))
    send(copy.ben, "journal/bring/none/")
    assert not any(map(is_told, (copy.ana, copy.ben)))
    assert not is_told(imported(exported(table, with_private=True)).ana)


def test_a_download_brings_everything_back_privately_and_only_once(table, copy):
    content = download(table.ana)
    for _ in range(2):
        assert bring(copy.ana, content).status_code == 302
        assert download(copy.ana) == content
    assert "Wick" in copy.ana.reads(f"journal/{note(copy, 'Hunch').pk}/")
    assert not any(word in download(copy.director) for word in (b"Hunch", b"lies", b"Owes"))
    assert Editor(copy.ana, note(copy, "Hunch")).save(title="Sure", text="Changed.")
    send(copy.ana, f"journal/{note(copy, 'Zoë').pk}/bin/")
    bring(copy.ana, content)
    assert Note.objects.filter(campaign=copy.id, title="Zoë").count() == 1
    assert not Note.objects.filter(campaign=copy.id, title="Hunch")


FIRST_RELEASE = (
    "Café\n====\nPlace · Only me\n\nTrès bon.\n\nOui.\n\n\n"
    "Ash\n===\nPrivate notes\n\nLimps.\n\n\nSomeone\n=======\nPrivate notes\n\nLurks.\n"
)


@pytest.mark.parametrize(
    ("encoding", "end"),
    [("utf-8", "\r"), ("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")],
)
def test_the_first_releases_download_is_read_however_it_was_saved(table, ash, encoding, end):
    write_note(seat=table.ana.seat, member=ash, text="Brave.", seen="")
    bring(table.ana, FIRST_RELEASE.replace("\n", end).encode(encoding))
    assert read_note(seat=table.ana.seat, member=ash) == "Brave.\n\nLimps."
    assert set(Note.objects.values_list("title", "topic", "audience", "text")) == {
        ("Café", "place", "private", "Très bon.\n\nOui."),
        ("Notes on Someone", "person", "private", "Lurks."),
    }


@pytest.mark.parametrize(
    "content",
    [
        b"",
        FIRST_RELEASE.replace("Only me", "Mine").encode(),
        b"There are no notes yet.\n",
        b"PK\x03\x04\x00\x00",
        FIRST_RELEASE.encode() + b"x" * 500_001,
    ],
    ids=["empty", "damaged", "no notes", "not text", "too long"],
)
def test_a_file_that_cannot_be_used_is_refused_whole(table, content):
    response = bring(table.ana, content)
    assert response.status_code == 422
    assert response.context["form"].errors["file"]
    assert not Note.objects.exists()


def test_a_very_long_line_above_the_first_note_is_passed_over(table, ash):
    """A search that began anew at each of its letters would hold the whole site up for hours."""
    assert bring(table.ana, b"x" * 1_000_000 + b"\n\n" + FIRST_RELEASE.encode()).status_code == 302
    assert Note.objects.exists()
