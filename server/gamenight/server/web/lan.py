"""The address at which friends on the same network can reach this machine."""

import os
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr

# Containers, virtual machines and VPNs: real addresses, but not the ones that a phone can reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")
_VIRTUAL_WORDS = ("virtual", "vmware", "hyper-v", "vpn", "tailscale", "zerotier")
_CONTAINER_MARKS = (".dockerenv", "run/.containerenv", "var/run/secrets/kubernetes.io")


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


def is_on_container_network(root: Path = Path("/")) -> bool:
    """Whether our own addresses are a container's, which nobody on the LAN can reach.

    A container that shares its host's network sees the host's hardware among its interfaces.
    """
    is_container = any(os.path.lexists(root / mark) for mark in _CONTAINER_MARKS)
    return is_container and not any(root.glob("sys/class/net/*/device"))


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
