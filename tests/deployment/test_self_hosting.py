"""The self-hosting page's nginx and systemd examples, and nginx as it comes."""

import asyncio
import os
import re
import ssl
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager
from types import SimpleNamespace

import aiohttp
import pytest

from gamenight.cli.serve import serve
from gamenight.clients.connection import Connection
from gamenight.clients.session import Session, new_token
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal
from gamenight.schemas.protocol import Create
from tests.support.caddy import CADDYFILE, caddy_before
from tests.support.certificates import self_signed
from tests.support.examples import example
from tests.support.needs import need
from tests.support.nginx import bare_nginx_before, nginx_with
from tests.support.raw_client import SocketClient
from tests.support.server import GAMENIGHT, ServerProcess, free_port
from tests.support.waiting import wait_until


@contextmanager
def the_example_before(server_port, folder):
    """The URL and the certificate of the example, moved to loopback."""
    port, (certificate, key) = free_port(), self_signed(folder, "IP:127.0.0.1")
    site = example("self-hosting.md", "nginx")
    for theirs, ours in {
        r"listen 443": f"listen 127.0.0.1:{port}",
        r"listen \[::\].*": "",
        r"/\S*fullchain.pem": str(certificate),
        r"/\S*privkey.pem": str(key),
        r":8080": f":{server_port}",
    }.items():
        site, count = re.subn(theirs, ours, site)
        assert count == 1
    with nginx_with(site, port, folder):
        yield f"https://127.0.0.1:{port}", certificate


@pytest.fixture
def behind_the_example(tmp_path):
    flags = ["--trusted-proxy", "127.0.0.1", "--create-key", "sesame"]
    with (
        ServerProcess(tmp_path, *flags) as server,
        the_example_before(server.port, tmp_path) as (url, certificate),
    ):
        yield url, certificate, server.data_dir


def open_an_invitation_in_vain(url, context):
    request = urllib.request.Request(f"{url}/BCDFG", headers={"Referer": f"{url}/BCDFG"})
    handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context)
    with pytest.raises(urllib.error.HTTPError, match="502") as failure:
        urllib.request.build_opener(*handlers).open(request)
    failure.value.close()


def test_nginx_logs_no_code_while_the_server_is_down(tmp_path):
    with the_example_before(free_port(), tmp_path) as (url, certificate):
        open_an_invitation_in_vain(url, ssl.create_default_context(cafile=certificate))
    (log,) = tmp_path.glob("nginx-*/error.log")
    assert "BCDFG" not in log.read_text()


def test_caddy_logs_no_code_while_the_server_is_down(tmp_path):
    port, node, log = free_port(), SimpleNamespace(port=free_port()), tmp_path / "caddy/caddy.log"
    impatient = CADDYFILE.read_text().replace("lb_try_duration 5s", "")
    with caddy_before([node], port, log.parent, impatient) as context:
        open_an_invitation_in_vain(f"https://127.0.0.1:{port}", context)
        wait_until(lambda: "connection refused" in log.read_text())
    assert "BCDFG" not in log.read_text()
    log_options = re.search(r"log \{.*?\n\t\}", CADDYFILE.read_text(), re.DOTALL)[0]
    assert log_options.replace("\t", "    ") in example("self-hosting.md", "caddyfile")


async def test_the_nginx_example_carries_a_table_and_satisfies_the_doctor(behind_the_example):
    url, certificate, data_dir = behind_the_example
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=certificate))
    async with aiohttp.ClientSession(url, connector=connector) as http:
        host, guest = [SocketClient(await http.ws_connect("/ws", origin=url)) for _ in range(2)]
        await host.enter("create", name="Ann", game="shut-the-box", key="sesame")
        await guest.enter("join", name="Bo", room=host.code)
        assert await host.act("start", step=guest.view["seq"]) is None
        await guest.sees(lambda view: view.get("round"))

    doctor = await asyncio.to_thread(
        subprocess.run,
        [*GAMENIGHT, "doctor", "--data-dir", data_dir, "--url", url],
        env=os.environ | {"SSL_CERT_FILE": str(certificate)},
        capture_output=True,
        text=True,
    )
    assert doctor.returncode == 0, doctor.stdout + doctor.stderr
    for topic in "checksums", "websockets", "host", "addresses", "metrics":
        assert re.search(f"^ok +{topic}", doctor.stdout, re.MULTILINE)


async def test_a_terminal_behind_nginx_as_it_comes_is_told_of_upgrade(shared_server, tmp_path):
    session = Session(Create(1, new_token(), "Ann", "kenneth"))
    with bare_nginx_before(shared_server.port, tmp_path) as url, pytest.raises(Refusal) as refused:
        await Connection(url, session, print).run()

    assert "pass the Upgrade header" in Words().error(refused.value)
    assert "proxy_set_header Upgrade" in shared_server.log.read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_the_unit_is_sound_and_serve_reads_its_variables(tmp_path):
    unit = example("self-hosting.md", "ini")
    file = tmp_path / "gamenight.service"
    file.write_text(unit.replace("/opt/gamenight/bin/gamenight", sys.executable))
    analyze = need("systemd-analyze", install="install systemd")

    result = subprocess.run([analyze, "verify", file], capture_output=True, text=True)

    # An unknown key is only a warning, and the machine's own units may have some.
    assert (result.returncode, "gamenight" in result.stderr) == (0, False), result.stderr
    assert set(re.findall(r"GAMENIGHT_\w+", unit)) < {option.envvar for option in serve.params}
