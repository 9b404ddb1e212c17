"""Guests are users with no password. One becomes an account, or is deleted with its last seat."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import QuerySet

from campaigns.engine.lines import Line
from campaigns.engine.runner.acting import acting
from campaigns.engine.runner.refusals import Stale
from campaigns.models import Seat
from campaigns.tables.seats.knocks import every_knock, set_knocks
from campaigns.tables.seats.seating import User
from rules.models import Pack


def guests() -> QuerySet:
    users = get_user_model().objects
    return users.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX, is_superuser=False)


def open_account(*, actor: Seat, account: User, links: Collection[str]) -> None:
    """Save the new account, and move to it every guest's seat that these link hashes open.

    It is a new user, not the guest with a password added, so that no other browser signed in as
    the guest becomes the account, and no seat comes along that this browser does not hold.
    """
    with acting(actor, "open_account") as play:
        held = Seat.objects.filter(link_hash__in=links, removed=False, user__in=guests())
        owners = dict(held.values_list("pk", "user"))
        if actor.pk not in owners:
            raise Stale("This seat already belongs to an account.")
        account.is_staff |= guests().filter(pk__in=owners.values(), is_staff=True).exists()
        account.save()
        for seat in held:
            # If this browser is waiting to be confirmed, its new password is confirmed with it.
            knocks = [
                replace(each, account_id=account.pk) if each.link_hash in links else each
                for each in every_knock(seat)
            ]
            set_knocks(seat, knocks)
            seat.user = account
            seat.save(update_fields=["user", "knocks"])
        Pack.objects.filter(owner__in=owners.values()).update(owner=account)
        forget_guests(owners.values())
        play.log(Line(play.seat.name, "can now sign in with a password", chore=True))


def forget_guests(user_ids: Iterable[int]) -> None:
    """Delete those who are guests with no seat and no Pack to their name."""
    guests().filter(pk__in=user_ids, seats=None, packs=None).delete()
