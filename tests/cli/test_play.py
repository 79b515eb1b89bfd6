import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from gamenight.cli import main
from tests.support.plain import Terminal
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
        ("bots --url {nobody}", "No server answers at"),
    ],
)
def test_a_failure_is_one_line_that_names_the_cause(shared_server, arguments, cause):
    places = {"url": shared_server.url, "nobody": f"http://127.0.0.1:{free_port()}"}
    environment = {"GAMENIGHT_URL": shared_server.url}
    result = CliRunner().invoke(main, arguments.format(**places), env=environment)
    (error,) = [line for line in result.stderr.splitlines() if not line.startswith("The bots are")]
    assert (result.exit_code, result.stdout) == (1, "")
    assert error.startswith("Error: ")
    assert cause in error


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
