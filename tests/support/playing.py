"""Making a room's past quickly, through raw clients."""

import asyncio

from gamenight.server.runtime.derived import GATHER_SECONDS
from tests.support.raw_client import in_step


async def call_off_rounds(host, rounds):
    for _ in range(rounds):
        assert await host.act("start") is None
        assert await host.act("call-off") is None


async def play_box_round(players):
    """Everyone takes the first move that they are offered."""
    assert await players[0].act("start") is None
    await in_step(players)
    while not players[0].view["round"].get("over"):
        [mover] = [player for player in players if player.view["round"].get("actions")]
        fields = dict(mover.view["round"]["actions"][0])
        assert await mover.act(fields.pop("type"), **fields) is None
        await in_step(players)


async def stop_with_all_saved(node):
    await asyncio.sleep(2 * GATHER_SECONDS)
    await node.stop()


def count_reads(node, monkeypatch):
    """A list that grows by each record that the node reads from now on."""
    store, records = node.services.store, []
    real_read = store.read

    async def read(room, first, limit):
        records.extend(found := await real_read(room, first, limit))
        return found

    monkeypatch.setattr(store, "read", read)
    return records
