from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from proscenium.accounts.links import issue
from proscenium.accounts.models import Link, User
from proscenium.serving.addresses import absolute, local_origin


class Command(BaseCommand):
    help = "Print a one-time link for choosing a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help="a user name; default: the owner's")

    def handle(self, *args: Any, name: str | None, **options: Any) -> None:
        user = _account(name)
        path = issue(Link(purpose=Link.Purpose.RESET, user=user))
        url = absolute(path, fallback=local_origin())
        self.stdout.write(f"{user.username} can choose a new password at this one-time link:")
        self.stdout.write(f"  {url}")
        if not settings.PUBLIC_URL:
            self.stdout.write("If you serve on another port, change it in the link.")


def _account(name: str | None) -> User:
    user = None
    if Link._meta.db_table in connection.introspection.table_names():
        owner = User.objects.filter(is_superuser=True).order_by("pk").first()
        user = User.objects.named(name) if name else owner
    if user and not user.is_guest:
        return user
    missing = f"no account named {name}" if name else "no owner yet"
    raise CommandError(
        f"The site in {settings.DATA_DIR} has {missing}. If its data is elsewhere, set "
        "PROSCENIUM_DATA_DIR. `proscenium serve` prints a link for making the first account."
    )
