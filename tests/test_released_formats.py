"""What a release stored or said, every later release must still read. Never edit a fixture."""

import json
import shutil

import msgspec
import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from gamenight.cli import main
from gamenight.clients.exports import read_export
from gamenight.schemas.json_schema import json_schema
from gamenight.schemas.protocol import ServerMessage
from gamenight.server.games.kenneth.decks.folder import read_file
from gamenight.server.store.log import Append
from gamenight.server.store.opening import open_store
from tests.support.memory_store import Disk
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.paths import FIXTURES

V1 = FIXTURES / "v1"


def lines_of(name):
    return [json.loads(line) for line in (V1 / name).read_bytes().splitlines()]


def stored_logs():
    """Each room's entries. Between them they have every kind of event."""
    return {path.stem: path.read_bytes().splitlines() for path in sorted((V1 / "logs").iterdir())}


def node_with_the_stored_logs():
    disk, logs = Disk(), stored_logs()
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


@in_virtual_time
async def test_a_stored_log_replays_as_it_was_exported():
    node, exported = node_with_the_stored_logs(), lines_of("export.jsonl")

    assert len(await node.rounds(exported[0]["room"])) == len(exported)
    for new, old in zip(await node.export(exported[0]["room"]), exported, strict=True):
        assert holds(new, old), old["number"]


async def test_a_stored_sqlite_folder_opens_whole(tmp_path):
    shutil.copytree(V1 / "data", tmp_path / "data")
    store = await open_store(data_dir=tmp_path / "data", redis_url=None)

    try:
        for room, entries in stored_logs().items():
            assert [record.data for record in await store.read(room, 1, 1000)] == entries
    finally:
        await store.close()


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
