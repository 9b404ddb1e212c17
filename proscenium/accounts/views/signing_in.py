"""Signing in and out, and changing a password that you know."""

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView, redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from campaigns.engine.web.plain_forms import posted
from campaigns.tables.seats.browser import account_of, sign_in_with_password
from campaigns.tables.seats.sealing import unseal_by_password
from proscenium.accounts import links
from proscenium.accounts.forms import ChangePasswordForm, SignInForm
from proscenium.accounts.models import Policy


class SignIn(LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm
    extra_context = {"policy": Policy.current, "has_owner": links.has_owner}

    def form_valid(self, form: SignInForm) -> HttpResponse:  # type: ignore[override]
        unseal_by_password(form.get_user())
        sign_in_with_password(self.request, form.get_user())
        return HttpResponseRedirect(self.get_success_url())


@csrf_exempt  # It reads no form.
def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Stands in for the admin's own form, so that there is one way in."""
    if (account := account_of(request)) and not account.is_staff:
        raise PermissionDenied("Only Directors write Packs. This site's owner can make you one.")
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))


@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/logout.html")
    logout(request)
    return redirect("home")


@never_cache
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    if account is None:
        raise PermissionDenied("You joined as a guest, so you have no password to change.")
    form = ChangePasswordForm(account, posted(request))
    if not form.is_valid():
        return render(request, "accounts/password_change.html", {"form": form})
    form.save()
    links.withdraw_resets(user=account)
    update_session_auth_hash(request, account)
    messages.success(request, "Your password is changed, and your other browsers are signed out.")
    return redirect("home")
