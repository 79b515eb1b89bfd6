import signal
import socket
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from gamenight.cli import main
from gamenight.cli.serve import serve
from tests.support.server import GAMENIGHT
from tests.support.waiting import wait_until


def refusal_of(*flags):
    command = [*GAMENIGHT, "serve", "--host", "127.0.0.1", *map(str, flags)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    [sentence] = result.stderr.splitlines()
    return sentence


def test_every_flag_is_also_a_variable():
    for option in serve.params:
        assert isinstance(option, click.Option)
        assert option.envvar == "GAMENIGHT_" + option.opts[0][2:].replace("-", "_").upper()


@pytest.mark.parametrize(
    "flags",
    [
        ["--public-url", "games.example"],
        ["--public-url", "https://games.example:port"],
        ["--public-url", "https://games.example/?a=b"],
        ["--trusted-proxy", "caddy"],
        ["--keep-days", "0"],
        ["--max-rate", "0"],
    ],
)
def test_a_bad_value_is_refused_by_its_flag(flags):
    result = CliRunner().invoke(main, ["serve", "--host", "127.0.0.1", *flags])

    assert result.exit_code == 2
    [sentence] = result.output.splitlines()
    assert f"Invalid value for '{flags[0]}'" in sentence


def test_a_port_in_use_is_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal_of("--port", port, "--data-dir", tmp_path)


def test_a_bad_deck_in_the_operators_folder_is_named(tmp_path):
    (tmp_path / "short.txt").write_text("Shed\n")

    sentence = refusal_of("--port", 0, "--decks", tmp_path, "--data-dir", tmp_path / "data")

    assert sentence.count("short.txt") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_it_prints_its_address_and_stops_quietly(own_server, stop):
    wait_until(lambda: own_server.url in own_server.log.read_text())

    own_server.process.send_signal(stop)

    assert own_server.process.wait(timeout=30) == 0
    assert "Traceback" not in own_server.log.read_text()


BAD_REQUESTS = [
    b"GET /api/rooms/BCDFG/rounds x\r\n\r\n",
    b"GET /api/rooms/BCDFG/qr.svg HTTP/1.1\r\nHost: x/\xff\r\n\r\n",
    b"POST /api/decks/check HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\nShed",
    b"POST /api/decks/check HTTP/1.1\r\nHost: x\r\nContent-Encoding: gzip\r\n"
    b"Content-Length: 4\r\n\r\nShed",
]


def test_a_bad_request_leaves_nothing_in_the_log(own_server):
    for request in BAD_REQUESTS:
        with socket.create_connection(("127.0.0.1", own_server.port)) as caller:
            caller.sendall(request)
            if b"99" not in request:
                assert caller.recv(12)[9:10] == b"4"

    assert own_server.is_healthy()
    assert "Traceback" not in own_server.log.read_text()
    assert "BCDFG" not in own_server.log.read_text()


def test_help_and_serve_do_not_import_textual():
    program = (
        "import sys, gamenight.cli.hosting; from gamenight.cli import main;"
        "main(['--help'], standalone_mode=False); sys.exit('textual' in sys.modules)"
    )

    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
