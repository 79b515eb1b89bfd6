"""What a release stored or said, every later release must still read. Never edit a fixture."""

import json
import shutil

import aiohttp
import msgspec
import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from gamenight.cli import main
from gamenight.clients.exports import read_export
from gamenight.schemas.base import tag_of
from gamenight.schemas.json_schema import json_schema
from gamenight.schemas.protocol import ServerMessage
from gamenight.server.core import events
from gamenight.server.core.entry import LOG_VERSION, stored_events
from gamenight.server.games import load_games
from gamenight.server.games.kenneth.decks.folder import read_file
from gamenight.server.store.log import Append
from gamenight.server.store.opening import open_store
from tests.support.memory_store import Disk
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.paths import FIXTURES
from tests.support.raw_client import SocketClient, in_step
from tests.support.server import ServerProcess

VERSIONS = sorted(FIXTURES.iterdir())
V1 = FIXTURES / "v1"


def lines_of(name, version=V1):
    return [json.loads(line) for line in (version / name).read_bytes().splitlines()]


def stored_logs(version=V1):
    """Each room's entries."""
    files = sorted((version / "logs").iterdir())
    return {path.stem: path.read_bytes().splitlines() for path in files}


def node_with_the_stored_logs(version=V1):
    disk, logs = Disk(), stored_logs(version)
    for room, entries in logs.items():
        for entry in entries:
            disk.write(Append(room, disk.head(room), entry), None)
    then = max(json.loads(entries[-1])["at"] for entries in logs.values())
    return LocalNode(disk, now=lambda: then)


def holds(new, old):
    """Whether `new` has all that `old` has. Objects may gain fields, and lists items."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(holds(new.get(key), old[key]) for key in old)
    if isinstance(old, list):
        rest = iter(new if isinstance(new, list) else ())
        return all(any(holds(item, wanted) for item in rest) for wanted in old)
    return new == (pytest.approx(old) if isinstance(old, float) else old)


def test_the_stored_logs_hold_every_type_of_event():
    modules = [events, *(game.events for game in load_games().values())]
    entries = [e for version in VERSIONS for log in stored_logs(version).values() for e in log]

    stored = {event["type"] for entry in entries for event in json.loads(entry)["events"]}

    assert stored == {tag_of(kind) for module in modules for kind in stored_events(module)}
    assert {json.loads(entry)["version"] for entry in entries} == set(range(1, LOG_VERSION + 1))


@pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)
@in_virtual_time
async def test_a_stored_log_replays_as_it_was_exported(version):
    node, exported = node_with_the_stored_logs(version), lines_of("export.jsonl", version)

    for room in {old["room"] for old in exported}:
        rounds = [old for old in exported if old["room"] == room]
        assert len(await node.rounds(room)) == len(rounds)
        for new, old in zip(await node.export(room), rounds, strict=True):
            assert holds(new, old), old["number"]


async def test_a_stored_sqlite_folder_opens_whole(tmp_path):
    shutil.copytree(V1 / "data", tmp_path / "data")
    store = await open_store(data_dir=tmp_path / "data", redis_url=None)

    try:
        for room, entries in stored_logs().items():
            assert [record.data for record in await store.read(room, 1, 1000)] == entries
    finally:
        await store.close()


async def test_a_vote_that_was_going_round_when_the_server_was_upgraded_carries_on(tmp_path):
    shutil.copytree(V1 / "mid-vote" / "data", tmp_path / "data")
    (saved,) = lines_of("mid-vote/seats.json")

    with ServerProcess(tmp_path) as server:
        async with aiohttp.ClientSession() as http:
            players = []
            for seat in saved["seats"]:
                players.append(SocketClient(await http.ws_connect(f"{server.url}/ws")))
                view = await players[-1].enter("resume", room=saved["room"], token=seat["token"])
                then = seat["view"]
                del then["round"]["table"]["ballot"]["deadline"]  # The voter's time starts afresh.
                lobby = then["room"]["lobby"]
                lobby["settings"] |= {"cue_cards": False, "kenneths": 1}
                assert (view["you"], view["room"]["lobby"]) == (then["you"], lobby)
                assert holds(view["round"], then["round"])
            await players[1].send(saved["last_act"])
            await players[1].until(lambda message: message == {"type": "ack", "id": "last-vote"})
            assert await players[2].act("kenneth.vote", agree=True) is None
            assert players[2].table["suspect"] == 4
            await in_step(players)
            assert await players[0].act("start") is None
            export = await (await http.get(f"{server.url}/api/rooms/{saved['room']}/export")).read()

    endings = [json.loads(line)["summary"]["ending"] for line in export.splitlines()]
    assert endings == ["called-off", "indicted"]


@in_virtual_time
async def test_a_stored_exchange_gets_the_same_answers():
    node, clients = node_with_the_stored_logs(), {}

    for step in lines_of("exchange.jsonl"):
        if step["client"] not in clients:
            clients[step["client"]] = await node.connect()
        client = clients[step["client"]]
        if "sends" in step:
            await client.send(step["sends"])
        else:
            assert holds(json.loads(client.inbox.get_nowait()), step["receives"]), step


def test_a_stored_exchange_fits_the_schema_and_the_clients():
    validator = Draft202012Validator(json.loads(json_schema()))

    for step in lines_of("exchange.jsonl"):
        validator.validate(step.get("sends") or step["receives"])
        if "receives" in step:
            msgspec.json.decode(json.dumps(step["receives"]), type=ServerMessage)


def test_a_stored_export_opens_and_gives_scripts_the_same_fields():
    export = V1 / "export.jsonl"

    told = CliRunner().invoke(main, ["replay", str(export), "--plain"])
    printed = CliRunner().invoke(main, ["replay", str(export), "--json"])

    assert len(read_export(export)) == len(lines_of("export.jsonl"))
    assert told.exit_code == 0
    assert holds(json.loads(printed.stdout), json.loads((V1 / "replay.json").read_bytes()))


def test_a_downloaded_deck_opens():
    locations = read_file(V1 / "deck.csv").locations

    assert [(place.name, place.roles) for place in locations] == [
        ("=Shed", ("Gardener", "Žofie")),
        ("Pier, north", ()),
        ("Café", ("Barista",)),
    ]
