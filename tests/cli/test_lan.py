import errno
import re
import socket
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
import segno

from gamenight.cli.serve import greet
from gamenight.transport import lan
from tests.support.process import gamenight, serving


def adapter(name, *addresses, guid=None):
    ips = [SimpleNamespace(ip=each) for each in addresses]
    return SimpleNamespace(name=guid or name, nice_name=name, ips=ips)


class Route:
    """Stands in for the system's routing table. It has no way to send."""

    address = None

    def connect(self, _):
        if self.address is None:
            raise OSError(errno.ENETUNREACH, "Network is unreachable")

    def getsockname(self):
        return self.address, 50_000


@pytest.fixture(autouse=True)
def route(monkeypatch):
    route = Route()
    opening = {"socket": lambda _, kind: nullcontext({socket.SOCK_DGRAM: route}[kind])}
    monkeypatch.setattr(lan, "socket", SimpleNamespace(**vars(socket) | opening))
    return route


@pytest.fixture
def adapters(monkeypatch):
    found = [adapter("lo", "127.0.0.1", ("::1", 0, 0))]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    return found


def assert_ends_with_qr_code(shown, url):
    """Its dark modules are black and its light ones white, in the terminal's own colours or not."""
    modules = [list(row) for row in segno.make_qr(url).matrix_iter(border=2)]
    lines = shown.splitlines()[-(len(modules) + 1) // 2 :]
    rows = []
    for line in lines:
        blocks = re.fullmatch(r"\x1b\[38;5;231;48;5;16m([ ▀▄█]+)\x1b\[0m", line)[1]
        rows += [[block not in lit for block in blocks] for lit in ("▀█", "▄█")]
    assert rows[: len(modules)] == modules


async def test_the_lan_address_is_shown_with_its_qr_code(serve, adapters, capsys):
    adapters += [adapter("docker0", "172.17.0.1"), adapter("wlan0", "192.0.2.7")]
    night = await serve(host="0.0.0.0")
    url = f"http://192.0.2.7:{night.server.port}"
    greet(night.server, lan=True)
    shown = capsys.readouterr().out
    assert shown.startswith(f"Game Night is at {url}\n")
    assert_ends_with_qr_code(shown, url)
    assert night.server.lan_url() == url


async def test_a_public_url_takes_the_qr_code(serve, adapters, capsys):
    adapters.append(adapter("wlan0", "192.0.2.7"))
    night = await serve(host="0.0.0.0", public_url="https://party.example/games")
    greet(night.server, lan=True)
    shown = capsys.readouterr().out
    assert "--trusted-proxy" in shown
    assert_ends_with_qr_code(shown, "https://party.example/games/")


async def test_a_server_that_phones_cannot_reach_says_so(serve, capsys):
    greet((await serve(testing=False)).server, lan=False)
    assert "Phones cannot reach it. Add --lan" in capsys.readouterr().out


async def test_a_machine_on_no_network_says_so(serve, adapters, capsys):
    greet((await serve(host="0.0.0.0")).server, lan=True)
    assert "on no network" in capsys.readouterr().out


VIRTUALBOX = adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", guid="{0A00-27}")
WIFI = adapter("Intel(R) Wi-Fi 6 AX201", "10.0.0.7", guid="{F3B1-9C}")
EN0 = adapter("en0", "10.0.0.7")


@pytest.mark.parametrize(
    ("other", "right", "default"),
    [
        (VIRTUALBOX, WIFI, "10.0.0.7"),
        (VIRTUALBOX, WIFI, None),
        (adapter("bridge100", "192.168.64.1"), EN0, "10.0.0.7"),
        (adapter("bridge100", "192.168.64.1"), EN0, None),
        (adapter("eth1", "192.168.1.2"), adapter("br-lan", "10.0.0.7"), "10.0.0.7"),
        (adapter("utun3", "10.8.0.2"), EN0, "10.8.0.2"),
    ],
)
async def test_the_likeliest_address_is_shown_and_the_others_are_listed(
    serve, adapters, route, capsys, other, right, default
):
    adapters += [other, right]
    route.address = default
    night = await serve(host="0.0.0.0")
    greet(night.server, lan=True)
    shown, listed, *_ = capsys.readouterr().out.splitlines()
    assert shown == f"Game Night is at http://10.0.0.7:{night.server.port}"
    assert listed.endswith(f"--lan-address {other.ips[0].ip} ({other.nice_name})")


@pytest.mark.slow
def test_a_flag_overrides_the_address(tmp_path):
    with serving("--data", tmp_path, "--lan-address", "party.example") as server:
        assert server.url.startswith("http://party.example:")


@pytest.mark.slow
def test_a_url_is_no_address(tmp_path):
    run = gamenight("serve", "--data", tmp_path, "--lan-address", "http://10.0.0.7:8080")
    [line] = run.stderr.splitlines()
    assert run.returncode == 1 and "an IPv4 address or a host name alone" in line
