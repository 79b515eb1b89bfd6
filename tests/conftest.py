import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.server import ServerProcess

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The modules and tests live to the end, so the garbage collector can pass them by."""
    gc.freeze()


@pytest.fixture(autouse=True)
def private_environment(monkeypatch, tmp_path):
    """No test reads or writes the developer's own seats, settings or language."""
    for name in [name for name in os.environ if name.startswith("GAMENIGHT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GAMENIGHT_STATE_DIR", str(tmp_path / "state"))
    monkeypatch.setenv("GAMENIGHT_LANGUAGE", "en")


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """One server process for all the tests that only need rooms of their own."""
    flags = ["--max-new-rooms", "100000", "--max-wrong-codes", "100000", "--max-claims", "1000"]
    with ServerProcess(tmp_path_factory.mktemp("shared"), *flags) as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    """A server process that the test may kill and start again."""
    with ServerProcess(tmp_path) as server:
        yield server
