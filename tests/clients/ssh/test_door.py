"""The door, as the real OpenSSH client meets it."""

import asyncio
import re
import signal
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from gamenight.clients.ssh.door import counted_address
from tests.support.evening import table_at
from tests.support.pseudo_terminal import PseudoTerminal
from tests.support.server import GAMENIGHT, ServerProcess, free_port
from tests.support.ssh import door_to, guest_processes, ssh
from tests.support.waiting import eventually, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

PROMPT = "You can type"
ONLY_THE_GAME = "serves only the game"


@pytest.fixture
async def door(shared_server, tmp_path):
    async with door_to(shared_server.url, tmp_path) as door:
        yield door


@pytest.fixture
async def table(shared_server):
    async with table_at([shared_server.url], "kenneth", ["Ana"]) as table:
        yield table


@asynccontextmanager
async def mock_server():
    """A loopback port that only counts its callers."""
    callers = []

    def called(_, writer):
        callers.append(writer)
        writer.close()

    async with await asyncio.start_server(called, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1], callers


async def test_a_key_brings_back_its_seat_even_while_a_dead_link_holds_it(door, table):
    first = await door.visit("Bo", table.code, "--name", "Bo", key=door.key("bo"))
    await first.hears("You are Bo.")
    elsewhere = await door.visit("Bo", "BBBBB", key=door.key("bo"))
    assert await elsewhere.ends() == 1
    first.types("language sv")
    await first.hears("Du är Bo.")

    second = await door.visit("Bo", table.code, key=door.key("bo"))
    await second.hears("Du är Bo.")
    await first.hears("connected again")
    await second.is_killed()

    await eventually(lambda: not guest_processes(door.data_dir))
    assert [seat.name for seat in table.host.view.room.seats] == ["Ana", "Bo"]

    # OpenSSH offers this key, finds that it cannot sign with it, and goes on with no key.
    door.key("bo").unlink()
    stranger = await door.visit("Bo", table.code, key=door.data_dir.parent / "bo_key.pub")
    assert await stranger.ends() == 1
    await stranger.hears(f"{table.code} --name Bo --claim")
    assert list((door.data_dir / "passing").iterdir()) == []


@pytest.mark.parametrize(
    "command",
    [
        ["sh"],
        ["touch", "made"],
        ["BCDFG;id"],
        ["replay", "host_key"],
        ["export", "BCDFG"],
        ["scp", "-t", "."],
    ],
)
async def test_no_other_command_is_run(door, command):
    guest = await door.visit("bo", *command)
    assert await guest.ends() == 1
    assert ONLY_THE_GAME in guest.said


@pytest.mark.parametrize(
    ("name", "told"), [("sftp", "subsystem request failed"), ("play", ONLY_THE_GAME)]
)
async def test_no_subsystem_is_started(door, name, told):
    guest = await door.visit("bo", name, options=["-s"])
    assert await guest.ends() != 0
    assert told in guest.said


async def test_nothing_is_forwarded_in_either_direction(door, tmp_path):
    strict = ["-N", "-oExitOnForwardFailure=yes"]
    async with mock_server() as (port, callers):
        mock = f"127.0.0.1:{port}"
        for options, told in [
            (["-W", mock], "stdio forwarding failed"),
            ([*strict, "-R", f"127.0.0.1:{free_port()}:{mock}"], "remote port forwarding failed"),
            ([*strict, "-R", f"{tmp_path}/r:{mock}"], "remote port forwarding failed"),
        ]:
            guest = await door.visit("bo", options=options)
            assert await guest.ends() == 255
            assert told in guest.said

    async with await asyncio.start_unix_server(lambda *ends: callers.append(ends), tmp_path / "s"):
        near = free_port()
        guest = await door.visit(
            "bo", options=[*strict, "-v", "-L", f"127.0.0.1:{near}:{tmp_path}/s"]
        )
        await guest.hears("Entering interactive session")
        _, writer = await asyncio.open_connection("127.0.0.1", near)
        await guest.hears("open failed")
        writer.close()
    assert callers == []


async def test_no_display_and_no_agent_is_forwarded(door, tmp_path, caplog):
    caplog.set_level("INFO", "asyncssh")  # OpenSSH does not ask whether its agent was refused.
    agent = str(tmp_path / "agent")
    async with await asyncio.start_unix_server(lambda _, writer: writer.close(), agent):
        options = ["-A", "-Y", "-oXAuthLocation=/nonexistent"]
        guest = await door.visit("bo", "sh", options=options, DISPLAY=":77", SSH_AUTH_SOCK=agent)
        await guest.ends()
    assert "X11 forwarding not permitted" in caplog.text
    assert "Agent forwarding not permitted" in caplog.text


