"""Addresses that no route knows: invite links that were added to, and all the rest."""

import re
from collections.abc import Awaitable
from http import HTTPStatus

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from gamenight.schemas.codes import CODE_PATTERN
from gamenight.server.web.config import Config

NOT_FOUND_PAGE = "not-found.html"
ROOT_BLANK = b"{root}"
"""In that page of the site, it stands for the way to the first page."""

# Some apps escape the # before a page such as `watch`, which makes it a part of the path.
_INVITE = re.compile(f"/(?P<code>{CODE_PATTERN})(?P<page>#[a-z0-9-]+)?")


def stray_addresses(config: Config) -> Middleware:
    page = config.site.get(NOT_FOUND_PAGE)

    @web.middleware
    def catch(request: web.Request, handler: Handler) -> Awaitable[web.StreamResponse]:
        """Not a coroutine, which every open websocket would keep in memory."""
        is_stray = isinstance(request.match_info.http_exception, web.HTTPNotFound)
        if is_stray and page and request.method in (hdrs.METH_GET, hdrs.METH_HEAD):
            path = _within(config.sub_path, request.path)
            if not path.startswith("/api/"):
                return lead_on(request, path, page)
        return handler(request)

    async def lead_on(request: web.Request, path: str, page: bytes) -> web.Response:
        # A proxy may have taken a prefix off unseen, so only a relative address is sure to be
        # right. An escaped slash is no level to a browser.
        depth = _within(config.sub_path, request.rel_url.raw_path).count("/") - 1
        root = "../" * depth or "./"
        if invite := _INVITE.match(path):
            raise web.HTTPFound(f"{root}{invite['code'].upper()}{invite['page'] or ''}")
        body = page.replace(ROOT_BLANK, root.encode())
        return web.Response(
            body=body, status=HTTPStatus.NOT_FOUND, content_type="text/html", charset="utf-8"
        )

    return catch


def _within(sub_path: str, path: str) -> str:
    return path.removeprefix(sub_path) if path.startswith(f"{sub_path}/") else path
