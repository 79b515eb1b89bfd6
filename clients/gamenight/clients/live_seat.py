"""A place in a room, as a script holds it. A task of its own keeps it connected."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec

from gamenight.clients.api import Api, refusal_from
from gamenight.clients.changes import Changes, Reader
from gamenight.clients.connection import STANDARD_TIMINGS, Connection, Status, Timings
from gamenight.clients.problems import Problem
from gamenight.clients.session import Session
from gamenight.clients.words import Words
from gamenight.schemas.base import Command
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.history import Career
from gamenight.schemas.protocol import Act, Entrance, Notices, ServerMessage, Update, View, Welcome
from gamenight.schemas.replay import Replay
from gamenight.schemas.room import Leave

GIVE_UP_SECONDS = 120

_CLOSED = "The seat has been left, or its `connect` block has ended."


class LiveSeat:
    """Made by `connect`. Whoever makes one directly must `open` and `close` it.

    A first connection that fails is an error, unless the server is `known` to exist.
    """

    def __init__(
        self,
        url: str,
        entrance: Entrance,
        *,
        give_up: float | None = GIVE_UP_SECONDS,
        on_status: Callable[[Status], None] | None = None,
        timings: Timings = STANDARD_TIMINGS,
        known: bool = False,
    ) -> None:
        self._session = Session(entrance)
        self._connection = Connection(url, self._session, self._hear, timings, known=known)
        self._api = Api(url)
        self._changes = Changes()
        self._on_status = on_status
        self._give_up = give_up
        self._time_to_enter = None if give_up is None else max(give_up, timings.patience)
        self._offline_limit: asyncio.Timeout | None = None
        self._running: asyncio.Task[None] | None = None
        self._was_away = False
        self._asked_to_leave = False
        self._has_left = False

    @property
    def view(self) -> View:
        """The latest view."""
        assert self._changes.latest is not None, "the seat is not open"
        return self._changes.latest

    @property
    def link(self) -> str:
        """The room's invite link."""
        return self._session.invite_link(self._connection.url)

    def __aiter__(self) -> AsyncIterator[View]:
        """The latest view, and then each change. Each has the notices since the one before."""
        return Reader(self._changes)

    async def act(self, command: Command, *, step: int | None = None) -> Act:
        """Returns what was sent once it is stored, or raises a `Refusal`.

        The command answers the view whose `seq` is `step`, by default the latest. Cancelling stops
        the wait, but does not take the command back.
        """
        assert self._running is not None, "the seat is not open"
        with worded_refusals():
            _check_sendable(command)
            if self._running.done():
                raise self._failure() or RuntimeError(_CLOSED)
            self._asked_to_leave |= isinstance(command, Leave)
            fate = self._connection.send(command, step)
            act = next(reversed(self._session.unsettled.values()))
            outcomes: list[asyncio.Future[Any]] = [fate, self._running]
            await asyncio.wait(outcomes, return_when=asyncio.FIRST_COMPLETED)
            if fate.done():
                if error := fate.result():
                    raise refusal_from(error)
            elif not (self._has_left and isinstance(command, Leave)):
                raise self._failure() or RuntimeError(_CLOSED)
            return act

    async def leave(self) -> None:
        """Give up the seat, if there is one, and end every loop over it."""
        while self._changes.latest and self.view.you and not self._has_left:
            try:
                await self.act(Leave())
                self._has_left = True
            except Refusal as refusal:
                self._has_left = refusal.code == ErrorCode.NO_SEAT
                # It is stale when a round starts or ends at that very moment.
                if refusal.code not in (ErrorCode.NO_SEAT, ErrorCode.STALE):
                    raise
        await self.close()

    async def replays(self) -> list[Replay]:
        """The room's finished rounds, oldest first."""
        with worded_refusals():
            return await self._api.replays(self.view.room.code)

    async def standings(self) -> list[Career]:
        """Everyone who has finished a round in the room, by most rounds won."""
        with worded_refusals():
            first = await self._api.standings(self.view.room.code)
            rest = [await self._api.standings(first.room, n) for n in range(2, first.pages + 1)]
        return [career for page in (first, *rest) for career in page.players]

    async def open(self) -> None:
        """Returns once there is a view, or raises a `Refusal`."""
        self._running = asyncio.create_task(self._stay_connected())
        self._running.add_done_callback(lambda _: self._changes.end(self._failure()))
        await self._changes.wait_beyond(0)

    async def close(self, *, leave_within: float = 0) -> None:
        """Disconnect, after trying for `leave_within` seconds to give up the seat."""
        if self._running is None:
            return
        try:
            if leave_within and not self._running.done():
                with suppress(Refusal, TimeoutError):
                    async with asyncio.timeout(leave_within):
                        await self.leave()
        finally:
            self._running.cancel()
            await asyncio.wait([self._running])

    async def _stay_connected(self) -> None:
        with worded_refusals():
            try:
                async with asyncio.timeout(self._time_to_enter) as self._offline_limit:
                    await self._connection.run()
            except TimeoutError as failure:
                url, seconds = self._connection.url, round(self._give_up or 0)
                raise Refusal(Problem.SERVER_GONE, url=url, seconds=seconds) from failure
            except Refusal as refusal:
                # If the acknowledgement was lost, this is the only sign that leaving worked.
                if not (self._asked_to_leave and refusal.details.get("why") == "left"):
                    raise
                self._has_left = True

    def _failure(self) -> BaseException | None:
        """Why the connection ended, unless the script itself ended it."""
        assert self._running is not None
        return None if self._running.cancelled() else self._running.exception()

    def _hear(self, event: ServerMessage | Status) -> None:
        before, view = self._changes.latest, self._session.view
        match event:
            case Welcome():
                self._was_away = before is not None
            case View() | Update() | Notices() if view:
                # A node that finds itself far behind the log sends just the outcome.
                leapt = before and not view.notices and view.seq - before.seq not in (0, 1)
                self._changes.add(view, after_gap=self._was_away or bool(leapt))
                self._was_away = False
            case str():
                self._follow(event)
            case _:
                pass

    def _follow(self, status: Status) -> None:
        limit = self._offline_limit
        if limit and self._give_up is not None and not limit.expired():
            give_up_at = asyncio.get_running_loop().time() + self._give_up
            limit.reschedule(None if status == "online" else give_up_at)
        if self._on_status:
            self._on_status(status)


@contextmanager
def worded_refusals() -> Iterator[None]:
    """A script's author reads a traceback, where a bare code would not say enough."""
    try:
        yield
    except Refusal as refusal:
        refusal.args = (f"{refusal.code}: {Words().error(refusal)}",)
        raise


def _check_sendable(command: object) -> None:
    """What cannot be encoded must fail its caller, and not the connection that all tasks share."""
    if not isinstance(command, Command):
        raise TypeError(f"act() takes a command, such as Start(), and not {command!r}.")
    try:
        msgspec.json.encode(command)
    except UnicodeError as failure:
        raise Refusal(ErrorCode.TEXT_UNSAFE) from failure
