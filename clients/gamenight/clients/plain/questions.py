"""What is asked at the door. A pipe holds commands, so it is never asked."""

import getpass
from collections.abc import Mapping
from dataclasses import dataclass

from gamenight.clients.plain.console import Console
from gamenight.clients.plain.verbs import matching
from gamenight.clients.state import preferences
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal
from gamenight.schemas.games import GAME_IDS
from gamenight.schemas.room import MAX_NAME
from gamenight.schemas.text import clean_text


@dataclass(frozen=True)
class Questions:
    console: Console
    words: Words

    async def name(self) -> str:
        usual = preferences().name
        if not self.console.at_keyboard:
            return usual or _login_name()
        question = self.words("plain.ask-name-again" if usual else "plain.ask-name", name=usual)
        return await self._answer(question) or usual or ""

    async def another_name(self) -> str:
        while True:
            try:
                return clean_text(await self._answer(self.words("client.another-name")), MAX_NAME)
            except Refusal as refusal:
                self.console.say(self.words.error(refusal))

    async def game(self) -> str:
        words, games = self.words, [(str(at), game) for at, game in enumerate(GAME_IDS, 1)]
        spelled = [*games, *((words.show(game, "game"), game) for game in GAME_IDS)]
        listed = [f"  {at} {words.show(g, 'game')}: {words(f'tagline.{g}')}" for at, g in games]
        while self.console.at_keyboard:
            typed = await self._answer(words("plain.ask-game"), *listed)
            if len(fitting := matching(typed.replace("-", " "), spelled)) == 1:
                return fitting[0]
        return GAME_IDS[0]

    async def which(self, situation: str, choices: Mapping[str, str]) -> str | None:
        """The key of the choice, or None if the player cancels."""
        labels = [*choices.values(), self.words("word.cancel")]
        listed = [f"  {number} {label}" for number, label in enumerate(labels, 1)]
        keys = {str(number): key for number, key in enumerate([*choices, None], 1)}
        self.console.say(situation)
        while (typed := await self._answer(self.words("plain.ask-number"), *listed)) not in keys:
            pass
        return keys[typed]

    async def whether(self, question: str) -> bool:
        """Anything but a clear yes is a no."""
        typed = await self._answer(self.words("plain.ask-yes-or-no", question=question))
        return typed.lower() in ("yes", "y", "ok", self.words("word.yes").lower())

    async def _answer(self, *question: str) -> str:
        self.console.say(*question)
        line = await self.console.read_line()
        if line is None:
            raise EOFError
        return line


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return Words()("word.player")
