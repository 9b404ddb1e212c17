from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.engine import pictures
from campaigns.engine.locking import locked
from campaigns.engine.marks import is_picture_name
from campaigns.engine.projection.panels import Asked
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.refusals import AgainstTheRules, Refusal
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.engine.web.htmx import HtmxRequest
from campaigns.engine.web.pages import render_page, whole_number
from campaigns.engine.web.plain_forms import form_page, posted, refusing, render_form, reporting
from campaigns.engine.web.screens import for_screens_too
from campaigns.models import Note, NoteVersion, Seat
from campaigns.models.journal import Audience, Topic
from campaigns.world.journal import attachments, owners, projection, writing
from campaigns.world.journal.bringing import bring_notes
from campaigns.world.journal.browsing import KINDS, Shelf
from campaigns.world.journal.forms import BringForm, NoteForm, values_of
from campaigns.world.journal.mentions import Names, Subject, public_name
from campaigns.world.journal.notebook import as_download
from campaigns.world.journal.picking import by_key, key_of
from campaigns.world.journal.reading import audiences_for
from campaigns.world.journal.secrets import text_for
from campaigns.world.journal.versions import readable_versions
from campaigns.world.journal.writing import NoteDraft
from rules import limits


def _names(seat: Seat) -> Names:
    return Names(TableState.snapshot(seat.campaign_id), Viewer.of(seat))


def _note(names: Names, note_id: int) -> Note:
    note = projection.find(names.state, names.viewer, note_id)
    if note is None:
        raise Http404
    return note


@seated
@require_safe
def journal(request: HttpRequest, seat: Seat) -> HttpResponse:
    shelf = Shelf.of(request.GET)
    template, asked = "campaigns/world/journal/journal.html", Asked(query=shelf.query)
    return render_page(
        request, seat, template, page="journal", subject=asked, shelf=shelf, kinds=KINDS
    )


