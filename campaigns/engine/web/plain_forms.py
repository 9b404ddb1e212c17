"""Helpers for pages with plain Django forms, such as those about seats and campaigns."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_http_methods

from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.web.pages import render_page
from campaigns.models import Seat

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def reporting(request: HttpRequest) -> Iterator[None]:
    """Turn a refusal into a message on the next page, for a button with no form around it."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


@contextmanager
def refusing(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Turn a refusal into the form's error, so the page comes back with its typing."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, str(refusal))


def status_of(form: forms.BaseForm) -> int:
    return Refusal.status if form.errors else 200


def render_form(
    request: HttpRequest, seat: Seat, template: str, form: forms.BaseForm, **context: Any
) -> HttpResponse:
    response = render_page(request, seat, template, form=form, **context)
    response.status_code = status_of(form)
    return response
