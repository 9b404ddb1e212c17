"""Opening the site to this machine's local networks."""

import io
import re
import socket
from ipaddress import IPv4Address

import ifaddr
import segno
from django.conf import settings
from django.core.management import CommandError

# Containers, virtual machines and VPNs: a phone on the Wi-Fi is least likely to reach these.
VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vm|vbox|virtualbox|hyper-v|u?tun|tap|wg|tail|zt"
)


def addresses() -> list[str]:
    """The interfaces' IPv4 addresses, the likeliest to be the home network's first."""
    found = [
        (bool(VIRTUAL.match(adapter.nice_name.lower())), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def allow(port: int) -> list[str]:
    """Answer to this machine's addresses, and return those to offer, the public one first."""
    hosts, name = addresses(), socket.gethostname().lower().removesuffix(".local")
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts, name, f"{name}.local"]
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if not hosts:
        raise CommandError("This machine is on no network. Connect it, or leave out --lan.")
    urls = [f"http://{host}:{port}" for host in hosts]
    settings.PUBLIC_URL = urls[0]
    return urls


def qr_code(url: str, *, colour: bool) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # The blocks are the light squares, so on a light terminal the code would be a negative.
    ink, plain = ("\x1b[97;40m", "\x1b[0m") if colour else ("", "")
    return "\n".join(f"  {ink}{row}{plain}" for row in drawing.getvalue().splitlines())
