import json
from types import SimpleNamespace

from click.testing import CliRunner

from scripts.fault_run import main
from tests.support.evening import Audit, audit
from tests.support.logs import write


def test_a_small_fault_run_loses_and_doubles_nothing():
    result = CliRunner().invoke(main, "--rooms 4 --nodes 2 --kills 2", catch_exceptions=False)
    figures = json.loads(result.stdout)
    assert (figures["node_kills"], figures["redis_kills"]) == (1, 1)
    assert figures["acknowledged"] >= 40
    assert (result.exit_code, figures["lost"], figures["doubled"]) == (0, 0, 0)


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
