"""Opening the site to this machine's local networks, and following them as they change."""

import io
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import segno
from django.conf import settings
from django.core.management import CommandError

from proscenium.serving.adapters import addresses

LOOK_EVERY_SECONDS = 2.0


class Networks:
    """Keeps the allowed hosts, and the address in links, to those that the machine has now."""

    def __init__(self, port: int) -> None:
        name = socket.gethostname().lower().removesuffix(".local")
        self._names = [*settings.ALLOWED_HOSTS, name, f"{name}.local"]
        self._port, self._stated = port, settings.PUBLIC_URL
        self._answer_to(addresses())

    def follow(self, on_change: Callable[[list[str]], None] = lambda urls: None) -> None:
        """Each worker calls this on its own copy, which starts from the addresses last seen."""
        self._answer_to(self._hosts)

        def keep_looking() -> None:
            while True:
                time.sleep(LOOK_EVERY_SECONDS)
                self.look(on_change)

        threading.Thread(target=keep_looking, name="networks", daemon=True).start()

    def look(self, on_change: Callable[[list[str]], None]) -> None:
        before = self.urls
        # Neither an adapter that vanishes while it is read nor a closed console may stop play.
        with suppress(OSError):
            # With no network at all, the last one is the likeliest to come back.
            self._answer_to(addresses() or self._hosts)
            if self.urls != before:
                on_change(self.urls)

    def _answer_to(self, hosts: list[str]) -> None:
        urls = [self._stated] if self._stated else [f"http://{h}:{self._port}" for h in hosts]
        if not urls:
            raise CommandError("This machine is on no network. Connect it, or leave out --lan.")
        self._hosts, self.urls = hosts, urls
        settings.ALLOWED_HOSTS, settings.PUBLIC_URL = [*self._names, *hosts], urls[0]


def qr_code(url: str, *, colour: bool) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # The blocks draw the light squares, so force white on black, whatever the terminal's theme.
    ink, plain = ("\x1b[97;40m", "\x1b[0m") if colour else ("", "")
    return "\n".join(f"  {ink}{row}{plain}" for row in drawing.getvalue().splitlines())
