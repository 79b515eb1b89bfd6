"""The clients. They hold no rules: they draw the view and the actions that the server sends.

Scripts start from `connect`, which docs/python.md describes.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["LiveSeat", "NoticesMissed", "connect", "new_token"]

if TYPE_CHECKING:
    from gamenight.clients.changes import NoticesMissed
    from gamenight.clients.live_seat import LiveSeat
    from gamenight.clients.scripting import connect
    from gamenight.clients.session import new_token
else:
    # Every client imports this package, and no first screen should wait for aiohttp.
    _MODULES = {
        "LiveSeat": "live_seat",
        "NoticesMissed": "changes",
        "connect": "scripting",
        "new_token": "session",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
