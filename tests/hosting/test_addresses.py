"""The real `serve` at addresses other than its own. Every request goes to loopback."""

import re

import httpx
import pytest

from proscenium.serving import lan
from tests.support.server import Server, Visitor
from tests.support.streams import following, until
from tests.support.tunnel import Tunnel

pytestmark = pytest.mark.hosting

# Each Python process runs this first, and finds the Wi-Fi's addresses in the file `wifi`.
ON_WIFI = """
import ifaddr, pathlib
wifi = pathlib.Path("wifi")
ips = lambda: [ifaddr.IP(ip, 24, "wlan0") for ip in wifi.read_text().split()]
ifaddr.get_adapters = lambda: [ifaddr.Adapter("wlan0", "wlan0", ips())]
"""


def on_wifi(folder, addresses):
    """The variables for a `serve` in that folder."""
    (folder / "wifi").write_text(addresses)
    (folder / "sitecustomize.py").write_text(ON_WIFI)
    return {"PYTHONPATH": str(folder)}


class ToLoopback(httpx.HTTPTransport):
    """A new connection each time, so that any worker may answer."""

    def __init__(self, port):
        super().__init__(limits=httpx.Limits(max_keepalive_connections=0))
        self.port = port

    def handle_request(self, request):
        origin = f"{request.url.scheme}://{request.url.netloc.decode()}"
        url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        headers = {**request.headers, "origin": origin}
        return super().handle_request(
            httpx.Request(request.method, url, headers=headers, stream=request.stream)
        )


def say(visitor, table, text):
    token = re.search(r'"X-CSRFToken": "(\w+)"', visitor.get(table).text)[1]
    visitor.post(f"{table}do/say/", data={"text": text}, headers={"X-CSRFToken": token})


def invites(visitor, table):
    return set(re.findall(r'value="(http\S+?)/join/', visitor.get(f"{table}seats/").text))


@pytest.mark.parametrize("workers", [1, 2])
def test_lan_follows_a_change_of_address(tmp_path, request, workers):
    database = request.getfixturevalue("postgres").migrated_database() if workers > 1 else ""
    flags = ("--demo", "--lan", "--workers", str(workers))
    wifi = on_wifi(tmp_path, "192.168.1.9")
    with (
        Server(tmp_path, *flags, DATABASE_URL=database, **wifi) as server,
        Visitor(transport=ToLoopback(server.port)) as visitor,
    ):
        old, new, other = (f"http://192.168.1.{n}:{server.port}" for n in (9, 10, 11))

        def answers(origin):
            return {visitor.get(f"{origin}/health/").status_code for _ in range(20)}

        assert [answers(each) for each in (old, new)] == [{200}, {400}]
        (tmp_path / "wifi").write_text("192.168.1.10")
        until(lambda: lan.qr_code(f"{new}/", colour=False) in server.output)
        until(lambda: answers(new) == {200} and answers(old) == {400})
        assert answers(other) == {400}

        table = visitor.submit(server.seat_links["Director"].replace(old, new)).url
        assert invites(visitor, table) == {new}
        with following(visitor, table) as stream:
            say(visitor, table, "We have moved.")
            stream.gets("We have moved.")
        assert server.output.count(new) == 1
        assert server.errors == ""


def test_a_tunnel_needs_only_its_address(tmp_path):
    public = "https://four-random-words.tunnel.test"
    with (
        Tunnel(public_host=httpx.URL(public).host) as tunnel,
        Server(tmp_path, "--demo", PROSCENIUM_URL=public) as server,
        Visitor(transport=ToLoopback(tunnel.server_port)) as visitor,
    ):
        tunnel.upstream = server.port
        page = visitor.submit(server.seat_links["Director"])
        assert "strict-transport-security" in page.headers
        assert invites(visitor, page.url) == {public}
        say(visitor, page.url, "Through the tunnel.")
        place = {"round": "next", "after": 0, "page": "frame"}
        assert "#panel-cards" in visitor.get(f"{page.url}stream/", params=place).text
        assert "Through the tunnel." in visitor.get(page.url).text
        assert server.errors == ""


def test_links_can_carry_a_vpns_address_while_the_home_network_is_answered_too(tmp_path):
    vpn, wifi = "http://100.101.102.103:8000", on_wifi(tmp_path, "100.101.102.103 192.168.1.9")
    with (
        Server(tmp_path, "--lan", PROSCENIUM_URL=vpn, **wifi) as server,
        Visitor(transport=ToLoopback(server.port)) as visitor,
    ):
        assert server.owner_link.startswith(vpn)
        visitor.make_account(server.owner_link)
        assert visitor.get("http://192.168.1.9:8000/health/").status_code == 200
