import asyncio

import pytest

from bench.harness import BenchError
from bench.harness.tables.box import legal_moves
from bench.harness.tables.colyseus import MOVES, OPEN, PLAYER, changed_fields
from bench.harness.tables.gamenight import GamenightTable, KennethTable


def bits(*levers):
    return sum(1 << (lever - 1) for lever in levers)


def test_the_peers_are_played_by_the_same_rules():
    closes = {levers for _, levers in legal_moves(True, bits(*range(1, 10)), 7)}
    assert closes == {bits(7), bits(1, 6), bits(2, 5), bits(3, 4), bits(1, 2, 4)}
    assert legal_moves(True, bits(1, 7), 0) == (("roll", 2),)
    assert legal_moves(True, bits(1, 6), 0) == (("roll", 1), ("roll", 2))


def test_a_colyseus_patch_is_read_past_its_arrays():
    captured = bytes([15, 255, 1, 128, 0, 21, 255, 0, 131, 255, 1, 130, 1, 128, 8, 0, 0, 0])
    assert changed_fields(captured) == {OPEN: 511, PLAYER: 1, MOVES: 8}


@pytest.fixture
async def table(request, shared_server):
    table = getattr(request, "param", GamenightTable)([shared_server.port], seed=1)
    await table.open(None)
    yield table
    table.close()


@pytest.mark.parametrize("table", [GamenightTable, KennethTable], indirect=True)
async def test_the_driver_plays_on_into_the_next_round(table):
    while not table.finished_rounds:
        await table.play(1)
    step = table.step
    await table.play(2)
    assert table.step == step + 2


async def test_a_move_cut_off_by_a_reconnect_counts_once(table):
    step = table.step
    table.move()
    await table.resume()
    assert table.step == step + 1


async def test_a_move_that_was_shown_but_not_stored_stops_the_run(table):
    table.seen[0] += 1
    with pytest.raises(BenchError, match="came back at"):
        await table.resume()


async def test_a_refusal_that_is_not_final_is_answered_by_sending_again(table):
    await table.play(1)
    table.sockets[0].send = (sent := asyncio.Queue()).put_nowait
    table.receive(0, b'{"type":"error","code":"store-unavailable","retry_ms":0}')
    assert b'"start"' in await sent.get()
    assert table.failure is None


async def test_a_socket_lost_on_the_way_back_is_dialled_again(table, monkeypatch):
    connect = table.connect

    async def refuse_once(viewer, path):
        monkeypatch.setattr(table, "connect", connect)
        raise ConnectionResetError

    monkeypatch.setattr(table, "connect", refuse_once)
    monkeypatch.setattr(table.random, "uniform", lambda low, high: 0)
    step = table.step
    table.move()
    await table.resume()
    assert (table.step, table.redials) == (step + 1, 1)