async def test_a_guest_gets_no_file_no_other_server_and_no_say_in_the_environment(
    door, tmp_path, monkeypatch
):
    monkeypatch.setenv("GAMENIGHT_CREATE_KEY", "sesame")
    monkeypatch.setenv("SSH_AUTH_SOCK", str(tmp_path / "the-hosts-agent"))
    (tmp_path / "deck.txt").write_text("Hidden Cove\nHidden Cave\nHidden Camp\n")
    sent = {"LC_ALL": "de_DE.UTF-8", "GAMENIGHT_STATE_DIR": str(tmp_path), "PYTHONINSPECT": "1"}
    options = [f"-oSendEnv={' '.join(sent)}"]
    guest = await door.visit("Bo", "play", "--game", "kenneth", options=options, **sent)
    await guest.hears("Du bist Bo.")
    [environment] = guest_processes(door.data_dir)
    withheld = {"GAMENIGHT_CREATE_KEY", "PYTHONINSPECT", "LC_ALL", "SSH_AUTH_SOCK"}
    assert not withheld & environment.keys()
    assert environment["GAMENIGHT_STATE_DIR"].startswith(str(door.data_dir))

    guest.types(
        "language en", f"deck use {tmp_path}/deck.txt", f"deck save {tmp_path}/out.csv", "deck show"
    )
    assert await guest.ends() == 0
    assert guest.said.count("there are no files") == 2
    assert "Hidden" not in guest.said
    assert not (tmp_path / "out.csv").exists()

    code = re.search(r"Room (\w{5})", guest.said)[1]
    async with mock_server() as (port, callers):
        watcher = await door.visit("Cy", "watch", f"http://127.0.0.1:{port}/{code}")
        await watcher.hears("You are watching.")
    assert callers == []


@pytest.mark.parametrize(
    ("limit", "told"),
    [("guests", "no room for more guests"), ("guests_per_address", "from your address")],
)
async def test_a_guest_over_a_limit_is_told_which(tmp_path, limit, told):
    arrived = asyncio.Event()
    callers = []

    def hold(_, writer):
        callers.append(writer)
        arrived.set()

    # A server that keeps the first guest waiting saves starting a process for them.
    async with await asyncio.start_server(hold, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with door_to(url, tmp_path, **{limit: 1}) as door:
            first = await door.visit("ana")
            await arrived.wait()
            second = await door.visit("bo")
            await second.hears(told)
            server.close()
            callers[0].close()
            await first.hears("does not answer")
            assert url not in first.said


async def test_connections_that_ask_for_nothing_are_limited_too(
    shared_server, tmp_path, monkeypatch
):
    monkeypatch.setattr("gamenight.clients.ssh.door.SPARE_CONNECTIONS_PER_ADDRESS", 0)
    async with door_to(shared_server.url, tmp_path, guests_per_address=1) as door:
        await (await door.visit("ana", options=["-N", "-v"])).hears("Authenticated to")
        await (await door.visit("bo")).hears("Too many connections")


async def test_an_idle_guest_and_one_whose_key_finds_no_room_are_told(shared_server, tmp_path):
    async with door_to(shared_server.url, tmp_path, idle_minutes=0.001, identities=1) as door:
        (door.data_dir / "keys" / "another").mkdir()
        guest = await door.visit("bo", key=door.key("bo"))
        await guest.hears("no room to remember another SSH key")
        await guest.hears("without a key press")
        assert guest_processes(door.data_dir) == []


async def test_the_server_counts_each_guests_own_address_and_invites_through_the_door(tmp_path):
    flags = [
        "--trusted-proxy",
        "127.0.0.1",
        "--max-sockets",
        "1",
        "--ssh-address",
        "games.example.org:2222",
    ]
    with ServerProcess(tmp_path, *flags, "--public-url", "https://games.example.org") as server:
        async with (
            door_to(server.url, tmp_path) as door,
            table_at([server.url], "kenneth", ["Ana"]) as table,
        ):
            # Ana has the one socket that the door's own address may have.
            guest = await door.visit("Bo", table.code, options=["-b", "127.0.0.2"])
            await guest.hears(f"From a terminal: ssh -t -p 2222 games.example.org {table.code}")
            assert f"https://games.example.org/{table.code}" in guest.said
    assert server.url not in guest.said


def test_the_full_screen_follows_its_window_and_no_guest_outlives_a_killed_door(
    shared_server, tmp_path, table
):
    import termios

    port, folder = free_port(), tmp_path / "door"
    flags = [
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "--url",
        shared_server.url,
        "--data-dir",
        str(folder),
    ]
    with PseudoTerminal([*GAMENIGHT, "serve-ssh", *flags]) as door:
        door.expect("--trusted-proxy")
        with PseudoTerminal([*ssh(port, tmp_path / "known_hosts"), "bo@127.0.0.1"]) as guest:
            assert "Server" not in guest.expect("(?s).*Your name: bo.*Language")[0]
            termios.tcsetwinsize(guest.device, (10, 39))
            guest.process.send_signal(signal.SIGWINCH)
            guest.expect("window bigger")
            # This one reads no input, and has no terminal to hang up on it.
            command = [*ssh(port, tmp_path / "known_hosts"), "cy@127.0.0.1", "watch", table.code]
            with subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
            ) as watcher:
                assert b"watching" in watcher.stdout.readline()
                assert len(guest_processes(folder)) == 2
                door.process.kill()
                wait_until(lambda: not guest_processes(folder))
    assert (folder / "host_key").stat().st_mode & 0o077 == 0


def test_an_ipv6_household_counts_as_one_address():
    assert counted_address("2001:db8::1") == counted_address("2001:db8::2") == "2001:db8::/64"
    assert counted_address("::ffff:192.0.2.1") == "192.0.2.1"
