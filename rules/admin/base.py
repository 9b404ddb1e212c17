"""Who may do what. Being a Director is enough: Django's own permissions play no part."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from rules.models import Entry, Pack


def may_change(request: HttpRequest, content: Entry | Pack | None) -> bool:
    if content is None:
        return request.user.is_active and request.user.is_staff
    pack_id = content.pack_id if isinstance(content, Entry) else content.pk
    return Pack.objects.changeable_by(request.user).filter(pk=pack_id).exists()


def read_only(request: HttpRequest, chosen: Iterable[Entry | Pack]) -> list[str]:
    return [
        f"{each} is starter content, which is read-only."
        for each in chosen
        if not may_change(request, each)
    ]


class OwnedAdmin(admin.ModelAdmin):
    """Every page finds its objects through `get_queryset`, so others' Packs do not exist here."""

    show_facets = admin.ShowFacets.NEVER
    list_per_page = 200
    delete_confirmation_template = "admin/rules/delete.html"
    delete_selected_confirmation_template = "admin/rules/delete.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        everything: Any = super().get_queryset(request)
        readable: QuerySet = everything.readable_by(request.user)
        return readable

    def has_module_permission(self, request: HttpRequest) -> bool:
        return may_change(request, None)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may_change(request, None)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return may_change(request, None)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may_change(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may_change(request, obj)

    def get_action_choices(self, request: HttpRequest, default_choices: Any = None) -> Any:
        return super().get_action_choices(request, [("", "With those ticked…")])

    def route(self, pattern: str, name: str, view: Callable[..., HttpResponse]) -> URLPattern:
        """A page of this model's, whose view takes the ModelAdmin and then the request."""

        def bound(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            return view(self, request, **kwargs)

        name = f"rules_{self.opts.model_name}_{name}"
        return path(pattern, self.admin_site.admin_view(bound), name=name)

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        shared = self.admin_site.each_context(request) | {"opts": self.opts}
        return TemplateResponse(request, f"admin/rules/{template}.html", shared | context)
