"""The links by which other people reach this server."""

import ipaddress
import os
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil
import segno

EVERY_INTERFACE = ("0.0.0.0", "::")
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "bridge")
LONGEST_QR_LINK = 1_000  # characters; a phone cannot read a denser code across a room


@dataclass
class Invitation:
    link: str
    picture: str  # a QR code's data URL, if the link is short enough for one
    is_private: bool  # only the server's own machine can open it


def origins(origin: str) -> list[str]:
    """Where others find the page that a browser has at `origin`, the likeliest place first."""
    is_open = os.environ.get("SERVER_NAME") in EVERY_INTERFACE  # as `solara run` sets it
    if not (is_open and _is_private(origin)):
        return [origin]
    parts, port = urlsplit(origin), os.environ["SERVER_PORT"]
    return [parts._replace(netloc=f"{host}:{port}").geturl() for host in _hosts()] or [origin]


def invitation(link: str) -> Invitation:
    is_short = len(link) <= LONGEST_QR_LINK
    picture = segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True) if is_short else ""
    return Invitation(link, picture, _is_private(link))


def _is_private(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    return host in ("localhost", "::1", *EVERY_INTERFACE) or host.startswith("127.")


def _hosts() -> list[str]:
    """This machine's addresses, with those of containers and tunnels last."""
    working = [name for name, status in psutil.net_if_stats().items() if status.isup]
    entries = psutil.net_if_addrs()
    found = [
        ipaddress.ip_address(entry.address)
        for name in sorted(working, key=lambda name: name.lower().startswith(VIRTUAL_INTERFACES))
        for entry in entries.get(name, [])
        if entry.family == socket.AF_INET
    ]
    return [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
