"""People with browsers. They do only what a person could: read the screen, tap and type."""

import re
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 320, "height": 640}
TELEVISION = {"width": 1280, "height": 720}

LAN_NAME = "party.test"
"""A name for loopback that the browser does not trust as it trusts localhost."""

ISOLATE = "[\u2068\u2069]?"
"""The unseen marks round a right-to-left name."""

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
async def chromium(path):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=FLAGS)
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

    async def guest(self, name="", beside=None, **options):
        """Someone with a new device, or with a new tab on the device of `beside`."""
        if beside is None:
            self._devices.append(await self._browser.new_context(**self._options | options))
        page = await (beside.page.context if beside else self._devices[-1]).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._note)
        return Guest(page, name)

    async def table(self, game, *names, url=None):
        """A room hosted by the first of `names`, with the others seated."""
        guests = [await self.guest(name) for name in names]
        link = await guests[0].host(url or self.url, game)
        for guest in guests[1:]:
            await guest.join(link)
        return guests

    async def spectator(self, host):
        television = await self.guest(viewport=TELEVISION)
        await television.page.goto(f"{host.link}#watch")
        await television.in_room()
        return television

    def excuse(self, pattern):
        """Forget the complaints that the test brought about on purpose."""
        self.complaints[:] = [line for line in self.complaints if not re.search(pattern, line)]

    async def close(self):
        for device in self._devices:
            await device.close()

    def _note(self, message):
        if message.type == "error":
            self.complaints.append(message.text)


class Guest:
    def __init__(self, page, name):
        self.page = page
        self.name = name
        self.main = page.locator("main")
        self.dialog = page.locator("dialog").last
        self.problem = page.get_by_role("alert")
        self.sockets, self.sent, self.received = [], [], []
        page.on("websocket", self._listen)

    def _listen(self, socket):
        self.sockets.append(socket.url)
        socket.on("framesent", lambda frame: self.sent.append(frame))
        socket.on("framereceived", lambda frame: self.received.append(frame))

    @property
    def link(self):
        return self.page.url.partition("#")[0]

    @property
    def code(self):
        return self.link.rpartition("/")[2]

    def button(self, label):
        """The last of that name, which is the one in the top dialog if there is one."""
        words = (f"{ISOLATE}{re.escape(word)}{ISOLATE}" for word in label.split())
        return self.page.get_by_role("button", name=re.compile(f"^{' '.join(words)}$")).last

    async def tap(self, *labels):
        for label in labels:
            await self.button(label).click()

    async def follow(self, label):
        await self.page.get_by_role("link", name=label).last.click()

    async def sees(self, text):
        await expect(self.main).to_contain_text(text)

    async def in_room(self):
        await expect(self.page.locator(".room")).to_be_visible()

    async def give_name(self):
        await self.page.locator("[name=name]").fill(self.name)

    async def host(self, url, game):
        await self.page.goto(f"{url}/")
        await self.give_name()
        await self.tap(f"Host {game}")
        await self.in_room()
        return await self.page.get_by_label("Invite link", exact=True).input_value()

    async def knock(self, link):
        await self.page.goto(link)
        await self.give_name()
        await self.page.locator("form .primary").click()

    async def join(self, link):
        await self.knock(link)
        await self.in_room()

    async def configure(self, *ticks, **fields):
        """Tick the boxes with these labels, and fill the fields whose labels hold these words."""
        await self.tap("Settings")
        for label in ticks:
            await self.dialog.get_by_label(label, exact=True).check()
        for label, value in fields.items():
            await self.dialog.get_by_label(label).fill(str(value))
        await self.tap("Save")
        await expect(self.dialog).to_be_hidden()

    async def open_seat(self, name):
        await self.page.locator(".seat", has_text=name).click()

    async def peek(self):
        """The two lines of the card, which is left face down."""
        card = self.page.locator("button.card")
        await card.click()
        lines = await self.page.locator(".card.face-up > *").all_inner_texts()
        await card.click()
        return lines

    async def accuse(self, suspect):
        await self.tap("Accuse someone", f"Accuse {suspect.name}", f"Accuse {suspect.name}")

    async def guess(self, location):
        await self.tap("Guess the location", location, "Guess the location")

    async def seconds_left(self):
        minutes, seconds = (await self.page.locator(".clock .countdown").inner_text()).split(":")
        return int(minutes) * 60 + int(seconds)

    async def fits_the_screen(self):
        return await self.page.evaluate(
            """[document.documentElement, ...document.querySelectorAll("dialog")]
                .every((each) => each.scrollWidth <= each.clientWidth)"""
        )
