"""What all HTTP answers share: JSON bodies, coded errors and protective headers."""

from http import HTTPStatus

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from gamenight.schemas.decks import DeckError
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.store.log import StoreUnavailable

STATUSES: dict[str, HTTPStatus] = {
    ErrorCode.FOREIGN_ORIGIN: HTTPStatus.FORBIDDEN,
    ErrorCode.NO_SUCH_ROOM: HTTPStatus.NOT_FOUND,
    ErrorCode.NO_SUCH_ROUND: HTTPStatus.NOT_FOUND,
    ErrorCode.NO_SUCH_EVENING: HTTPStatus.NOT_FOUND,
    DeckError.TOO_BIG: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    ErrorCode.TOO_FAST: HTTPStatus.TOO_MANY_REQUESTS,
    ErrorCode.TOO_MANY_GUESSES: HTTPStatus.TOO_MANY_REQUESTS,
    ErrorCode.TOO_MANY_REPLAYS: HTTPStatus.SERVICE_UNAVAILABLE,
    ErrorCode.NEWER_RELEASE: HTTPStatus.SERVICE_UNAVAILABLE,
    ErrorCode.ROOM_DAMAGED: HTTPStatus.INTERNAL_SERVER_ERROR,
    ErrorCode.STORE_UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
}

PROTECTIVE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # An invite link holds the room's code.
    "Referrer-Policy": "no-referrer",
}


def store_unavailable() -> Refusal:
    return Refusal(ErrorCode.STORE_UNAVAILABLE, retry_ms=1000)


def json_response(body: msgspec.Struct | bytes, status: int = HTTPStatus.OK) -> web.Response:
    encoded = body if isinstance(body, bytes) else msgspec.json.encode(body)
    return web.Response(body=encoded, status=status, content_type="application/json")


def attachment(filename: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{filename}"'}


@web.middleware
async def coded_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except StoreUnavailable:
        return _error_response(store_unavailable())
    except Refusal as refusal:
        return _error_response(refusal)
    except (ConnectionError, web.RequestPayloadError):
        return _error_response(Refusal(ErrorCode.MALFORMED, reason="the request was cut short"))


async def protect(request: web.Request, response: web.StreamResponse) -> None:
    if not isinstance(response, web.WebSocketResponse):
        response.headers.update(PROTECTIVE_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")


def _error_response(refusal: Refusal) -> web.Response:
    return json_response(refusal.as_error(), STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST))
