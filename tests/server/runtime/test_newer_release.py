"""During a rolling upgrade, an old node meets entries that it cannot read. Nobody is ejected."""

import asyncio

import pytest

from gamenight.server.store.log import Append
from tests.support.nodes import LocalNode, in_virtual_time

NEWER = [
    b'{"version":99,"at":0,"by":null,"id":null,"events":[]}',
    b'{"version":2,"at":0,"by":1,"id":"x","events":[{"type":"confetti"}]}',
    b'{"version":2,"at":0,"by":1,"id":"x","events":[{"type":"game-chosen","game":"chess"}]}',
]


@pytest.mark.parametrize("entry", NEWER)
@in_virtual_time
async def test_a_node_says_so_once_and_has_its_clients_dial_again(entry, caplog):
    node = LocalNode()
    [host], [neighbour] = await node.table(), await node.table()

    node.disk.write(Append(host.code, node.disk.head(host.code), entry), None)
    await asyncio.sleep(1)

    assert (host.inbox.closed_by, host.inbox.empty()) == ("redial", True)
    refusal = (await node.resume(host)).welcome
    assert (refusal["code"], refusal["retry_ms"]) == ("newer-release", 1000)
    assert await host.act("start") == "newer-release"
    [warning] = caplog.messages
    assert "newer release" in warning
    assert "damaged" not in warning
    assert host.code not in warning
    assert node.disk.logs[host.code][-1].data == entry
    assert await neighbour.act("start") is None
