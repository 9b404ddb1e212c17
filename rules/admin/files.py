"""The admin's pages for importing and exporting Packs."""

import hashlib
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from rules import limits
from rules.admin.base import OwnedAdmin
from rules.files import uploads
from rules.files.decoding import CODE_PAGES
from rules.files.destination import NoPackNamed, destination
from rules.files.documents import FileError
from rules.files.importer import carry_out, rehearse
from rules.files.pack_json import write_json
from rules.files.plan import plan_import
from rules.files.reading import read_file
from rules.files.report import Report
from rules.files.spreadsheets import columns
from rules.files.spreadsheets.writing import SHEETS, write_sheet, write_template
from rules.models import Pack

_TYPES = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class PackChoice(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.name} (#{obj.pk}, {obj.get_ruleset_display()}, {obj.owner or 'the host'})"


class ImportForm(forms.Form):
    file = forms.FileField(
        required=False,
        allow_empty_file=True,
        help_text=(
            f"Up to {limits.megabytes(limits.PACK_BYTES)} and {limits.PACK_ENTRIES:,} entries."
        ),
        widget=forms.FileInput(attrs={"accept": ".json,.csv,.tsv,.txt,.xlsx"}),
    )
    pack = PackChoice(
        Pack.objects.none(),
        label="Into the Pack",
        required=False,
        empty_label="The file's own, or a new one",
        help_text="A pack file finds its own. For a sheet, choose one or name a new one.",
    )
    name = forms.CharField(label="Or a new Pack called", required=False, max_length=100)
    encoding = forms.ChoiceField(choices=CODE_PAGES, required=False, widget=forms.HiddenInput)
    # Passed on through the preview, so that the import ends this form's draft.
    draft = forms.CharField(required=False, widget=forms.HiddenInput)
    # The file that was sent before, so that mending another field needs no second upload.
    token = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, request: HttpRequest) -> None:
        data = request.POST.copy() if request.method == "POST" else None
        super().__init__(data, request.FILES or None, initial={"pack": request.GET.get("pack")})
        self.user_id = request.user.pk or 0
        packs: Any = self.fields["pack"]
        packs.queryset = Pack.objects.changeable_by(request.user).select_related("owner")

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if (file := cleaned.get("file")) is not None:
            cleaned["token"] = uploads.keep(file.read(limits.PACK_BYTES + 1), self.user_id)
            self.data = {**dict(self.data.items()), "token": cleaned["token"]}
        cleaned["content"] = uploads.fetch(cleaned.get("token", ""), self.user_id)
        if cleaned["content"] is None:
            gone = (
                "That upload was imported already, or has expired. " if cleaned.get("token") else ""
            )
            self.add_error("file", f"{gone}Choose a file.")
        if cleaned.get("pack") and cleaned.get("name"):
            self.add_error("name", "Choose a Pack or name a new one, not both.")
        return cleaned


def import_page(pages: OwnedAdmin, request: HttpRequest) -> HttpResponse:
    if (sheet := request.GET.get("template")) is not None:
        if sheet not in SHEETS:
            raise Http404
        return _download(write_template(sheet), f"template-{sheet}")
    form = ImportForm(request)
    mistakes: list[str] = []
    if form.is_valid():
        try:
            return _preview_or_import(pages, request, form)
        except NoPackNamed as error:
            form.add_error("pack", f"{error} Choose one, or name a new one.")
        except FileError as error:
            mistakes = error.messages
    has_file = form.is_bound and form.cleaned_data["content"] is not None and not mistakes
    context = {"form": form, "mistakes": mistakes, "has_file": has_file}
    return pages.page(request, "files/import", title="Import a file", **context)


def _preview_or_import(pages: OwnedAdmin, request: HttpRequest, form: ImportForm) -> HttpResponse:
    given = form.cleaned_data
    document = read_file(given["content"], given["encoding"])
    pack = destination(
        document=document, user=request.user, chosen=given["pack"], name=given["name"]
    )
    plan = plan_import(document=document, pack=pack)
    report = plan.report
    # It goes ahead only if it does just what the user saw and confirmed.
    if request.POST.get("confirm") == _fingerprint(report):
        carry_out(plan)
        uploads.discard(given["token"], form.user_id)
        messages.success(request, f"Imported into “{pack}”: {report.summary}.")
        return redirect("admin:rules_pack_change", pack.pk)
    rehearse(plan)
    if "confirm" in request.POST:
        messages.warning(request, "The Pack has changed since the preview. Look it over again.")
    form.auto_id = False  # Its hidden fields are drawn twice.
    context = {
        "form": form,
        "report": report,
        "fingerprint": _fingerprint(report),
        "letters": document.letters,
        "code_pages": CODE_PAGES,
    }
    return pages.page(request, "files/preview", title="Preview the import", **context)


def _fingerprint(report: Report) -> str:
    seen = (report.is_new or report.pack.pk, report.added, report.changed)
    return hashlib.sha256(repr(seen).encode()).hexdigest()


def export_page(pages: OwnedAdmin, request: HttpRequest, pack_id: int) -> HttpResponse:
    pack = get_object_or_404(Pack.objects.readable_by(request.user), pk=pack_id)
    stem = slugify(pack.name, allow_unicode=True)[:60] or "pack"
    has_sheets = pack.ruleset == columns.RULESET
    match request.GET.get("file"):
        case None:
            counts = {
                "has_sheets": has_sheets,
                "equipment": pack.equipment.filter(retired=False).count(),
                "skills": pack.skills.filter(retired=False).count(),
            }
            return pages.page(request, "files/export", title=f"Export {pack}", pack=pack, **counts)
        case "json":
            return _download(write_json(pack).encode(), f"{stem}.json")
        case str(sheet) if has_sheets and sheet in SHEETS:
            return _download(write_sheet(pack, sheet), f"{stem}-{sheet}")
    raise Http404


def _download(content: bytes, name: str) -> HttpResponse:
    response = HttpResponse(content, content_type=_TYPES[name.rpartition(".")[2]])
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
