"""Copying and retiring the entries that `?id=` names."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from rules import removal
from rules.admin.base import OwnedAdmin, read_only
from rules.admin.categories import admin_url
from rules.checks import check_pack, check_withdrawn
from rules.copying import copy_entries, free_name
from rules.models import Entry, Pack
from rules.models.d20 import Skill
from rules.resolvers.wording import listed
from rules.usage import touched_by


class CopyForm(forms.Form):
    into = forms.ModelChoiceField(
        Pack.objects.none(), label="Into", required=False, empty_label="A new Pack"
    )

    def __init__(self, request: HttpRequest, source: Pack) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        packs = Pack.objects.changeable_by(request.user).filter(ruleset=source.ruleset)
        field: Any = self.fields["into"]
        field.queryset = packs
        field.initial = source if source in packs else packs.filter(owner=request.user.pk).last()


def copy(pages: OwnedAdmin, request: HttpRequest) -> HttpResponse:
    entries = _chosen(pages, request)
    form = CopyForm(request, entries[0].pack)
    if not form.is_valid():
        lede = "Whatever the copy names comes along, unless that Pack has it already."
        title = f"Copy {_named(entries)}"
        return pages.page(request, "confirm", title=title, lede=lede, form=form, verb="Copy")
    with transaction.atomic():
        into = form.cleaned_data["into"] or _new_pack(request.user, entries[0].RULESET)
        copies = copy_entries(entries=entries, into=into)
        for entry in entries:
            pages.log_addition(request, copies[entry], f"Copied from {entry.pack}.")
    along = [each.name for entry, each in copies.items() if entry not in entries]
    extra = f", with {listed(along)}" if along else ""
    messages.success(request, f"Copied {_named(entries)} into {into}{extra}.")
    for problem in check_pack(into):
        messages.warning(request, f"This needs mending now. {problem}")
    if len(entries) == 1:
        return redirect(admin_url(pages.model, "change", copies[entries[0]].pk))
    return redirect(admin_url(pages.model, "changelist", pack=into.pk))


def retire(pages: OwnedAdmin, request: HttpRequest) -> HttpResponse:
    """Retire the entries and, once the author has confirmed, the Skills that they would strand."""
    entries = _chosen(pages, request)
    reasons = read_only(request, entries)
    stranded = [] if reasons else removal.stranded_by(entries)
    going, keys = [*entries, *stranded], " ".join(sorted(each.key for each in stranded))
    if reasons or request.method != "POST" or request.POST.get("stranded", "") != keys:
        methods = {each.method for each in entries if isinstance(each, Skill) and each.method}
        return pages.page(
            request,
            "retire",
            title=f"Retire {_named(entries)}",
            touches=[(entry, touched_by(entry, request.user)) for entry in going],
            reasons=reasons,
            follows=[] if reasons else removal.follows_from_retiring(going),
            problems=removal.against_retiring(entries) if stranded else [],
            stranded=stranded and listed(map(str, stranded)),
            keys=keys,
            methods=sorted(methods, key=str),
        )
    removal.retire(entries=going)
    for entry in going:
        pages.log_change(request, entry, "Retired.")
    messages.success(request, f"Retired {_named(going)}.")
    for pack in dict.fromkeys(entry.pack for entry in going):
        for problem in check_withdrawn(pack):
            messages.warning(request, f"This needs mending now. {problem}")
    return redirect(admin_url(pages.model, "changelist"))


def _chosen(pages: OwnedAdmin, request: HttpRequest) -> list[Entry]:
    ids = [each for each in request.GET.getlist("id") if each.isdecimal() and len(each) < 19]
    if entries := list(pages.get_queryset(request).filter(pk__in=ids).select_related("pack")):
        return entries
    raise Http404


def _named(entries: list[Entry]) -> str:
    return listed(map(str, entries)) if len(entries) < 4 else f"{len(entries)} entries"


def _new_pack(user: Any, ruleset: str) -> Pack:
    name = free_name("My Pack", set(user.packs.values_list("name", flat=True)))
    return Pack.objects.create(name=name, ruleset=ruleset, owner=user)
