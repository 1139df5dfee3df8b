"""The address that a lecturer hands to a room."""

import socket
from types import SimpleNamespace

import pytest
import segno

from dashboard import sharing

INTERFACES = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "eth0": "169.254.3.3",
    "wlan0": "192.0.2.7",
}


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=host)]
        for name, host in INTERFACES.items()
    }
    states = dict.fromkeys(INTERFACES, SimpleNamespace(isup=True))
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    monkeypatch.setenv("SERVER_NAME", "0.0.0.0")
    monkeypatch.setenv("SERVER_PORT", "8765")


@pytest.mark.parametrize("host", ["0.0.0.0", "localhost", "127.0.0.1"])
def test_an_open_server_gives_its_address_on_the_network(client, host):
    tab = client()
    tab.ask("open", query="model=pavlov", origin=f"http://{host}:8765/")
    first, second = tab.ask("share")["invitations"]
    assert first["link"] == tab.page["link"] == "http://192.0.2.7:8765/?model=pavlov&seed=1"
    assert first["picture"] == segno.make_qr(first["link"]).svg_data_uri(
        light="#fff", omitsize=True
    )
    assert (first["is_private"], second["link"][:17]) == (False, "http://172.17.0.1")


def test_an_address_that_already_works_for_others_is_kept():
    assert sharing.origins("https://lab.example/class/") == ["https://lab.example/class/"]


def test_a_closed_server_says_that_its_link_is_private(monkeypatch):
    monkeypatch.setenv("SERVER_NAME", "localhost")
    [origin] = sharing.origins("http://localhost:8765/")
    assert sharing.invitation(origin).is_private
