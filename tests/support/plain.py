"""People at the line-by-line client: in this process, or in one of their own."""

import asyncio
import os
import re
import subprocess
import threading
from contextlib import asynccontextmanager

from gamenight.clients.connection import Timings
from gamenight.clients.launch import Launch
from gamenight.clients.plain import entering
from tests.support.server import GAMENIGHT
from tests.support.waiting import eventually, wait_until

QUICK_RETRIES = Timings(first_retry=0.02, longest_retry=0.1)
PROMPT = "You can type: "


class Transcript:
    """What a client has said."""

    def __init__(self):
        self.lines = []

    def find(self, pattern, start=0):
        """The latest match from line `start` on."""
        matches = (re.search(pattern, line) for line in reversed(self.lines[start:]))
        return next(filter(None, matches), None)

    @property
    def choices(self):
        """What the latest prompt offers."""
        prompt = self.find(f"^{PROMPT}(.*)\\.$")
        return prompt[1].split("; ") if prompt else []

    @property
    def room(self):
        return self.find(r"^Room (\w{5})")[1]

    def __repr__(self):
        return "\n".join(self.lines[-40:])


class Person(Transcript):
    """Stands in for the console."""

    def __init__(self, run, launch, timings, at_keyboard):
        super().__init__()
        self.at_keyboard = at_keyboard
        self.signals = []
        self._typed = asyncio.Queue()
        self._reading = False
        self.task = asyncio.create_task(run(launch, self, timings))

    def say(self, *lines):
        self.lines += lines

    def signal(self, codes):
        self.signals.append(codes)

    async def read_line(self):
        self._reading = True
        try:
            return await self._typed.get()
        finally:
            self._reading = False

    def type_ahead(self, *lines):
        """None ends the input."""
        for line in lines:
            self._typed.put_nowait(line)

    async def types(self, *lines):
        """What was said in answer, once the lines are dealt with."""
        start = len(self.lines)
        self.type_ahead(*lines)
        await self.until(lambda: self._reading and self._typed.empty())
        return "\n".join(self.lines[start:])

    async def hears(self, pattern, start=0):
        return await self.until(lambda: self.find(pattern, start))

    async def until(self, condition):
        try:
            await eventually(lambda: condition() or self.task.done(), timeout=20)
        except AssertionError as failure:
            raise AssertionError(repr(self)) from failure
        if self.task.done():
            self.task.result()
        assert condition(), self
        return condition()

    async def is_killed(self):
        self.task.cancel()
        await asyncio.gather(self.task, return_exceptions=True)


class People:
    def __init__(self, url):
        self.url = url
        self.everyone = []

    def launch(self, run=entering.play, timings=QUICK_RETRIES, at_keyboard=False, **launch):
        person = Person(run, Launch(**{"url": self.url} | launch), timings, at_keyboard)
        self.everyone.append(person)
        return person

    async def play(self, name, **launch):
        person = self.launch(name=name, **launch)
        await person.types()
        return person

    async def watch(self, room):
        return await self.play(None, run=entering.watch, room=room)

    async def table(self, game, *names, settings=(), **launch):
        """The first name hosts."""
        host = await self.play(names[0], game=game, new=True, **launch)
        guests = [await self.play(name, room=host.room, **launch) for name in names[1:]]
        await host.hears(f"^Seats|^{re.escape(names[-1])} joined")
        await host.types(*(f"set {setting}" for setting in settings))
        return [host, *guests]

    async def round_of(self, game, *names, **options):
        table = await self.table(game, *names, **options)
        await table[0].types("start")
        for person in table:
            await person.hears("^Round 1: ")
        return table


@asynccontextmanager
async def people_at(url):
    people = People(url)
    try:
        yield people
    finally:
        await asyncio.gather(*(person.is_killed() for person in people.everyone))


def box_move(transcript):
    """A line that the latest prompt offers to the player with the dice, or None."""
    return next((c for c in transcript.choices if c.startswith(("roll", "close"))), None)


async def finish_box_round(table, number=1):
    def is_over():
        return all(sum(line == "Totals:" for line in p.lines) >= number for p in table)

    while await table[0].until(lambda: is_over() or any(map(box_move, table))) and not is_over():
        mover = next(filter(box_move, table))
        await mover.types(box_move(mover))


class Terminal(Transcript):
    """A real `gamenight` process on pipes. Use it in a `with` block."""

    def __init__(self, *arguments, **environment):
        super().__init__()
        self.process = subprocess.Popen(
            [*GAMENIGHT, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        )
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self):
        for line in self.process.stdout:
            self.lines.append(line.rstrip("\n"))

    def types(self, *lines):
        """Where in the transcript the answer will start."""
        start = len(self.lines)
        print(*lines, sep="\n", file=self.process.stdin, flush=True)
        return start

    def hears(self, pattern, start=0):
        try:
            wait_until(lambda: self.find(pattern, start) or not self._listener.is_alive(), 60)
        except AssertionError as failure:
            raise AssertionError(f"no {pattern} in\n{self}") from failure
        assert self.find(pattern, start), self
        return self.find(pattern, start)

    def exit_code(self):
        self._listener.join(60)
        return self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.exit_code()
        self.process.stdin.close()
        self.process.stdout.close()
