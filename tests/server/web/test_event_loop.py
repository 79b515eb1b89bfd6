import sys

import pytest

from gamenight.server.web.serving import new_event_loop


@pytest.mark.parametrize("package", ["uvloop", "asyncio"])
def test_the_server_runs_on_uvloop_where_it_is_installed(package, monkeypatch):
    if package == "uvloop":
        pytest.importorskip("uvloop", reason="there is no uvloop for this system")
    else:
        monkeypatch.setitem(sys.modules, "uvloop", None)
    loop = new_event_loop()
    loop.close()
    assert type(loop).__module__.startswith(package)
