"""Where phones in the same hall can reach this machine. Nobody is contacted to find out."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple

import ifaddr

_VIRTUAL = re.compile(
    r"docker|^br-|^veth|^virbr|vmnet|vmware|vbox|virtualbox|hyper-v|wsl|^u?tun|^tap|^wg|tailscale|zerotier|vpn",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wlan|wireless|^en0$", re.IGNORECASE)


class Address(NamedTuple):
    ip: str
    adapter: str


def likeliest_first(addresses: Iterable[Address]) -> list[Address]:
    def unlikeliness(address: Address) -> tuple[bool, ...]:
        ip = IPv4Address(address.ip)
        is_virtual, is_wireless = _VIRTUAL.search(address.adapter), _WIRELESS.search(address.adapter)
        return ip.is_link_local, bool(is_virtual), not ip.is_private, not is_wireless

    return sorted((a for a in addresses if not IPv4Address(a.ip).is_loopback), key=unlikeliness)


def lan_addresses() -> list[Address]:
    return likeliest_first(
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def means_this_machine(host: str) -> bool:
    """Whether another device that used this name would reach only itself."""
    try:
        ip = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return ip.is_loopback or ip.is_unspecified
