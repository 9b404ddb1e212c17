"""This machine's network addresses, in the order that a phone is likely to reach them."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Linux and macOS give an adapter a short name. Windows gives it a GUID and its driver's
# description, such as "WireGuard Tunnel" or "ZeroTier Virtual Port".
VPN = re.compile(
    r"^(u?tun|tap|wg|zt|feth|ppp|ipsec|ham|nordlynx)"
    r"|vpn|tunnel|wireguard|wintun|zerotier|tailscale|hamachi|anyconnect|pangp|fortinet"
)
# Containers and virtual machines, which no other device can reach.
INSIDE = re.compile(r"^(docker|br-|bridge|veth|virbr|vm(?!xnet)|vbox|lx[cd]br|podman|cni)|virtual")
# Tailscale and its like take their addresses from here, whatever the adapter is called.
SHARED = IPv4Network("100.64.0.0/10")


def addresses() -> list[str]:
    """IPv4 only: the home network's first, then VPNs', then those inside the machine."""
    found = [
        (_remoteness(adapter, entry), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def _remoteness(adapter: ifaddr.Adapter, entry: ifaddr.IP) -> int:
    name = adapter.nice_name.lower()
    if VPN.search(name):
        return 1
    if INSIDE.search(name):
        return 2
    # An address with no neighbours is one end of a tunnel.
    return 1 if entry.network_prefix == 32 or IPv4Address(entry.ip) in SHARED else 0
