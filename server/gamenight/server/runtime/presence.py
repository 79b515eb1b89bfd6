"""Which seats of the open rooms have a socket, on this node or another. None of it is stored.

On a room's topic, a node announces its own players whenever they change, and greets the others
when it may have missed something, which makes them announce theirs. On a topic of its own it sends
a heartbeat. A node whose heartbeat stops, or that leaves a greeting unanswered, loses its players.

This only keeps the table and sends what is due. `Node` brings it news, and tells the rooms.
"""

import asyncio
from contextlib import suppress
from random import Random

from msgspec import DecodeError, Struct, msgpack

from gamenight.server.core.attendance import Attendee
from gamenight.server.runtime.timing import RETRY_SECONDS, TICK_SECONDS
from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.pubsub import Message, PubSub

SILENCE_MS = 4_000
_SILENT_TICKS = round(SILENCE_MS / 1000 / TICK_SECONDS)
"""Silence is counted in ticks, so that a stall of this node is not blamed on the others."""
_NOBODY = frozenset[Attendee]()


class Announcement(Struct, frozen=True):
    node: str
    players: frozenset[Attendee]
    is_greeting: bool


class Presence:
    def __init__(self, pubsub: PubSub, random: Random) -> None:
        self._pubsub = pubsub
        self._node = f"node-{random.getrandbits(64):x}"
        self._here: dict[str, frozenset[Attendee]] = {}
        self._elsewhere: dict[str, dict[str, frozenset[Attendee]]] = {}
        self._ticks = 0
        self._heard_at: dict[str, int] = {}
        self._greeted_at: dict[tuple[str, str], int] = {}
        """The rooms and nodes that owe an answer to a greeting."""
        self._due: dict[str, bool] = {}
        """The topics to send on, and whether to greet."""
        self._is_any_due = asyncio.Event()

    def present(self, room: str) -> frozenset[Attendee]:
        return self._here.get(room, _NOBODY).union(*self._elsewhere.get(room, {}).values())

    def set_here(self, room: str, players: frozenset[Attendee]) -> None:
        if players != self._here.pop(room, _NOBODY):
            self._announce(room)
        if players:
            self._here[room] = players

    def greet(self, room: str) -> None:
        for node in self._elsewhere.get(room, ()):
            self._greeted_at.setdefault((room, node), self._ticks)
        self._announce(room, greet=True)

    def close(self, room: str) -> None:
        self.set_here(room, _NOBODY)
        self._elsewhere.pop(room, None)

    def hear_heartbeat(self, node: str) -> None:
        if node in self._heard_at:
            self._heard_at[node] = self._ticks

    def hear_announcement(self, room: str, data: bytes) -> None:
        with suppress(DecodeError):
            heard = msgpack.decode(data, type=Announcement)
            self._greeted_at.pop((room, heard.node), None)
            self._drop(room, heard.node)
            if heard.players:
                self._elsewhere.setdefault(room, {})[heard.node] = heard.players
                if heard.node not in self._heard_at:
                    self._pubsub.subscribe(heard.node)
                self._heard_at[heard.node] = self._ticks
            if heard.is_greeting and room in self._here:
                self._announce(room)

    def tick(self) -> list[str]:
        """Send a heartbeat and give up on silent nodes. Returns the rooms that lost players."""
        self._ticks += 1
        if self._here:
            self._announce(self._node)
        too_old = self._ticks - _SILENT_TICKS
        lost = [pair for pair, tick in self._greeted_at.items() if tick < too_old]
        for node in [node for node, tick in self._heard_at.items() if tick < too_old]:
            del self._heard_at[node]
            self._pubsub.unsubscribe(node)
            lost += [(room, node) for room, nodes in self._elsewhere.items() if node in nodes]
        for room, node in lost:
            self._greeted_at.pop((room, node), None)
            if self._drop(room, node):
                self._announce(room, greet=True)  # If the node is only slow, it will answer.
        return [room for room, _ in lost]

    async def keep_sending(self) -> None:
        while True:
            await self._is_any_due.wait()
            self._is_any_due.clear()
            due, self._due = self._due, {}
            try:
                await self._pubsub.publish([self._message(*item) for item in due.items()])
            except StoreUnavailable:
                for topic, greet in due.items():
                    self._announce(topic, greet=greet)
                await asyncio.sleep(RETRY_SECONDS)

    def _announce(self, topic: str, *, greet: bool = False) -> None:
        self._due[topic] = greet or self._due.get(topic, False)
        self._is_any_due.set()

    def _message(self, topic: str, greet: bool) -> Message:
        announcement = Announcement(self._node, self._here.get(topic, _NOBODY), greet)
        return Message(topic, msgpack.encode(announcement))

    def _drop(self, room: str, node: str) -> bool:
        nodes = self._elsewhere.get(room, {})
        had_players = nodes.pop(node, None) is not None
        if not nodes:
            self._elsewhere.pop(room, None)
        return had_players
