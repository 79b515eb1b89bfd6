"""Runs a case against the Python connection, on a socket that the case scripts."""

import asyncio
import json
from unittest.mock import patch

import aiohttp
import msgspec

from gamenight.clients.connection import Connection
from gamenight.clients.session import Session
from gamenight.schemas.protocol import AnyCommand, Entrance

A_MOMENT = 1e-6


class ScriptedSocket:
    """It stands for each of the client's sockets in turn."""

    def __init__(self):
        self.inbox = asyncio.Queue()
        self.frames = []

    async def open(self, *_, **__):
        return self

    async def receive(self, _timeout):
        return await self.inbox.get()

    async def send_frame(self, frame, _kind):
        self.frames.append(json.loads(frame))

    async def close(self):
        pass

    def deliver(self, kind, data):
        self.inbox.put_nowait(aiohttp.WSMessage(kind, data, None))


async def play(case):
    socket, observed, fates, ids = ScriptedSocket(), [], [], {}
    session = Session(msgspec.convert({**case["entrance"], "protocol": 1}, Entrance))
    connection = Connection("http://127.0.0.1", session, lambda _: None)
    with patch.object(aiohttp.ClientSession, "ws_connect", socket.open):
        running = asyncio.create_task(connection.run())
        for step in case["steps"]:
            await asyncio.sleep(step.get("wait", 0) / 1000 + A_MOMENT)
            for label, command in step.get("act", {}).items():
                connection.send(msgspec.convert(command, AnyCommand)).add_done_callback(
                    lambda fate, label=label: fates.append([label, fate.result() is None])
                )
                *_, ids[label] = session.unsettled
            if message := step.get("receive"):
                own = {key: ids[message[key]] for key in ("id", "ack") if key in message}
                socket.deliver(aiohttp.WSMsgType.TEXT, json.dumps(message | own))
            if code := step.get("close"):
                socket.deliver(aiohttp.WSMsgType.CLOSE, code)
                await asyncio.sleep(1)
            if "expect" in step:
                ended = running.exception().code if running.done() else None
                view = json.loads(msgspec.json.encode(session.view))
                observed.append(
                    {"frames": socket.frames[:], "fates": fates[:], "ended": ended, "view": view}
                )
                socket.frames.clear()
                fates.clear()
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)
    return observed
