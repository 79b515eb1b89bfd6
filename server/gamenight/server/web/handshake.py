"""Which requests may become a websocket. The usual cause of a refusal is a proxy's settings."""

from aiohttp import hdrs, web

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.text import printable
from gamenight.server.web.caller import dialled_host, is_own_url
from gamenight.server.web.config import Config
from gamenight.server.web.responses import json_response
from gamenight.server.web.sparse_log import SparseLog

PASS_UPGRADE = (
    "Have the proxy pass websockets. In nginx: proxy_http_version 1.1;"
    ' proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade";'
)
PASS_HOST = (
    "Set --public-url to the address that players use, or have the proxy pass Host."
    " In nginx: proxy_set_header Host $http_host;"
)
LONGEST_QUOTE = 100


class Handshakes:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._log = SparseLog()

    def refusal_of(self, request: web.Request) -> web.Response | None:
        """nginx has both faults by default, so the log names both at once."""
        headers, origin = request.headers, request.headers.get(hdrs.ORIGIN)
        is_upgrade = (
            headers.get(hdrs.UPGRADE, "").strip().lower() == "websocket"
            and "upgrade" in headers.get(hdrs.CONNECTION, "").lower()
        )
        # A proxy passes the key on, which tells a spoilt handshake from a mere visit.
        if not is_upgrade and hdrs.SEC_WEBSOCKET_KEY in headers:
            self._log.warn("A websocket came without its Upgrade header. %s", PASS_UPGRADE)
        if origin is not None and not is_own_url(origin, request, self._config):
            self._log.warn(
                "Refused a websocket from a page at %s, which came with the Host %s."
                " If that page is this server's, a proxy rewrites Host. %s",
                printable(origin[:LONGEST_QUOTE]),
                printable(dialled_host(request, self._config)[:LONGEST_QUOTE]),
                PASS_HOST,
            )
            return json_response(Refusal(ErrorCode.FOREIGN_ORIGIN).as_error(), 403)
        return None if is_upgrade else _upgrade_required()


def _upgrade_required() -> web.Response:
    reason = "this route takes only a websocket, and a proxy must pass the Upgrade header"
    response = json_response(Refusal(ErrorCode.MALFORMED, reason=reason).as_error(), 426)
    response.headers[hdrs.UPGRADE] = "websocket"
    return response
