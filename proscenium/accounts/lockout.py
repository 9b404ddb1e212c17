"""Our side of django-axes, which counts failed sign-ins."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from proscenium.accounts.models.user import name_key


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Ana and ANA are one account, so they share one count."""
    return name_key((credentials or request.POST).get("username") or "")


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    response = render(request, "accounts/locked_out.html", {"minutes": seconds // 60}, status=429)
    response["Retry-After"] = seconds
    return response
