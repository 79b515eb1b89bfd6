"""An SSH door on loopback, in this process, and guests who come with the real OpenSSH client."""

import asyncio
import os
import socket
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import asyncssh

from gamenight.clients.ssh.door import host_key, open_door
from gamenight.clients.ssh.settings import DoorSettings
from tests.support.needs import need
from tests.support.waiting import eventually


def new_key(path):
    key = asyncssh.generate_private_key("ssh-ed25519")
    path.touch(mode=0o600)
    key.write_private_key(path)
    key.write_public_key(path.with_suffix(".pub"))
    return path


def ssh(port, known_hosts, key=None):
    """The command, up to the address. It reads nothing from the developer's own ~/.ssh."""
    options = [
        f"UserKnownHostsFile={known_hosts}",
        "GlobalKnownHostsFile=/dev/null",
        "StrictHostKeyChecking=accept-new",
        "IdentitiesOnly=yes",
        f"IdentityFile={key or 'none'}",
        *([] if key else ["PubkeyAuthentication=no"]),
    ]
    program = need("ssh", install="install OpenSSH's client")
    return [program, "-F", "/dev/null", "-p", str(port), *(f"-o{each}" for each in options)]


def guest_processes(data_dir):
    """The environment of each process that runs in a guest's folder. Linux only."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "cwd").readlink().is_relative_to(data_dir):
                pairs = (process / "environ").read_text().split("\0")
                found.append(dict(pair.split("=", 1) for pair in pairs if pair))
        except OSError:
            continue
    return found


class Visitor:
    """One run of `ssh`, on pipes."""

    def __init__(self, process):
        self.process = process
        self.said = ""
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self):
        while output := await self.process.stdout.read(1 << 16):
            self.said += output.decode(errors="replace")

    def types(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    async def hears(self, text):
        await eventually(lambda: text in self.said or self._listening.done(), timeout=30)
        assert text in self.said

    async def ends(self):
        """The exit status, after the end of input."""
        self.process.stdin.close()
        await asyncio.wait_for(asyncio.shield(self._listening), 30)
        return await self.process.wait()

    async def is_killed(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.ends()


class Door:
    def __init__(self, folder, port, stack):
        self.data_dir = folder / "door"
        self.port = port
        self.known_hosts = folder / "known_hosts"
        self._folder = folder
        self._stack = stack

    def key(self, name):
        path = self._folder / f"{name}_key"
        return path if path.exists() else new_key(path)

    async def visit(self, login, *command, key=None, options=(), **environment):
        process = await asyncio.create_subprocess_exec(
            *ssh(self.port, self.known_hosts, key),
            *options,
            f"{login}@127.0.0.1",
            *command,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            env={"PATH": os.environ["PATH"], "HOME": str(self._folder)} | environment,
        )
        visitor = Visitor(process)
        self._stack.push_async_callback(visitor.is_killed)
        return visitor


@asynccontextmanager
async def door_to(url, folder, **limits):
    async with AsyncExitStack() as stack:
        listener = socket.create_server(("127.0.0.1", 0))
        door = Door(folder, listener.getsockname()[1], stack)
        door.data_dir.mkdir(exist_ok=True)
        settings = DoorSettings(url=url, data_dir=door.data_dir, **limits)
        await stack.enter_async_context(open_door(listener, host_key(door.data_dir), settings))
        yield door
