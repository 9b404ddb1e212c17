import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import supports_color
from django.db import connection
from django.urls import reverse

from proscenium.accounts.links import owner_link
from proscenium.backups import automatic, folder
from proscenium.backups.upgrades import back_up_if_outdated
from proscenium.serving import lan
from proscenium.serving.addresses import DEFAULT_PORT, absolute, local_origin
from proscenium.serving.listening import listen
from proscenium.serving.starting import alone_on_sqlite, turn_to_prepare
from proscenium.serving.static import collect_if_changed
from proscenium.workers.running import check_workers, serve


class Command(BaseCommand):
    help = "Prepare the data folder and serve the site until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--demo", action="store_true", help="add the demo, and print a link for each seat")
        add("--lan", action="store_true", help="let phones on this network join")
        add("--port", type=int, default=DEFAULT_PORT, metavar="N", help="default: %(default)s")
        add("--workers", type=int, default=1, metavar="N", help="above 1 needs PostgreSQL")

    def handle(self, *args: Any, **options: Any) -> None:
        check_workers(options["workers"])
        # The port comes first, so that a second start changes nothing under a running one.
        with (
            listen(port=options["port"], lan=options["lan"]) as listener,
            alone_on_sqlite(),
            folder.in_use(),
        ):
            port = listener.getsockname()[1]
            networks = lan.Networks(port) if options["lan"] else None
            self._announce([f"Preparing the data in {settings.DATA_DIR}"])
            origin = local_origin(port)
            with turn_to_prepare():
                _prepare()
                paragraphs = [
                    _welcome(origin),
                    _for_phones(networks.urls) if networks else "",
                    _demo_seats(origin) if options["demo"] else "",
                    _for_the_owner(origin),
                    f"Backups are made by themselves, in {settings.BACKUP_DIR}",
                    "Press Ctrl-C to stop.",
                ]
                automatic.ask_after_start()

            def ready() -> None:
                self._announce(paragraphs)
                if networks:
                    networks.follow(self._announce_move)

            serve(listener, count=options["workers"], networks=networks, on_ready=ready)

    def _announce_move(self, urls: list[str]) -> None:
        moved = "\nThis machine's networks have changed, and new links follow them."
        self._announce([moved, _for_phones(urls)])

    def _announce(self, paragraphs: list[str]) -> None:
        text, encoding = "\n\n".join(filter(None, paragraphs)), sys.stdout.encoding
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))
        self.stdout.flush()


def _prepare() -> None:
    if folder.is_on_the_other_database():
        _go_back_to_sqlite()
    if backup := back_up_if_outdated():
        print(f"Backed up to {backup} before upgrading.", flush=True)
    call_command("migrate", interactive=False, verbosity=0)
    folder.note_database()
    call_command("clearsessions")
    collect_if_changed()


def _go_back_to_sqlite() -> None:
    forgotten = f"The site in {folder.path()} was on PostgreSQL, but DATABASE_URL is not set."
    if not connection.introspection.table_names():
        # A new site would number its campaigns from 1, and so share the real ones' pictures.
        raise CommandError(
            f"{forgotten} Set it, or set PROSCENIUM_DATA_DIR to another folder for a new site."
        )
    print(f"{forgotten} Going back to SQLite, which lacks all play since the move.", flush=True)


def _welcome(origin: str) -> str:
    home = reverse("home")
    public = f", and for others at {absolute(home, fallback=origin)}" if settings.PUBLIC_URL else ""
    return f"Proscenium is at {origin}{home}{public}"


def _for_phones(urls: list[str]) -> str:
    code = lan.qr_code(f"{urls[0]}/", colour=supports_color())
    others = "".join(f"\nOn another of this machine's networks: {url}/" for url in urls[1:])
    return f"Phones on this network can open {urls[0]}/ or scan this:\n{code}{others}"


def _demo_seats(origin: str) -> str:
    from campaigns.demo import ensure_demos
    from campaigns.tables.seats.hopping import every_seat_token

    seats = ensure_demos()
    # Scripts look for "Director", whatever the demo's own book calls that seat.
    names = {seat: "Director" if seat.name == "GM" else seat.name for seat, _ in seats}
    width = max(map(len, names.values()), default=0)
    lines = ["Demo seats. Give each to its own browser or phone:"]
    for seat, token in seats:
        link = absolute(reverse("seat_link", args=[token]), fallback=origin)
        lines.append(f"  {seat.campaign.name}  {names[seat]:{width}}  {link}")
    every = absolute(reverse("every_demo_seat", args=[every_seat_token()]), fallback=origin)
    lines.append(f"Or try them all in one browser, where the menu switches seats:\n  {every}")
    return "\n".join(lines)


def _for_the_owner(origin: str) -> str:
    if path := owner_link():
        link = absolute(path, fallback=origin)
        return f"Make the owner's account with this one-time link:\n  {link}"
    return ""
