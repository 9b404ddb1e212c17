"""Opening the site to this machine's local networks, and following them as they change."""

import io
import os
import socket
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

    def __init__(self, port: int, on_change: Callable[[list[str]], None]) -> None:
        name = socket.gethostname().lower().removesuffix(".local")
        self._names = [*settings.ALLOWED_HOSTS, name, f"{name}.local"]
        self._port, self._stated = port, settings.PUBLIC_URL
        # Each forked worker looks for itself, and only their parent tells the console.
        self._on_change, self._teller = on_change, os.getpid()
        self._looked_at = time.monotonic()
        self.urls = self._answer_to(addresses())

    @property
    def due(self) -> bool:
        return time.monotonic() - self._looked_at >= LOOK_EVERY_SECONDS

    def look(self) -> None:
        self._looked_at = time.monotonic()
        # Neither an adapter that vanishes while it is read nor a closed console may stop play.
        with suppress(OSError):
            # With no network at all, the last one is the likeliest to come back.
            if (hosts := addresses()) and (urls := self._answer_to(hosts)) != self.urls:
                self.urls = urls
                if os.getpid() == self._teller:
                    self._on_change(urls)

    def _answer_to(self, hosts: list[str]) -> list[str]:
        urls = [self._stated] if self._stated else [f"http://{h}:{self._port}" for h in hosts]
        if not urls:
            raise CommandError("This machine is on no network. Connect it, or leave out --lan.")
        settings.ALLOWED_HOSTS, settings.PUBLIC_URL = [*self._names, *hosts], urls[0]
        return urls


# None unless the site is served with --lan.
networks: Networks | None = None


def allow(port: int, on_change: Callable[[list[str]], None]) -> list[str]:
    """Answer to this machine's addresses, and return those to offer, the public one first."""
    global networks
    networks = Networks(port, on_change)
    return networks.urls


def qr_code(url: str, *, colour: bool) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # The blocks are the light squares, so on a light terminal the code would be a negative.
    ink, plain = ("\x1b[97;40m", "\x1b[0m") if colour else ("", "")
    return "\n".join(f"  {ink}{row}{plain}" for row in drawing.getvalue().splitlines())
