"""The owner's People page: who has an account, who directs, and the links that are out."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.engine.web.access import View
from campaigns.engine.web.plain_forms import posted
from campaigns.tables.seats.browser import account_of
from proscenium.accounts import links
from proscenium.accounts.forms import InviteForm
from proscenium.accounts.models import Link, Policy, User
from proscenium.serving.addresses import absolute

# Session key: a new link, kept across a redirect so that reloading makes no second one.
FRESH_LINK = "fresh_account_link"


def owner_only(view: View) -> View:
    @never_cache
    @login_required
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        account = account_of(request)
        if not (account and account.is_superuser):
            raise PermissionDenied("Only this site's owner manages accounts.")
        return view(request, **arguments)

    return checked


@owner_only
def people(request: HttpRequest) -> HttpResponse:
    form = InviteForm(posted(request))
    if form.is_valid():
        note = form.cleaned_data["note"]
        return _show_once(request, Link(purpose=Link.Purpose.DIRECTOR, note=note))
    context = {
        "form": form,
        "fresh": request.session.pop(FRESH_LINK, None),
        "policy": Policy.current(),
        "links": links.usable().select_related("user").order_by("pk"),
        "accounts": User.objects.accounts().order_by("-is_superuser", Lower("username")),
    }
    return render(request, "accounts/people.html", context)


@owner_only
@require_POST
def set_sign_up(request: HttpRequest) -> HttpResponse:
    wanted = request.POST.get("open") == "yes"
    Policy.objects.update_or_create(pk=1, defaults={"sign_up_open": wanted})
    messages.success(request, "Sign-up is open." if wanted else "Sign-up is closed.")
    return redirect("people")


@owner_only
@require_POST
def set_director(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User.objects.accounts(), pk=user_id)
    if user.is_superuser:
        raise PermissionDenied("The owner is always a Director.")
    user.is_staff = request.POST.get("director") == "yes"
    user.save(update_fields=["is_staff"])
    change = (
        "is now a Director" if user.is_staff else "can no longer start campaigns or write Packs"
    )
    messages.success(request, f"{user.username} {change}.")
    return redirect("people")


@owner_only
@require_POST
def make_reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User.objects.accounts(), pk=user_id)
    link = Link(purpose=Link.Purpose.RESET, user=user, seals=user != request.user)
    return _show_once(request, link)


@owner_only
@require_POST
def withdraw_link(request: HttpRequest, link_id: int) -> HttpResponse:
    withdrawn, _ = Link.objects.filter(pk=link_id).delete()
    if withdrawn:
        messages.success(request, "That link no longer works.")
    else:
        messages.warning(request, "That link was already used or withdrawn.")
    return redirect("people")


def _show_once(request: HttpRequest, link: Link) -> HttpResponse:
    url = absolute(links.issue(link), fallback=f"{request.scheme}://{request.get_host()}")
    request.session[FRESH_LINK] = {"title": str(link), "url": url}
    return redirect("people")
