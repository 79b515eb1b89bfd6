"""From a command line to a place at the table."""

import asyncio
import getpass
from dataclasses import replace

from gamenight.clients.api import Api
from gamenight.clients.connection import STANDARD_TIMINGS, Timings
from gamenight.clients.files import read_file
from gamenight.clients.languages import choose_language
from gamenight.clients.launch import Launch
from gamenight.clients.links import DEFAULT_URL
from gamenight.clients.plain.client import Client
from gamenight.clients.plain.console import Console
from gamenight.clients.plain.verbs import matching
from gamenight.clients.seats import ABOUT_THE_NAME, Seat, find_seat, new_seat
from gamenight.clients.state import preferences
from gamenight.clients.tasks import until_first_ends
from gamenight.clients.words import Words
from gamenight.schemas.decks import MAX_DECK_BYTES
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.games import GAME_IDS
from gamenight.schemas.protocol import PROTOCOL_VERSION, Watch


async def watch(launch: Launch, console: Console, timings: Timings = STANDARD_TIMINGS) -> None:
    """A spectator has nothing to type, so the end of input is no reason to stop."""
    entrance = Watch(PROTOCOL_VERSION, launch.room or "")
    language = choose_language(launch.language)
    client = Client(launch.url or DEFAULT_URL, entrance, console, language, timings)
    await client.run(outlast_input=True)


async def play(launch: Launch, console: Console, timings: Timings = STANDARD_TIMINGS) -> None:
    words = Words(choose_language(launch.language))
    seat = find_seat(launch)
    url = seat.saved.url if seat else launch.url or DEFAULT_URL
    if launch.deck:  # A deck that cannot be used should not leave an empty room behind.
        await Api(url).check_deck(read_file(launch.deck, MAX_DECK_BYTES))
    while True:
        if seat is None:
            if not launch.room and not launch.game:
                launch = replace(launch, game=await _ask_game(console, words))
            name = launch.name if launch.name is not None else await _ask_name(console, words)
            seat = new_seat(url, name, room=launch.room, game=launch.game)
        try:
            return await _sit(seat, launch, console, words, timings)
        except Refusal as refusal:
            if launch.name is None and console.at_keyboard and refusal.code in ABOUT_THE_NAME:
                console.say(words.error(refusal))
            elif not seat.was_stale(refusal):
                raise
            seat = None


async def _sit(
    seat: Seat, launch: Launch, console: Console, words: Words, timings: Timings
) -> None:
    saved = seat.saved
    client = Client(saved.url, seat.entrance(launch.create_key), console, words.language, timings)

    async def keep_seat() -> None:
        await client.arrived.wait()
        assert client.session.welcome is not None
        seat.confirm(client.session.welcome)
        if seat.found and not launch.room:
            console.say(words("plain.same-room"))
        await asyncio.Future()

    try:
        with seat:
            await until_first_ends(keep_seat(), client.run(launch.deck))
    except Refusal as refusal:
        if not (client.left and refusal.code == ErrorCode.NO_SEAT):
            raise
        console.say(words("client.left"))
    else:
        console.say(words("client.seat-waits", command=seat.way_back))


async def _ask_name(console: Console, words: Words) -> str:
    """A pipe holds commands, so it is never asked."""
    usual = preferences().name
    if not console.at_keyboard:
        return usual or _login_name()
    console.say(words("plain.ask-name-again", name=usual) if usual else words("plain.ask-name"))
    return await _answer(console) or usual or ""


async def _ask_game(console: Console, words: Words) -> str:
    games = [(str(number), game) for number, game in enumerate(GAME_IDS, 1)]
    spelled = [*games, *((words.show(game, "game"), game) for game in GAME_IDS)]
    while console.at_keyboard:
        console.say(words("plain.ask-game"))
        for number, game in games:
            console.say(f"  {number} {words.show(game, 'game')}: {words(f'tagline.{game}')}")
        if len(fitting := matching((await _answer(console)).replace("-", " "), spelled)) == 1:
            return fitting[0]
    return GAME_IDS[0]


async def _answer(console: Console) -> str:
    line = await console.read_line()
    if line is None:
        raise EOFError
    return line


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return Words()("word.player")
