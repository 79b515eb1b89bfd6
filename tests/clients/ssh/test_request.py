import pytest

from gamenight.clients.ssh.request import Request, read_request
from gamenight.schemas.errors import Refusal


@pytest.mark.parametrize(
    ("command", "request_"),
    [
        ("", Request()),
        ("play --plain", Request(plain=True)),
        ("bcdfg", Request(room="BCDFG")),
        ("https://games.example.org/night/BCDFG", Request(room="BCDFG")),
        ("watch BCDFG --language sv", Request("watch", "BCDFG", language="sv")),
        ("replay BCDFG --round 2", Request("replay", "BCDFG", round=2)),
        ("BCDFG --name 'Ann B' --claim", Request(room="BCDFG", name="Ann B", claim=True)),
    ],
)
def test_a_command_is_read_as_the_installed_client_reads_it(command, request_):
    assert read_request(command) == request_


@pytest.mark.parametrize(
    "command",
    [
        "watch",
        "BCDFG --url x",
        "play --deck x",
        "BCDFG --claim",
        "'",
        "--help",
        "BCDFG --name " + "x" * 1000,
    ],
)
def test_anything_else_is_refused(command):
    with pytest.raises(Refusal, match="only-the-game"):
        read_request(command)
