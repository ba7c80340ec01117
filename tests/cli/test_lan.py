from types import SimpleNamespace

import pytest
import segno

from gamenight.cli.serve import greet


def adapter(name, *addresses):
    return SimpleNamespace(name=name, ips=[SimpleNamespace(ip=each) for each in addresses])


@pytest.fixture
def adapters(monkeypatch):
    found = [adapter("lo", "127.0.0.1", ("::1", 0, 0))]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    return found


async def test_the_lan_address_is_shown_with_its_qr_code(serve, adapters, capsys):
    adapters += [adapter("docker0", "172.17.0.1"), adapter("wlan0", "192.0.2.7")]
    night = await serve(host="0.0.0.0")
    url = f"http://192.0.2.7:{night.server.port}"
    segno.make_qr(url).terminal(compact=True, border=2)
    code = capsys.readouterr().out
    greet(night.server, lan=True)
    shown = capsys.readouterr().out
    assert shown.startswith(f"Game Night is at {url}\n")
    assert shown.endswith(code)
    assert night.server.lan_url() == url


async def test_a_machine_on_no_network_says_so(serve, adapters, capsys):
    greet((await serve(host="0.0.0.0")).server, lan=True)
    assert "on no network" in capsys.readouterr().out
