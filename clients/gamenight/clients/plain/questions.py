"""What is asked at the door. A pipe holds commands, so it is never asked."""

import getpass
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gamenight.clients.device import Device
from gamenight.clients.evening_words import room_name
from gamenight.clients.known_rooms import KnownRoom
from gamenight.clients.plain.console import Console
from gamenight.clients.plain.verbs import matching
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal
from gamenight.schemas.games import GAME_IDS
from gamenight.schemas.room import MAX_NAME
from gamenight.schemas.text import clean_text

ROOMS_TO_A_PAGE = 5


@dataclass(frozen=True)
class Questions:
    console: Console
    words: Words
    device: Device

    async def name(self) -> str:
        usual = self.device.folder.preferences().name or self.device.suggested_name
        if not self.console.at_keyboard:
            return usual or _login_name()
        question = self.words("plain.ask-name-again" if usual else "plain.ask-name", name=usual)
        return await self.answer(question) or usual or ""

    async def another_name(self) -> str:
        while True:
            try:
                return clean_text(await self.answer(self.words("client.another-name")), MAX_NAME)
            except Refusal as refusal:
                self.console.say(self.words.error(refusal))

    async def game_or_room(self) -> str | KnownRoom:
        """The game of a new room, or one of the rooms that this device has sat in."""
        if not self.console.at_keyboard:
            return GAME_IDS[0]
        words, rooms, first = self.words, self.device.rooms.latest_first(), 0
        choices: list[str | KnownRoom] = [*GAME_IDS, *rooms]
        spelled = [(str(at), each) for at, each in enumerate(choices, 1)]
        spelled += [(words.show(game, "game"), game) for game in GAME_IDS]
        games = [
            f"  {at} {words.show(game, 'game')}: {words(f'tagline.{game}')}"
            for at, game in enumerate(GAME_IDS, 1)
        ]
        question = words("plain.ask-game", command=self.device.command_to_join(words("plain.code")))
        while True:
            typed = await self.answer(question, *games, *self._rooms(rooms, first))
            if typed.lower() == "more":
                first = first + ROOMS_TO_A_PAGE if first + ROOMS_TO_A_PAGE < len(rooms) else 0
            elif len(fitting := matching(typed.replace("-", " "), spelled)) == 1:
                return fitting[0]

    async def which(self, situation: str, choices: Mapping[str, str]) -> str | None:
        """The key of the choice, or None if the player cancels."""
        labels = [*choices.values(), self.words("word.cancel")]
        listed = [f"  {number} {label}" for number, label in enumerate(labels, 1)]
        keys = {str(number): key for number, key in enumerate([*choices, None], 1)}
        self.console.say(situation)
        while (typed := await self.answer(self.words("plain.ask-number"), *listed)) not in keys:
            pass
        return keys[typed]

    async def whether(self, question: str) -> bool:
        """Anything but a clear yes is a no."""
        typed = await self.answer(self.words("plain.ask-yes-or-no", question=question))
        return typed.lower() in ("yes", "y", "ok", self.words("word.yes").lower())

    async def answer(self, *question: str) -> str:
        self.console.say(*question)
        line = await self.console.read_line()
        if line is None:
            raise EOFError
        return line

    def _rooms(self, rooms: Sequence[KnownRoom], first: int) -> list[str]:
        """One page of them, numbered on from the games."""
        words, page = self.words, rooms[first : first + ROOMS_TO_A_PAGE]
        lines = [
            f"  {at} {room_name(room.code, room.title, words)}, {words.date(room.sat_at)}"
            for at, room in enumerate(page, len(GAME_IDS) + first + 1)
        ]
        more = [words("plain.more-rooms")] if first + len(page) < len(rooms) else []
        return [words("plain.your-rooms"), *lines, *more] if lines else []


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return Words()("word.player")
