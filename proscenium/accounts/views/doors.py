"""The ways in without a password: a one-time link, and sign-up while it is open."""

from contextlib import suppress

from axes.utils import reset as lift_lockout
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.engine.locking import writing
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.web.plain_forms import posted
from campaigns.tables.seats.browser import (
    account_of,
    former_seats,
    held_links,
    held_seats,
    sign_in_with_password,
)
from campaigns.tables.seats.forms import AccountForm
from campaigns.tables.seats.guests import open_account
from campaigns.tables.seats.sealing import seal_after_reset
from proscenium.accounts import links
from proscenium.accounts.forms import NewPasswordForm
from proscenium.accounts.models import Link, Policy, User
from proscenium.accounts.models.user import NAME_TAKEN, name_key

SEALED = (
    "The site's owner could have opened that link too, so your earlier private notes and whispers "
    "are sealed. At each table, ☰ → My seat shows how to unseal them."
)


@never_cache
def account_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, because chat apps fetch every link to preview it."""
    link = links.find(token)
    if link is None:
        return _dead_link(request)
    if link.user:
        return _reset_password(request, link, link.user)
    return _become_director(request, link)


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not Policy.current().sign_up_open:
        raise PermissionDenied(
            "Sign-up is closed. To play, ask your Director for an invite link. "
            "To direct, ask this site's owner for one."
        )
    return _become_director(request, None)


def _become_director(request: HttpRequest, link: Link | None) -> HttpResponse:
    """The signed-in account is promoted; anyone else makes one.

    A guest's user is never promoted: its holder's seat links may have been revoked since.
    """
    account = account_of(request)
    owner = link is not None and link.purpose == Link.Purpose.OWNER
    # An owner who tries out an invite must not spend it.
    needless = account is not None and account.is_staff and not owner
    form = AccountForm(posted(request))
    if not needless and (form.is_bound if account else form.is_valid()):
        try:
            return _promote(request, account or form.save(commit=False), link, owner=owner)
        except IntegrityError:  # Someone took the name while the password was being hashed.
            form.add_error("username", NAME_TAKEN)
    context = {"form": form, "account": account, "owner": owner, "needless": needless}
    return render(request, "accounts/become_director.html", context)


def _promote(request: HttpRequest, user: User, link: Link | None, *, owner: bool) -> HttpResponse:
    with transaction.atomic():
        if link and not links.spend(link):
            return _dead_link(request)
        user.is_staff = True
        user.is_superuser |= owner
        user.save()
    if not account_of(request):
        _bring_seats(request, user)
        sign_in_with_password(request, user)
    role = "the owner of this site" if owner else "a Director"
    messages.success(request, f"Welcome, {user.username}. You are {role}.")
    return redirect("home")


def _bring_seats(request: HttpRequest, account: User) -> None:
    """A guest's seats move to their new account, and so follow it to other devices."""
    seat = next((seat for seat in held_seats(request) if seat.user.is_guest), None)
    if seat:
        with suppress(Refusal):  # The seat changed just now. The account is made all the same.
            open_account(actor=seat, account=account, links=held_links(request))


def _reset_password(request: HttpRequest, link: Link, user: User) -> HttpResponse:
    form = NewPasswordForm(user, posted(request))
    if not form.is_valid():
        return render(request, "accounts/password_reset.html", {"form": form})
    form.save(commit=False)  # Hashing is slow, so it is done before the database is locked.
    held = [*held_seats(request), *former_seats(request)]
    with writing():
        if not links.spend(link):
            return _dead_link(request)
        user.save(update_fields=["password"])
        sealed = seal_after_reset(user, held=held) if link.seals else []
    lift_lockout(username=name_key(user.username))
    sign_in_with_password(request, user)
    messages.success(request, "Your new password is set, and you are signed in.")
    if sealed:
        messages.warning(request, SEALED)
    return redirect("home")


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=404)
