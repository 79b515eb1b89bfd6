import asyncio
import json
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from scripts import fault_run
from tests.support.evening import Audit, audit
from tests.support.logs import write


def test_a_small_fault_run_loses_and_doubles_nothing():
    flags = "--rooms 4 --nodes 2 --kills 2"
    result = CliRunner().invoke(fault_run.main, flags, catch_exceptions=False)
    figures = json.loads(result.stdout)
    assert (figures["node_kills"], figures["redis_kills"]) == (1, 1)
    assert figures["acknowledged"] >= 40
    assert (result.exit_code, figures["lost"], figures["doubled"]) == (0, 0, 0)


async def test_a_command_that_is_never_answered_fails_the_run(monkeypatch):
    monkeypatch.setattr(fault_run, "PATIENCE_SECONDS", 0)
    neighbour = SimpleNamespace(acknowledged=["earlier"])

    async def move(random):
        neighbour.acknowledged += ["one", "two"]
        await asyncio.Event().wait()

    table = SimpleNamespace(code="BCDFG", players=[], move=move)
    tables = [table, SimpleNamespace(players=[neighbour])]
    with pytest.raises(fault_run.Stuck, match=r"BCDFG .* made 2 moves"):
        await fault_run.play(table, tables, None, asyncio.Event())


async def test_the_audit_sees_each_kind_of_fault(store):
    stored = ["kept", "twice", "twice", "refused"]
    await write(store, "BCDFG", *(json.dumps({"by": 1, "id": name}).encode() for name in stored))
    player = SimpleNamespace(
        acknowledged=[(1, "kept"), (1, "twice"), (1, "gone")],
        refused=[(1, "refused"), (1, "rightly")],
        view=SimpleNamespace(seq=3),
    )
    table = SimpleNamespace(code="BCDFG", players=[player])
    assert await audit(table, store) == Audit(lost=1, doubled=1, phantom=1, astray=1)
