import asyncio
import errno
import io
import os
import signal
import subprocess
import sys
from contextlib import redirect_stdout

import pytest
from aiohttp import web
from click import ClickException
from click.testing import CliRunner

from gamenight.cli import main
from tests.support.plain import Terminal
from tests.support.pseudo_terminal import PseudoTerminal
from tests.support.server import GAMENIGHT, free_port


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play HELLO", "neither an invite link nor a room code"),
        ("play ZZZZZ --name Ann", "No room ZZZZZ"),
        ("play --game darts", "It has: shut-the-box, kenneth"),
        ("play --name " + "x" * 25, "The limit is 24"),
        ("play --name \udcff", "control characters"),
        ("bots --create-key \udcff", "control characters"),
        ("play --deck missing.txt", "Cannot read missing.txt"),
        ("play --language tlh", "no language “tlh”"),
        ("play --url ftp://x", "not a server’s address"),
        ("watch {url}/nothing/here/ZZZZZ", "did not answer as a gamenight server"),
        ("watch {nobody}/ZZZZZ", "No server answers at"),
        ("export ZZZZZ", "No room ZZZZZ"),
        ("export ZZZZZ --url {nobody}", "No server answers at"),
        ("replay missing.jsonl", "not a file, a room code or an invite link"),
        ("replay .", "Cannot read ."),
        ("bots --game kenneth --players 2", "at least 3 players"),
        ("bots --players 21", "All 20 seats are taken"),
        ("bots --set levers=11", "takes: 9, 10, 12"),
        ("bots --game kenneth --set shortlist=1", "would give it away"),
        ("bots --game kenneth --set alias=" + "x" * 25, "The limit is 24"),
        ("bots --game kenneth --set alias=", "does not work for the setting “alias”"),
        ("bots --delay nan", "a number of seconds"),
        ("bots --url {nobody}", "No server answers at"),
    ],
)
def test_a_failure_is_one_line_that_names_the_cause(shared_server, arguments, cause):
    places = {"url": shared_server.url, "nobody": f"http://127.0.0.1:{free_port()}"}
    environment = {"GAMENIGHT_URL": shared_server.url}
    result = CliRunner().invoke(main, arguments.format(**places), env=environment)
    (error,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert error.startswith("Error: ")
    assert cause in error


@pytest.mark.parametrize("command", ["odds", "odds --json", "deck check deck", "replay empty"])
def test_output_that_cannot_be_written_is_one_line_too(command, tmp_path, monkeypatch):
    class FullDisk(io.StringIO):
        def flush(self):
            raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.chdir(tmp_path)
    (tmp_path / "deck").write_text("Attic\nShed")
    (tmp_path / "empty").touch()
    with redirect_stdout(FullDisk()), pytest.raises(ClickException, match="stdout: No space left"):
        main(command.split(), standalone_mode=False)


async def test_a_page_that_answers_every_address_is_not_taken_for_an_export(aiohttp_server):
    async def log_in(_):
        return web.Response(text="<h1>Log in</h1>")

    app = web.Application()
    app.router.add_get("/{anything:.*}", log_in)
    link = str((await aiohttp_server(app)).make_url("/BCDFG"))
    result = await asyncio.to_thread(CliRunner().invoke, main, ["export", link])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "did not answer as a gamenight server" in result.stderr


def test_a_script_can_be_piped_in_and_read_on_an_ascii_terminal(shared_server):
    command = [*GAMENIGHT, "play", "--url", shared_server.url, "--name", "Žofie 李"]
    script = b"caf\xe9\r\n" + b"x" * 10_000 + b" start\nset levers 10\r\nstart\nroll"
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, input=script, capture_output=True, env=environment, check=True)
    said = done.stdout.decode("ascii")
    assert r"\u017dofie \u674e rolled" in said
    assert "Open: 1, 2, 3, 4, 5, 6, 7, 8, 9, 10." in said
    assert said.count('" is not something that you can type now') == 2
    assert done.stderr == b""
    assert not {"\a", "\x1b"} & set(said)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_the_plain_client_alerts_on_a_real_terminal(shared_server):
    command = ["play", "--plain", "--url", shared_server.url, "--game", "shut-the-box"]
    with PseudoTerminal([*GAMENIGHT, *command, "--name", "Ann"]) as terminal:
        terminal.type("start\nquit\n")
        assert terminal.wait() == 0
    assert "]0;Your turn - Room " in terminal.output
    assert terminal.output.count("\a") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal one process")
def test_ctrl_c_quits_quietly_and_the_same_command_comes_back(shared_server):
    command = ("play", "--url", shared_server.url, "--game", "kenneth", "--name", "Ann")
    with Terminal(*command) as first:
        first.hears("You can type")
        first.process.send_signal(signal.SIGINT)
        assert first.exit_code() == 130
        assert first.lines[-1].startswith("You can type")
    with Terminal(*command) as second:
        second.hears("the room that you were in before")
        assert second.room == first.room


def test_a_reader_that_goes_away_ends_the_client_quietly(shared_server):
    command = [*GAMENIGHT, "play", "--url", shared_server.url, "--name", "Ann"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as client:
        client.stdout.close()
        client.wait(60)
        assert client.stderr.read() == b""
