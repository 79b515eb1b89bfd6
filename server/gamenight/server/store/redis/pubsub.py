"""News on Redis: by topic for a node, or of every room for a program that wants it all."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Sequence

from gamenight.server.store.log import Append, Broadcast, Connected, News
from gamenight.server.store.pubsub import Appended, Heard, Message, Subscribed
from gamenight.server.store.redis.channels import Channels
from gamenight.server.store.redis.keys import key_of
from gamenight.server.store.redis.primaries import Primaries, finish_all
from gamenight.server.store.redis.server import Command, Reply, Server
from gamenight.server.store.redis.subscriber import Subscriber


class RedisPubSub:
    def __init__(self, primaries: Primaries, channels: Channels) -> None:
        self._primaries = primaries
        self._channels = channels
        self._topics: dict[bytes, str] = {}
        self._subscriber: Subscriber | None = None

    def subscribe(self, topic: str) -> None:
        self._topics[self._channels.of(topic)] = topic
        self._send(b"SSUBSCRIBE", topic)

    def unsubscribe(self, topic: str) -> None:
        self._topics.pop(self._channels.of(topic), None)
        self._send(b"SUNSUBSCRIBE", topic)

    async def publish(self, messages: Sequence[Message]) -> None:
        layout = await self._primaries.topology.layout()
        commands: dict[Server, list[Command]] = defaultdict(list)
        for message in messages:
            channel = self._channels.of(message.topic)
            commands[layout.owner(channel)].append(
                (b"SPUBLISH", channel, self._channels.encode(message))
            )
        await finish_all(self._primaries.ask(*item) for item in commands.items())

    async def listen(self, hear: Callable[[Heard], None]) -> None:
        def on_reply(reply: Reply) -> None:
            kind, channel, *rest = reply
            if channel not in self._topics:
                return
            if kind == b"ssubscribe":
                hear(Subscribed(self._topics[channel]))
            elif kind == b"smessage" and (news := self._channels.decode(rest[0])):
                # An entry is published before the replicas have it. Reading it waits for them.
                may_be_lost = self._primaries.wait_replicas and isinstance(news, Append)
                hear(Appended(self._topics[channel]) if may_be_lost else news)

        topology = self._primaries.topology
        self._subscriber = Subscriber(topology, await topology.layout())
        try:
            nodes = self._channels.with_own(self._channels.nodes)
            for server in self._subscriber.layout.primaries:
                self._subscriber.send(server, (b"SUBSCRIBE", *nodes))
            for topic in self._topics.values():
                self._send(b"SSUBSCRIBE", topic)
            await self._subscriber.run(on_reply)
        finally:
            self._subscriber = None

    def _send(self, command: bytes, topic: str) -> None:
        if subscriber := self._subscriber:
            server = subscriber.layout.owner(key_of(topic))
            subscriber.send(server, (command, *self._channels.with_own(self._channels.of(topic))))


async def news_of_all_rooms(primaries: Primaries, channels: Channels) -> AsyncGenerator[News, None]:
    """What `Store.news` promises."""
    layout = await primaries.topology.layout()
    subscriber = Subscriber(primaries.topology, layout)
    subscriber.send(layout.owners[0], (b"SUBSCRIBE", channels.all_rooms))
    for server in layout.primaries:
        subscriber.send(server, (b"SUBSCRIBE", channels.all_rooms_wanted))
    unconfirmed = 1 + len(layout.primaries)
    replies = asyncio.Queue[Reply]()
    listening = asyncio.create_task(subscriber.run(replies.put_nowait))
    listening.add_done_callback(lambda _: replies.put_nowait(None))
    try:
        while reply := await replies.get():
            if reply[0] == b"subscribe" and not (unconfirmed := unconfirmed - 1):
                yield Connected()
            elif reply[0] == b"message" and not unconfirmed and (news := channels.decode(reply[2])):
                if isinstance(news, Append) and primaries.wait_replicas:
                    await primaries.fence(layout, key_of(news.room))
                yield news if isinstance(news, Append) else Broadcast(news.data)
        listening.result()
    finally:
        listening.cancel()
        await asyncio.gather(listening, return_exceptions=True)
