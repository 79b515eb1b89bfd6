"""One Chromium, and the devices and players that a test puts round a table."""

import json
import re
from contextlib import asynccontextmanager

import aiohttp
from playwright.async_api import async_playwright, expect

from tests.clients.browser.extra import Extra
from tests.clients.browser.guest import Guest

PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 320, "height": 640}
SMALLEST_PHONE = {"width": 320, "height": 568}
TELEVISION = {"width": 1280, "height": 720}

LAN_NAME = "party.test"
"""A name for loopback that the browser does not trust as it trusts localhost."""

SKIP_ANIMATIONS = """addEventListener("animationstart", ({ target }) => {
    for (const animation of target.getAnimations()) animation.finish();
})"""
"""A new button ignores taps for a moment, which adds up over hundreds of taps."""

PATIENCE_MS = 30_000
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    # The first two start a renderer for each window's address bar, which no test looks at.
    # The rest are from Playwright's own list, which this flag replaces.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,PaintHolding,"
    "HttpsFirstBalancedModeAutoEnable,DestroyProfileOnBrowserClose,MediaRouter,OptimizationHints,"
    "NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,LensOverlay,Translate",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
]

expect.set_options(timeout=PATIENCE_MS)


@asynccontextmanager
async def chromium(path, **options):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=FLAGS, **options)
        yield browser
        await browser.close()


class Party:
    """Hands out devices, and notes whatever any of their consoles complains of."""

    def __init__(self, browser, url, **device_options):
        self.url = url
        self.complaints = []
        self._browser = browser
        self._options = {"viewport": PHONE, "reduced_motion": "reduce", **device_options}
        self._devices = []
        self._extras = []
        self._http = aiohttp.ClientSession()

    async def guest(self, name="", beside=None, *, animated=False, **options):
        """Someone with a new device, or with a new tab on the device of `beside`."""
        if beside is None:
            self._devices.append(await self._browser.new_context(**self._options | options))
        page = await (beside.page.context if beside else self._devices[-1]).new_page()
        if not animated:
            await page.add_init_script(SKIP_ANIMATIONS)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._note)
        return Guest(page, name)

    async def table(self, game, *people, url=None):
        """A room hosted by the first of `people`, with the others seated. A name gets a phone."""
        host, *others = [await self._person(each) for each in people]
        if isinstance(host, Extra):
            game_id = game.lower().replace(" ", "-")
            await self._enter(host, url or self.url, "create", game=game_id)
        else:
            await host.host(url or self.url, game)
        await self.seat(host.link, *others)
        return [host, *others]

    async def seat(self, link, *people):
        url, _, code = link.rpartition("/")
        for person in people:
            if isinstance(person, Extra):
                await self._enter(person, url, "join", room=code)
            else:
                await person.join(link)

    async def phone_for(self, extra):
        """A phone that has an extra's seat, for when the deal decides whose screen matters."""
        entrance = {"type": "resume", "token": extra.token, "room": extra.code}
        seat = json.dumps({"name": extra.name, "entrance": entrance})
        guest = await self.guest(extra.name)
        await guest.page.add_init_script(
            f"sessionStorage['gamenight.seat.{extra.code}'] = JSON.stringify({seat})"
        )
        await guest.page.goto(extra.link)
        await guest.in_room()
        return guest

    async def spectator(self, host, viewport=TELEVISION, **options):
        """Someone who only watches, on a television unless the screen is too small for that."""
        spectator = await self.guest(viewport=viewport, **options)
        await spectator.page.goto(f"{host.link}#watch")
        await expect(spectator.page.locator(".tv, .room")).to_be_visible()
        return spectator

    def excuse(self, pattern):
        """Forget the complaints that the test brought about on purpose."""
        self.complaints[:] = [line for line in self.complaints if not re.search(pattern, line)]

    async def close(self):
        for extra in self._extras:
            await extra.go_home()
        await self._http.close()
        for device in self._devices:
            await device.close()

    async def _person(self, who):
        return await self.guest(who) if isinstance(who, str) else who

    async def _enter(self, extra, url, kind, **fields):
        await extra.attend(self._http, url)
        self._extras.append(extra)
        assert (await extra.enter(kind, name=extra.name, **fields))["type"] == "view"

    def _note(self, message):
        if message.type == "error":
            self.complaints.append(message.text)
