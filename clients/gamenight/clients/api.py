"""The server's HTTP routes. Every failure is a `Refusal`."""

import asyncio
from http import HTTPStatus
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

import aiohttp

from gamenight.clients.exports import parse_export
from gamenight.clients.problems import Problem
from gamenight.clients.wire import UNREADABLE, decode_answer
from gamenight.schemas.decks import Deck, DeckList, DeckReading
from gamenight.schemas.errors import Error, ErrorCode, Refusal
from gamenight.schemas.evening import Evening
from gamenight.schemas.history import EveningList, Standings
from gamenight.schemas.info import ServerInfo
from gamenight.schemas.replay import Replay, RoundList

T = TypeVar("T")

NETWORK_ERRORS = (aiohttp.ClientError, OSError, UnicodeError)
"""Time-outs are among the OSErrors, and a host name that cannot be encoded is a UnicodeError."""

_TIMEOUT = aiohttp.ClientTimeout(connect=10, sock_read=60)
_PATIENCE_MS = 10_000
"""How long, in all, to wait for a server that asks for fewer requests."""


def refusal_from(error: Error) -> Refusal:
    refusal = Refusal(error.code, retry_ms=error.retry_ms)
    refusal.details = error.details
    return refusal


def explain(failure: Exception, url: str) -> Refusal:
    """A network failure, by its cause."""
    match failure:
        case aiohttp.ClientConnectorCertificateError():
            return Refusal(Problem.BAD_CERTIFICATE, url=url)
        case aiohttp.WSServerHandshakeError(status=HTTPStatus.UPGRADE_REQUIRED):
            return Refusal(Problem.NO_WEBSOCKET, url=url)
        case aiohttp.ClientResponseError(status=status):
            return Refusal(Problem.NOT_GAMENIGHT, url=url, status=status)
        case aiohttp.ClientSSLError():
            cause = "tls"
        case aiohttp.ClientConnectorDNSError() | aiohttp.InvalidURL() | UnicodeError():
            cause = "name"
        case TimeoutError():
            cause = "silent"
        case aiohttp.ClientConnectorError():
            cause = "refused"
        case _:
            cause = "cut"
    return Refusal(Problem.UNREACHABLE, url=url, cause=cause)


class Via(NamedTuple):
    """How a client that acts for someone else reaches the server: at `url`, from their `address`.

    The server's usual address is then only the name that players are shown.
    """

    url: str
    address: str


def dialled(url: str, via: Via | None) -> tuple[str, dict[str, str]]:
    """The address to dial, and the headers to send."""
    return (via.url, {"X-Forwarded-For": via.address}) if via else (url, {})


class Api:
    def __init__(self, url: str, via: Via | None = None) -> None:
        self.url = url
        self.via = via

    async def info(self) -> ServerInfo:
        return await self._json("info", ServerInfo)

    async def rounds(
        self, room: str, page: int | None = None, evening: Evening | None = None
    ) -> RoundList:
        """One page of the room's rounds or of an evening's, or else all of them."""
        query = {"page": page} if page else {}
        query |= {"first": evening.first_round, "last": evening.last_round} if evening else {}
        return await self._json(f"rooms/{room}/rounds?{urlencode(query)}".rstrip("?"), RoundList)

    async def standings(self, room: str, page: int = 1) -> Standings:
        return await self._json(f"rooms/{room}/standings?page={page}", Standings)

    async def evenings(self, room: str, page: int = 1) -> EveningList:
        return await self._json(f"rooms/{room}/evenings?page={page}", EveningList)

    async def evening(self, room: str, number: int) -> Evening:
        return await self._json(f"rooms/{room}/evenings/{number}", Evening)

    async def replay(self, room: str, number: int) -> Replay:
        return await self._json(f"rooms/{room}/rounds/{number}", Replay)

    async def export(self, room: str) -> bytes:
        body = await self._fetch(f"rooms/{room}/export")
        if body and not body.startswith(b"{"):  # Such as a login page, which answers any address.
            raise Refusal(Problem.NOT_GAMENIGHT, url=self.url, status=200)
        return body

    async def replays(self, room: str) -> list[Replay]:
        return parse_export(await self.export(room), source=f"{self.url}/{room}")

    async def decks(self) -> DeckList:
        return await self._json("decks", DeckList)

    async def check_deck(self, file: bytes) -> DeckReading:
        return await self._json("decks/check", DeckReading, file)

    async def room_deck(self, room: str) -> Deck:
        return await self._json(f"rooms/{room}/deck", Deck)

    async def room_deck_csv(self, room: str) -> bytes:
        return await self._fetch(f"rooms/{room}/deck.csv")

    async def _json(self, route: str, kind: type[T], upload: bytes | None = None) -> T:
        return self._read(await self._fetch(route, upload), kind, status=200)

    async def _fetch(self, route: str, upload: bytes | None = None) -> bytes:
        waited = 0
        while True:
            try:
                return await self._request(route, upload)
            except Refusal as refusal:
                waited += (wait := refusal.retry_ms or 0)
                if refusal.code != ErrorCode.TOO_FAST or not wait or waited > _PATIENCE_MS:
                    raise
            await asyncio.sleep(wait / 1000)

    async def _request(self, route: str, upload: bytes | None) -> bytes:
        server, headers = dialled(self.url, self.via)
        method, url = "GET" if upload is None else "POST", f"{server}/api/{route}"
        try:
            request = aiohttp.request(method, url, data=upload, headers=headers, timeout=_TIMEOUT)
            async with request as response:
                body = await response.read()
        except NETWORK_ERRORS as failure:
            raise explain(failure, self.url) from failure
        if not response.ok:
            raise refusal_from(self._read(body, Error, response.status))
        return body

    def _read(self, body: bytes, kind: type[T], status: int) -> T:
        try:
            return decode_answer(body, kind)
        except UNREADABLE as failure:
            raise Refusal(Problem.NOT_GAMENIGHT, url=self.url, status=status) from failure
