"""Someone with a browser, who does only what a person could: read the screen, tap and type."""

import re

from playwright.async_api import expect

ISOLATE = "[\u2068\u2069]?"
"""The unseen marks round a right-to-left name."""


class Guest:
    def __init__(self, page, name):
        self.page = page
        self.name = name
        self.main = page.locator("main")
        self.dialog = page.locator("dialog").last
        self.dock = page.locator(".dock")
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
        if len(self.page.context.pages) > 1:
            await self.page.bring_to_front()  # A tab at the back draws once a second.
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
        return await self.open_room(game)

    async def open_room(self, game):
        await self.give_name()
        await self.tap(f"Host {game}")
        await self.in_room()
        return await self.page.get_by_label("Invite link", exact=True).input_value()

    async def knock(self, link):
        await self.page.goto(link)
        await self.give_name()
        await self.page.locator("form button").first.click()

    async def join(self, link):
        await self.knock(link)
        await self.in_room()

    async def claim(self, link):
        await self.knock(link)
        await self.tap(f"That is me: I am {self.name}")

    async def add_players(self, *names):
        for name in names:
            await self.tap("Add a player on this device")
            await self.dialog.get_by_label("Their name").fill(name)
            await self.tap("Add")
            await expect(self.dialog).to_be_hidden()

    async def say(self, text):
        """In the chat's dialog, which is left open."""
        if not await self.dialog.count():
            await self.page.locator("header .bubble").click()
        await self.dialog.get_by_label("Say something").fill(text)
        await self.tap("Send")

    async def scroll_to_the_foot(self):
        await self.page.evaluate("scrollTo(0, document.body.scrollHeight)")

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
        card = self.page.locator("button.card").last
        await card.click()
        lines = await self.page.locator(".card.face-up > *").all_inner_texts()
        await card.click()
        return lines

    async def accuse(self, suspect):
        await self.tap("Accuse someone", f"Accuse {suspect.name}", f"Accuse {suspect.name}")

    async def vote(self, word):
        await self.tap(f"Vote {word}")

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
