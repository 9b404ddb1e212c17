"""The list and the page of Packs."""

import json
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.html import format_html

from rules.admin.base import OwnedAdmin, read_only
from rules.admin.categories import admin_url, categories_of, navigation
from rules.admin.files import export_page, import_page
from rules.admin.merging import MergingForm
from rules.checks import check_pack
from rules.copying import copy_pack, free_name
from rules.effect_editor import references_in
from rules.models import Pack
from rules.removal import against_deleting_pack
from rules.signals import announce_change
from rules.text import fold
from rules.text_fields import LinesField
from rules.usage import venues


class PackForm(MergingForm):
    user: Any

    class Meta:
        model = Pack
        fields = ["name", "description"]
        field_classes = {"description": LinesField}
        widgets = {"description": forms.Textarea({"rows": 3})}

    def clean(self) -> None:
        self.merge()
        if not self.instance.pk:
            self.instance.owner = self.user
        owner = self.cleaned_data.get("owner", self.instance.owner)
        others = Pack.objects.filter(owner=owner).exclude(pk=self.instance.pk)
        if others.filter(name=self.cleaned_data.get("name")).exists():
            self.add_error("name", "Another Pack of the same owner has this name.")
        if others.filter(uuid=self.instance.uuid).exists():
            self.add_error(None, "That owner has imported this same Pack already.")


class CopyPackForm(PackForm):
    class Meta(PackForm.Meta):
        fields = ["name"]
        labels = {"name": "Name of the copy"}


def copy(pages: OwnedAdmin, request: HttpRequest, pk: int) -> HttpResponse:
    pack = get_object_or_404(pages.get_queryset(request), pk=pk)
    taken = {pack.name, *Pack.objects.filter(owner=request.user.pk).values_list("name", flat=True)}
    data = request.POST if request.method == "POST" else None
    form = CopyPackForm(data, initial={"name": free_name(pack.name, taken)})
    form.user = request.user
    if not form.is_valid():
        lede = "The copy is yours to change. Campaigns that use the original keep using it."
        return pages.page(
            request, "confirm", title=f"Copy {pack}", lede=lede, form=form, verb="Copy"
        )
    made = copy_pack(pack=pack, owner=request.user, name=form.cleaned_data["name"])
    pages.log_addition(request, made, f"Copied from {pack}.")
    messages.success(request, f"Copied {pack}.")
    return redirect(admin_url(Pack, "change", made.pk))


def references(pages: OwnedAdmin, request: HttpRequest, pk: int) -> HttpResponse:
    """What effects may name, for a page that was opened before some of it was written."""
    pack = get_object_or_404(pages.get_queryset(request), pk=pk)
    return HttpResponse(json.dumps(references_in([pack])), content_type="application/json")


@admin.register(Pack)
class PackAdmin(OwnedAdmin):
    form = PackForm
    change_form_template = "admin/rules/pack.html"
    change_list_template = "admin/rules/packs.html"
    list_display = ["name", "ruleset", "whose", "export"]
    list_select_related = ["owner"]
    search_fields = ["name"]

    @admin.display(description="Owner")
    def whose(self, pack: Pack) -> str:
        if pack.owner:
            return "A guest Director" if pack.owner.is_guest else str(pack.owner)
        return "Starter Pack, read-only" if pack.is_starter else "This site"

    @admin.display(description="File")
    def export(self, pack: Pack) -> str:
        return format_html('<a href="{}">Export</a>', admin_url(Pack, "export", pack.pk))

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> Any:
        found = [pack.pk for pack in queryset if fold(term) in fold(pack.name)]
        return queryset.filter(pk__in=found), False

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<int:pk>/copy/", "copy", copy),
            self.route("<int:pk>/references/", "references", references),
            self.route("import/", "import", import_page),
            self.route("<int:pack_id>/export/", "export", export_page),
            *super().get_urls(),
        ]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        hands_over = obj and getattr(request.user, "is_superuser", False)
        return [("name", "ruleset"), "description", *(["owner"] if hands_over else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["ruleset"] if obj else []

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        """Plain widgets, without the admin's links to the pages of users."""
        return db_field.formfield(**kwargs)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        form.user = request.user
        return form

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if pack := context["original"]:
            context |= navigation(pack.ruleset) | {"title": pack.name}
            context["venues"] = venues(pack, request.user)
            context["contents"] = [
                (category, category.model._default_manager.filter(pack=pack).count())
                for category in categories_of(pack.ruleset)
            ]
            context["problems"] = [
                (problem, admin_url(type(problem.entry), "change", problem.entry.pk))
                for problem in (() if pack.is_starter else check_pack(pack))
            ]
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Pack, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        announce_change(obj)

    def response_post_save_add(self, request: HttpRequest, obj: Pack) -> Any:
        """On to what the author came to write, or else to the new Pack's page."""
        for category in categories_of(obj.ruleset):
            if category.model._meta.model_name == request.GET.get("then"):
                return redirect(admin_url(category.model, "add", pack=obj.pk))
        return redirect(admin_url(Pack, "change", obj.pk))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        reasons = read_only(request, objs) or [
            reason for pack in objs for reason in against_deleting_pack(pack, request.user)
        ]
        return [f"{pack}, with everything in it" for pack in objs], {}, set(), reasons