@for_screens_too
@require_safe
def picture(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    names = Names(TableState(seat.campaign), Viewer.of(seat))
    if not (is_picture_name(name) and attachments.seen_by(names, name)):
        raise Http404
    return pictures.sized_response(request, seat.campaign_id, name)


@seated
@require_safe
def download(request: HttpRequest, seat: Seat) -> HttpResponse:
    return as_download(_names(seat))


@seated
@form_page
def bring(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = BringForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusing(form, "file"):
            messages.success(
                request, str(bring_notes(seat=seat, entries=form.cleaned_data["file"]))
            )
            return redirect("journal", seat.campaign_id)
    return render_form(request, seat, "campaigns/world/journal/bring.html", form)


@seated
@require_POST
def leave_behind(request: HttpRequest, seat: Seat) -> HttpResponse:
    with locked(seat.campaign_id):
        Seat.objects.filter(pk=seat.pk).update(notes_stayed_behind=False)
    return redirect("table", seat.campaign_id)


@seated
@require_safe
def note(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    names = _names(seat)
    page = _note(names, note_id)
    if (owner := names.one(page)) is not page:
        return redirect(names.address(owner))
    return render_page(
        request,
        seat,
        "campaigns/world/journal/note.html",
        page="journal_note",
        subject=note_id,
        state=names.state,
        title=page.title,
        key="" if page.binned else key_of(page),
    )


@seated
@require_safe
def versions(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    names = _names(seat)
    note = _note(names, note_id)
    return render_page(
        request,
        seat,
        "campaigns/world/journal/versions.html",
        state=names.state,
        note_id=note_id,
        title=note.title,
        versions=projection.versions(names, note, whole_number(request.GET.get("version"))),
    )


@seated
@form_page
def edit(request: HtmxRequest, seat: Seat, note_id: int = 0) -> HttpResponse:
    """With no id, write a new note. One that vanished during the edit can be saved as a new one."""
    names = _names(seat)
    note = projection.find(names.state, names.viewer, note_id)
    note = None if note and note.binned else note
    if note_id and note is None and not request.POST.get("title"):
        raise Http404
    audiences = audiences_for(names.viewer, note)
    beside = by_key(names, request.GET.get("beside", ""))
    form = NoteForm(_sent(request, names, beside), audiences=audiences, ruleset=names.state.ruleset)
    warned, old = False, _earlier(request, names, note)
    if not form.is_bound:
        form.initial = _opening(names, note, old) if note else _blank(request, names)
    elif form.is_valid():
        try:
            return _saved(request, names, _save(request, seat, form, note, note_id), beside)
        except Refusal as refusal:
            warned = isinstance(refusal, AgainstTheRules)
            _refuse(form, refusal)
    is_shared = note is not None and note.audience == Audience.SHARED
    response = render_form(
        request,
        seat,
        f"campaigns/world/journal/{'dialog' if request.htmx else 'edit'}.html",
        form,
        state=names.state,
        note_id=note and note.pk,
        warned=warned,
        from_a_draft=is_shared and old and old.audience != Audience.SHARED,
    )
    if form.errors:
        response["Proscenium-Refusal"] = "true"
    return response


def _sent(request: HttpRequest, names: Names, beside: Subject | None) -> QueryDict | None:
    """The box beside a page sends only its words and their readers."""
    if (sent := posted(request)) is None or "title" in sent or "beside" not in request.GET:
        return sent
    sent, known = sent.copy(), beside and public_name(names.as_players_know(beside))
    sent["title"] = f"On {known}"[: limits.PAGE_NAME] if known else "A theory"
    sent["topic"] = Topic.THEORY
    sent["properties"] = f"about: [[{names.label(beside)}]]" if beside else ""
    return sent


def _saved(request: HtmxRequest, names: Names, note: Note, beside: Subject | None) -> HttpResponse:
    """A dialog at the table is told which note to open on the desk."""
    if request.htmx:
        return HttpResponse(status=204, headers={"Proscenium-Note": str(note.pk)})
    if beside:
        return redirect(f"{names.address(beside)}#theories")
    return redirect("journal_note", note.campaign_id, note.pk)


def _save(
    request: HttpRequest, seat: Seat, form: NoteForm, note: Note | None, note_id: int
) -> Note:
    draft, seen, insist = form.draft, form.cleaned_data["seen"], form.cleaned_data["insist"]
    if note_id and seen:
        return writing.edit_note(seat=seat, note_id=note_id, draft=draft, seen=seen, insist=insist)
    if note:
        raise Refusal("This form is damaged. Copy your text and reload.")
    member_id = whole_number(request.GET.get("member")) or 0
    return writing.add_note(seat=seat, draft=draft, insist=insist, member_id=member_id)


def _refuse(form: NoteForm, refusal: Refusal) -> None:
    form.add_error(None, str(refusal))
    if isinstance(refusal, writing.EditConflict):
        form.show(refusal.merged, refusal.now)
    elif isinstance(refusal, writing.NoteGone):
        form.show(replace(form.draft, audience=Audience.PRIVATE), None)


def _earlier(request: HttpRequest, names: Names, note: Note | None) -> NoteVersion | None:
    wanted = whole_number(request.GET.get("version"))
    versions = readable_versions(note, names.viewer) if note and wanted else ()
    return next((old for old in versions if old.pk == wanted), None)


def _opening(names: Names, note: Note, old: NoteVersion | None) -> dict[str, str]:
    now = draft = NoteDraft.of(note, names)
    if old:
        text = names.as_typed(text_for(names.viewer, old), note.mentions.all())
        draft = replace(now, title=old.title, text=text)
    return values_of(draft, now)


def _blank(request: HttpRequest, names: Names) -> dict[str, str]:
    """A Director's notes start secret, and a Player's private."""
    audience = Audience.DIRECTORS if names.viewer.is_director else Audience.PRIVATE
    draft = NoteDraft(
        request.GET.get("title", ""), request.GET.get("topic") or Topic.OTHER, audience, ""
    )
    if member := names.subject(member_id=whole_number(request.GET.get("member"))):
        draft = replace(draft, title=names.name(member), topic=Topic.PERSON)
    if parent := by_key(names, f"note:{request.GET.get('inside')}"):
        draft = replace(draft, parent=names.label(parent))
    return values_of(draft, None)


@seated
@require_POST
def share(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    """A warning leads to the editor, where the words can be mended or shared anyway."""
    names = _names(seat)
    now = NoteDraft.of(_note(names, note_id), names)
    try:
        shared = replace(now, audience=Audience.SHARED)
        writing.edit_note(seat=seat, note_id=note_id, draft=shared, seen=now)
    except Refusal as refusal:
        messages.error(request, f"Not shared yet. {refusal}")
        if isinstance(refusal, AgainstTheRules):
            return redirect("edit_note", seat.campaign_id, note_id)
    return redirect("journal_note", seat.campaign_id, note_id)


@seated
@require_POST
def set_binned(request: HttpRequest, seat: Seat, note_id: int, binned: bool) -> HttpResponse:
    _note(_names(seat), note_id)
    with reporting(request):
        writing.set_binned(seat=seat, note_id=note_id, binned=binned)
    return redirect("journal_note", seat.campaign_id, note_id)


@seated
@require_POST
def give_page(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    """To the `member` that is sent. With none, the page stands alone again."""
    with reporting(request), writing.locked_journal(seat) as names:
        owners.give_page(names, _note(names, note_id), whole_number(request.POST.get("member")))
    return redirect("journal_note", seat.campaign_id, note_id)
