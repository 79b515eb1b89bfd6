import asyncio
from itertools import count
from types import SimpleNamespace

import pytest

from bench.harness import BenchError
from bench.harness.load import Load, Slot
from bench.harness.server import Server
from bench.harness.tables.table import PLAYERS, Table


class Echo(Table):
    """A table whose server shows each move `stride` steps on."""

    stride = 1

    async def seat_players(self, http):
        self.sockets = dict.fromkeys(range(PLAYERS))
        self.seen = dict.fromkeys(range(PLAYERS), 0)

    def read(self, viewer, message):
        return int(message)

    def send_move(self):
        update = b"%d" % (self.step + self.stride)
        for viewer in self.sockets:
            asyncio.get_running_loop().call_soon(self.receive, viewer, update)


async def server_with(rooms):
    """Each reading of a process's CPU time is one second more than the last."""
    node, redis = (SimpleNamespace(port=0, cpu_seconds=count().__next__) for _ in range(2))
    server = Server("echo", Echo, None, [node], [redis])
    await server.open_rooms(rooms)
    return server


async def test_a_slot_counts_just_the_moves_that_were_shown():
    server = await server_with(3)
    slot = await Load(server).run(0.01)
    assert slot.moves == sum(table.step for table in server.tables) >= 3
    assert not any(table.waiting for table in server.tables)


async def test_a_slots_cpu_includes_that_of_redis():
    slot = await Load(await server_with(1)).run(0)
    assert slot.server_cpu > 1


async def test_a_paced_load_plays_every_move_even_when_all_tables_are_busy():
    slot = await Load(await server_with(1)).run(2**-10, rate=50 * 2**10)
    assert slot.moves == 50


async def test_a_move_counts_only_when_every_viewer_has_seen_it():
    [table] = (await server_with(1)).tables
    table.move()
    for viewer in (0, 1, 2, 2):
        table.receive(viewer, b"1")
    assert table.step == 0
    table.receive(3, b"1")
    assert table.step == 1


async def test_a_move_that_is_applied_twice_stops_the_run():
    server = await server_with(1)
    server.tables[0].stride = 2
    with pytest.raises(BenchError, match="step 0 led to step 2"):
        await Load(server).run(0)


def test_p99_is_the_nearest_rank():
    assert Slot([n / 1000 for n in range(200, 0, -1)], 1, 1, 0, 0).p99_ms == 198


async def test_rooms_are_spread_evenly_over_the_nodes():
    nodes = [SimpleNamespace(port=port) for port in "abcd"]
    tables = await Server("echo", Echo, None, nodes, nodes_to_a_room=2).open_rooms(5)
    assert ["".join(table.ports) for table in tables] == ["ab", "bc", "cd", "da", "ab"]
