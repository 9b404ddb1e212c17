"""The admin site. It is outside `rules.admin` because it must exist before anything registers."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest
from django.shortcuts import redirect

from rules.rulesets import RulesetKey


class AuthoringConfig(AdminConfig):
    default_site = "rules.admin_site.AuthoringSite"


class AuthoringSite(admin.AdminSite):
    site_header = site_title = index_title = "Write Packs"
    enable_nav_sidebar = False

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        # Models cannot be imported until apps are loaded.
        from rules.admin.categories import navigation, ruleset_at

        return super().each_context(request) | navigation(ruleset_at(request.path))

    def app_index(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """There is one app, so its page is the front page."""
        return redirect("admin:index")

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        from rules.admin.categories import categories_of
        from rules.models import Pack

        packs = Pack.objects.readable_by(request.user)
        mine, starters = packs.filter(owner=request.user.pk), packs.filter(is_starter=True)
        written = {pack.ruleset for pack in mine}
        rulesets = sorted(RulesetKey, key=lambda each: each not in written)
        kinds = [(each, categories_of(each)) for each in rulesets]
        return super().index(request, {"my_packs": mine, "starter_packs": starters, "kinds": kinds})
