"""The names of the Pub/Sub channels, and the form of what is sent on them.

A topic's channel is sharded, and has the same slot as the room's stream. So the script that
appends an entry can publish it too, and in a Cluster no other shard hears of it.

A message is the sender's id and then one of these:

    e ROOM SEQ-CHECKSUM DATA    an entry, after the head that it follows
    m TOPIC - DATA              anything else
"""

import secrets

from gamenight.server.store.log import Append, Head
from gamenight.server.store.pubsub import Message
from gamenight.server.store.redis.address import Address
from gamenight.server.store.redis.keys import key_of


class Channels:
    def __init__(self, address: Address) -> None:
        self.sender = secrets.token_hex(8).encode()
        # Pub/Sub ignores database numbers, so the names have to keep databases apart.
        self.all_rooms = f"gamenight:news:{address.database}".encode()
        self.all_rooms_wanted = self.all_rooms + b":wanted"
        """Whoever listens to `all_rooms` subscribes to this on every primary. Nothing is sent."""
        self.nodes = self.all_rooms + b":nodes"
        """Likewise for whoever listens by topic. A lone node need not ask who has a room open."""

    def of(self, topic: str) -> bytes:
        return b"%b:{%b}" % (self.all_rooms, key_of(topic))

    def with_own(self, channel: bytes) -> tuple[bytes, bytes]:
        """The channel, and a channel of this node's own on which nothing is ever sent.

        The append script counts the subscribers of both, to tell whether any other node listens.
        """
        return channel, channel + self.sender

    def encode(self, message: Message) -> bytes:
        return b"%b m %b - %b" % (self.sender, message.topic.encode(), message.data)

    def decode(self, payload: bytes) -> Append | Message | None:
        """None if this node sent it, or if no node did."""
        if payload.startswith(self.sender):
            return None
        try:
            _, kind, topic, after, data = payload.split(b" ", 4)
            if kind == b"e":
                seq, checksum = after.split(b"-")
                return Append(topic.decode(), Head(int(seq), int(checksum)), data)
            return Message(topic.decode(), data) if kind == b"m" else None
        except ValueError:
            return None
