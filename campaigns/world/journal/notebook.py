"""Every note that one seat may read, as plain text to take away. `bringing` reads it back."""

from collections.abc import Iterator

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.models.journal import Audience, Topic
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.reading import audience_label, readable
from campaigns.world.journal.writing import NoteDraft
from characters.sheets.notes import own_notes
from rules.text import fold

ON_A_SHEET = "Private notes"


def as_download(names: Names, *, private_only: bool = False) -> HttpResponse:
    name = slugify(f"{names.state.campaign.name} notes", allow_unicode=True)
    return HttpResponse(
        notebook(names, private_only=private_only) or "There are no notes yet.\n",
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.txt")},
    )


def notebook(names: Names, *, private_only: bool = False) -> str:
    """Each note is written as the editor shows it, so it can be pasted into another campaign."""
    return "\n\n".join([*_from_the_journal(names, private_only), *_from_sheets(names)])


def _from_the_journal(names: Names, private_only: bool) -> Iterator[str]:
    notes = readable(names.table_id, names.viewer).filter(binned=False).order_by("pk")
    if private_only:
        notes = notes.filter(audience=Audience.PRIVATE)
    names.expect(map(names.name, names.notes(list(notes.values_list("pk", flat=True))).values()))
    for note in sorted(notes.prefetch_related("mentions"), key=lambda note: fold(note.title)):
        about = f"{Topic(note.topic).label} · {audience_label(note.audience, names.state.ruleset)}"
        yield _entry(note.title, about, NoteDraft.of(note, names).text)


def _from_sheets(names: Names) -> Iterator[str]:
    notes = own_notes(names.viewer).exclude(text="")
    for note in notes.select_related("member__character").order_by("member", "pk"):
        # A Player reads "Someone" for both hidden and removed Characters, so cannot tell which.
        known = names.viewer.is_director or note.member_id in names.members
        yield _entry(names.name(note.member) if known else "Someone", ON_A_SHEET, note.text)


def _entry(title: str, about: str, text: str) -> str:
    return f"{title}\n{'=' * len(title)}\n{about}\n\n{text}".rstrip() + "\n"
