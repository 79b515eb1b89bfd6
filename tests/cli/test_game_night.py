"""A whole evening, with every part a real process."""

import json
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from gamenight.cli import main
from tests.support.plain import PROMPT, Terminal, box_move
from tests.support.redis import RedisProcess
from tests.support.server import ServerProcess
from tests.support.waiting import wait_until


@pytest.fixture(params=["sqlite", "redis"])
def server(request, tmp_path):
    with ExitStack() as running:
        flags = []
        if request.param == "redis":
            flags = ["--redis-url", running.enter_context(RedisProcess(tmp_path)).url]
        yield running.enter_context(ServerProcess(tmp_path, *flags))


def play_shut_the_box(players):
    def is_over():
        return all(player.find("^Totals") for player in players)

    while (mover := wait_until(lambda: next(filter(box_move, players), is_over()))) is not True:
        mover.hears(PROMPT, mover.types(box_move(mover)))


def restart(server, clients, meanwhile=lambda: None):
    starts = [len(client.lines) for client in clients]
    server.kill()
    for client, start in zip(clients, starts, strict=True):
        client.hears("Connection lost", start)
    meanwhile()
    server.start()
    for client, start in zip(clients, starts, strict=True):
        client.hears("Connected again", start)


def output(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_three_players_and_a_watcher_play_both_games_through_a_crash(server, tmp_path):
    with ExitStack() as running:

        def terminal(*arguments):
            client = running.enter_context(Terminal(*arguments, "--plain", "--url", server.url))
            client.hears(PROMPT)
            return client

        ann = terminal("play", "--game", "shut-the-box", "--name", "Ann")
        link = f"{server.url}/{ann.room}"
        bob = terminal("play", f" {ann.room.lower()} ", "--name", "Bob")
        cy = terminal("play", link, "--name", "Cy")
        watcher = terminal("watch", ann.room)
        ann.types("start")
        play_shut_the_box([ann, bob, cy])

        ann.types("game kenneth", "set vote_seconds 600", "start", "ask bob", "accuse cy", "ok")
        bob.hears("Is Cy Kenneth\\? Your vote")
        watcher.hears("Is Cy Kenneth")
        clock = watcher.hears("^The clock stands still.*", watcher.types("clock"))[0]
        restart(server, [ann, bob, cy, watcher])
        back = watcher.lines.index("Connected again.")
        assert watcher.hears("^The clock stands still.*", back)[0] == clock
        watcher.hears("^Yes so far: Ann", back)

        restart(server, [ann, bob, cy, watcher], meanwhile=lambda: bob.types("yes"))
        points = {client.hears("^Points this round.*")[0] for client in (ann, bob, cy, watcher)}
        assert len(points) == 1

    from_server = output("replay", link, "--json"), output("replay", link, "--plain")
    (tmp_path / "night.jsonl").write_text(output("export", link), encoding="utf-8")
    server.kill()
    file = str(tmp_path / "night.jsonl")
    assert (output("replay", file, "--json"), output("replay", file, "--plain")) == from_server
    box, kenneth = json.loads(from_server[0])["rounds"]
    assert box["players"] == kenneth["players"] == ["Ann", "Bob", "Cy"]
    assert (kenneth["ending"], kenneth["accuser"], kenneth["suspect"]) == ("indicted", "Ann", "Cy")
    assert from_server[1].count("Bob votes yes.") == 1
