"""Which seats have an open socket, on any node.

Nodes tell each other in numbered bulletins, which double as heartbeats. Nothing is stored: a node
that notices a gap asks for everything again, and a node that falls silent takes its players along.
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

import msgspec

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.server.runtime.services import Services
from gamenight.server.store.log import StoreUnavailable

HEARTBEAT_SECONDS = 1
SILENCE_MS = 4_000


class Bulletin(msgspec.Struct, omit_defaults=True):
    """The rooms in which a node's players changed, or, if `complete`, all of its rooms."""

    node: int
    number: int
    rooms: dict[str, frozenset[PlayerId]]
    complete: bool = False
    wants_complete: bool = False


class Peer(msgspec.Struct):
    rooms: dict[str, frozenset[PlayerId]] = {}
    number: int = 0
    heard_at: Timestamp = 0
    in_step: bool = False


class Presence:
    def __init__(self, services: Services, on_change: Callable[[Iterable[str]], None]) -> None:
        self._services = services
        self._on_change = on_change
        self._node = services.random.getrandbits(52)
        self._number = 0
        self._here: dict[str, frozenset[PlayerId]] = {}
        self._changed: dict[str, frozenset[PlayerId]] = {}
        self._owes_complete = True
        self._peers: dict[int, Peer] = {}
        self._has_news = asyncio.Event()

    def present(self, room: str) -> frozenset[PlayerId]:
        elsewhere = (peer.rooms.get(room, ()) for peer in self._peers.values())
        return self._here.get(room, frozenset()).union(*elsewhere)

    def set_here(self, room: str, players: frozenset[PlayerId]) -> None:
        if players != self._here.get(room, frozenset()):
            _update(self._here, {room: players})
            self._changed[room] = players
            self._has_news.set()

    def hear(self, data: bytes) -> None:
        try:
            bulletin = msgspec.json.decode(data, type=Bulletin)
        except msgspec.DecodeError:
            return
        peer = self._peers.setdefault(bulletin.node, Peer())
        peer.in_step = bulletin.complete or (peer.in_step and bulletin.number == peer.number + 1)
        peer.number, peer.heard_at = bulletin.number, self._services.now()
        changes = bulletin.rooms
        if bulletin.complete:
            changes = dict.fromkeys(peer.rooms, frozenset[PlayerId]()) | changes
        _update(peer.rooms, changes)
        self._on_change(changes)
        if bulletin.wants_complete:
            self._owes_complete = True
            self._has_news.set()

    async def run(self) -> None:
        while True:
            self._has_news.clear()
            # A bulletin that fails leaves a gap in the numbers, and the peers ask again.
            with suppress(StoreUnavailable):
                await self._services.store.broadcast(msgspec.json.encode(self._next_bulletin()))
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self._has_news.wait()
            self._forget_silent_peers()

    def _next_bulletin(self) -> Bulletin:
        self._number += 1
        rooms = self._here if self._owes_complete else self._changed
        lost = self._number == 1 or not all(peer.in_step for peer in self._peers.values())
        bulletin = Bulletin(self._node, self._number, rooms, self._owes_complete, lost)
        self._changed, self._owes_complete = {}, False
        return bulletin

    def _forget_silent_peers(self) -> None:
        now = self._services.now()
        for node, peer in list(self._peers.items()):
            if now - peer.heard_at > SILENCE_MS:
                del self._peers[node]
                self._on_change(peer.rooms)


def _update(rooms: dict[str, frozenset[PlayerId]], changes: dict[str, frozenset[PlayerId]]) -> None:
    for room, players in changes.items():
        if players:
            rooms[room] = players
        else:
            rooms.pop(room, None)
