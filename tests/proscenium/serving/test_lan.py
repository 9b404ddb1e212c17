"""Which of the machine's addresses are answered and offered, with stand-ins for its adapters."""

from unittest.mock import Mock

import ifaddr
import pytest
from django.core.management import CommandError

from proscenium.serving.adapters import addresses
from proscenium.serving.lan import Networks


@pytest.fixture
def interfaces(monkeypatch, settings):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "", []

    def have(**ips):
        adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in ips.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return have


def on_windows(description, ip, prefix=24):
    ips = [ifaddr.IP(("fe80::1", 0, 7), 64, "Ethernet 2"), ifaddr.IP(ip, prefix, "Ethernet 2")]
    return ifaddr.Adapter("{846EE342-7039-11DE-9D20-806E6F6E6963}", description, ips)


@pytest.mark.parametrize(
    "vpn",
    [
        on_windows("WireGuard Tunnel", "10.8.0.2"),
        on_windows("Wintun Userspace Tunnel", "10.8.0.2"),
        on_windows("ZeroTier Virtual Port", "192.168.192.5"),
        on_windows("Tailscale Tunnel", "100.101.2.3", 32),
        on_windows("TAP-Windows Adapter V9", "10.8.0.2"),
        on_windows("Famatech Radmin VPN Ethernet Adapter", "26.1.2.3", 8),
        on_windows("Some Other Maker's Adapter", "10.8.0.2", 32),
    ],
    ids=lambda adapter: adapter.nice_name,
)
def test_on_windows_a_vpn_comes_after_the_wifi_and_before_a_virtual_machine(monkeypatch, vpn):
    adapters = [
        on_windows("Hyper-V Virtual Ethernet Adapter", "172.20.0.1", 20),
        vpn,
        on_windows("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.9"),
        on_windows("Software Loopback Interface 1", "127.0.0.1", 8),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses() == ["192.168.1.9", vpn.ips[1].ip, "172.20.0.1"]


@pytest.mark.parametrize("vpn", ["wg0", "ztabcdefgh", "tailscale0", "utun4", "feth2381"])
def test_the_home_network_is_offered_before_a_vpn_and_a_container(interfaces, settings, vpn):
    others = {"lo": "127.0.0.1", "docker0": "172.17.0.1", vpn: "10.8.0.2", "eth0": "169.254.3.4"}
    interfaces(**others, wlan0="192.168.1.9")
    hosts = ["192.168.1.9", "10.8.0.2", "172.17.0.1"]
    assert Networks(80).urls == [f"http://{host}:80" for host in hosts]
    assert settings.PUBLIC_URL == "http://192.168.1.9:80"
    assert set(hosts) < set(settings.ALLOWED_HOSTS)


def test_a_stated_address_stays_in_links_while_the_hosts_follow(interfaces, settings):
    interfaces(wlan0="192.168.1.9")
    settings.PUBLIC_URL = "https://example.org"
    networks, told = Networks(80), Mock()
    interfaces(wlan0="192.168.1.10")
    networks.look(told)
    assert networks.urls == [settings.PUBLIC_URL] == ["https://example.org"]
    assert "192.168.1.10" in settings.ALLOWED_HOSTS
    told.assert_not_called()


def test_a_spell_with_no_network_changes_nothing(interfaces, settings, monkeypatch):
    interfaces(wlan0="192.168.1.9")
    networks, told = Networks(80), Mock()
    interfaces(lo="127.0.0.1")
    networks.look(told)
    monkeypatch.setattr(ifaddr, "get_adapters", Mock(side_effect=OSError))
    networks.look(told)
    assert settings.PUBLIC_URL == "http://192.168.1.9:80"
    assert "192.168.1.9" in settings.ALLOWED_HOSTS
    told.assert_not_called()


def test_no_network_is_explained(interfaces):
    interfaces(lo="127.0.0.1")
    with pytest.raises(CommandError, match="no network"):
        Networks(80)
