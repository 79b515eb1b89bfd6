"""A table whose log was put straight into the store. Every way in checks what the room shows."""

import secrets
from collections.abc import Sequence

from bench.harness import BenchError
from bench.harness.logs import Log
from bench.harness.tables.gamenight import HOST_SEAT, GamenightTable
from bench.harness.tables.table import PLAYERS
from gamenight.schemas.protocol import PROTOCOL_VERSION, Join, Resume


class StoredTable(GamenightTable):
    def __init__(self, ports: Sequence[int], seed: int, code: str, log: Log) -> None:
        super().__init__(ports, seed)
        self.code = code
        self.log = log
        self.step = len(log.entries)
        self._tokens = list(log.tokens)

    async def dial(self) -> None:
        """Open one socket ahead of time, so that its handshake is no part of what is measured."""
        self.close()
        await self.connect(HOST_SEAT, "/ws")

    async def return_as_host(self) -> None:
        """Enter by the socket from `dial`."""
        host = Resume(PROTOCOL_VERSION, self._tokens[HOST_SEAT], self.code)
        await self._ask_to_enter(HOST_SEAT, host)
        self._check()

    async def join_as_newcomer(self) -> float:
        """Take a new seat by the socket from `dial`, and return the seconds to the first view."""
        newcomer = Join(PROTOCOL_VERSION, secrets.token_urlsafe(16), f"No. {self.step}", self.code)
        seconds = await self._ask_to_enter(HOST_SEAT, newcomer)
        self.step += 1
        self._check()
        return seconds

    async def resume(self, seats: int = PLAYERS) -> None:
        await super().resume(seats)
        self._check()

    def _check(self) -> None:
        shown, stored = (self.seen[HOST_SEAT], self.finished_rounds), (self.step, self.log.rounds)
        if shown != stored:
            raise BenchError(f"Room {self.code} shows the step and round {shown}, not {stored}.")
