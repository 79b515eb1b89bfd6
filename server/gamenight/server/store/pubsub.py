"""Delivery between nodes, apart from storage: a node hears only the topics that it subscribes to.

A room's code is a topic, on which the store itself announces each entry that another node appends.
Anything may be missed, so news only saves a node from having to read the log.
"""

from collections.abc import Callable, Sequence
from contextlib import aclosing
from typing import Protocol, TypeAlias, runtime_checkable

from msgspec import DecodeError, Struct, msgpack

from gamenight.server.store.log import Append, Broadcast, Connected, Store


class Message(Struct, frozen=True, gc=False):
    topic: str
    data: bytes


class Subscribed(Struct, frozen=True):
    """The topic's news flows from now on. What came before this may have been missed."""

    topic: str


class Appended(Struct, frozen=True):
    """A room has a new entry, which must be read from the log before it is shown."""

    room: str


Heard: TypeAlias = Append | Appended | Message | Subscribed


class PubSub(Protocol):
    """One node's subscriptions. They last across calls of `listen`."""

    def subscribe(self, topic: str) -> None: ...

    def unsubscribe(self, topic: str) -> None: ...

    async def publish(self, messages: Sequence[Message]) -> None:
        """Tell the other nodes that subscribe to each message's topic."""

    async def listen(self, hear: Callable[[Heard], None]) -> None:
        """Pass on all news until the connection fails, and then raise `StoreUnavailable`."""


@runtime_checkable
class HasPubSub(Protocol):
    def pubsub(self) -> PubSub: ...


def pubsub_of(store: Store) -> PubSub:
    return store.pubsub() if isinstance(store, HasPubSub) else BroadcastPubSub(store)


class BroadcastPubSub:
    """Topics on a store that can only tell every node everything. Each node picks out its own."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._topics: dict[str, None] = {}
        self._hear: Callable[[Heard], None] | None = None

    def subscribe(self, topic: str) -> None:
        self._topics[topic] = None
        if self._hear:
            self._hear(Subscribed(topic))

    def unsubscribe(self, topic: str) -> None:
        self._topics.pop(topic, None)

    async def publish(self, messages: Sequence[Message]) -> None:
        await self._store.broadcast(msgpack.encode(messages))

    async def listen(self, hear: Callable[[Heard], None]) -> None:
        try:
            async with aclosing(self._store.news()) as everything:
                async for news in everything:
                    match news:
                        case Connected():
                            self._hear = hear
                            for topic in list(self._topics):
                                hear(Subscribed(topic))
                        case Append(room):
                            if room in self._topics:
                                hear(news)
                        case Broadcast(data):
                            for message in _messages(data):
                                if message.topic in self._topics:
                                    hear(message)
        finally:
            self._hear = None


def _messages(broadcast: bytes) -> list[Message]:
    try:
        return msgpack.decode(broadcast, type=list[Message])
    except (DecodeError, UnicodeDecodeError):
        return []  # Other programs may broadcast on the same store.
