"""The address at which friends on the same network can reach this machine."""

from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address

import ifaddr

# Containers, virtual machines and VPNs: real addresses, but not the ones that a phone can reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")
_VIRTUAL_WORDS = ("virtual", "vmware", "hyper-v", "vpn", "tailscale", "zerotier")


def reachable_hosts(bound: str) -> list[str]:
    """The hosts for a URL to a server bound to `bound`, the likeliest first. None for loopback."""
    if bound in ("0.0.0.0", "::", ""):
        return rank_addresses(
            (adapter.nice_name, address.ip)
            for adapter in ifaddr.get_adapters()
            for address in adapter.ips
            if isinstance(address.ip, str)
        )
    try:
        is_loopback = ip_address(bound).is_loopback
    except ValueError:
        is_loopback = bound == "localhost"
    return [] if is_loopback else [url_host(bound)]


def rank_addresses(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """The usable ones among pairs of an interface's name and its IPv4 address, best first."""
    ranked = []
    for name, text in interfaces:
        address, lowered = IPv4Address(text), name.lower()
        if not (address.is_loopback or address.is_link_local):
            virtual = lowered.startswith(_VIRTUAL) or any(w in lowered for w in _VIRTUAL_WORDS)
            ranked.append((virtual, not address.is_private, not text.startswith("192.168."), text))
    return [text for *_, text in sorted(ranked)]


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host
