"""Someone at the same table in the line-by-line terminal client."""

import asyncio
import itertools
import os
import re
from contextlib import asynccontextmanager
from subprocess import PIPE

from tests.clients.browser.play import OTHERS_TURNS_MS
from tests.support.server import GAMENIGHT


@asynccontextmanager
async def typist(link, name):
    command = [*GAMENIGHT, "play", link, "--plain", "--name", name]
    environment = os.environ | {"PYTHONUTF8": "1"}
    process = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, env=environment
    )
    try:
        yield Typist(process, name)
    finally:
        process.kill()
        await process.wait()


class Typist:
    def __init__(self, process, name):
        self._process = process
        self.name = name

    def type(self, line):
        self._process.stdin.write(f"{line}\n".encode())

    async def reads(self, pattern):
        async with asyncio.timeout(OTHERS_TURNS_MS / 1000):
            async for line in self._process.stdout:
                if match := re.search(pattern, line.decode()):
                    return match
        raise AssertionError(f"the terminal closed before saying {pattern}")

    async def take_turn(self):
        """Wait for the dice and play them out, unless the round ends first."""
        cue = rf"(Your roll)|add up to (\d+)\. Open: (.*)\.|{self.name} scores|shut the box"
        while any((heard := await self.reads(cue)).groups()):
            if heard[1]:
                self.type("roll")
                continue
            levers = [int(lever) for lever in heard[3].split(", ")]
            sets = (each for size in range(1, 5) for each in itertools.combinations(levers, size))
            self.type(" ".join(map(str, next(s for s in sets if sum(s) == int(heard[2])))))
