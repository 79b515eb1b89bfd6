"""From a command line to a place at the table."""

from dataclasses import replace

from gamenight.clients.api import Api
from gamenight.clients.connection import STANDARD_TIMINGS, Timings
from gamenight.clients.files import read_file
from gamenight.clients.known_rooms import KnownRoom, RoomNotes, drop_if_gone
from gamenight.clients.languages import choose_language
from gamenight.clients.launch import Launch
from gamenight.clients.links import DEFAULT_URL
from gamenight.clients.plain.client import Client
from gamenight.clients.plain.console import Console
from gamenight.clients.plain.questions import Questions
from gamenight.clients.plain.way_back import look_back
from gamenight.clients.seats import ABOUT_THE_NAME, Seat, find_seat, find_seat_elsewhere, new_seat
from gamenight.clients.ways_in import WaysIn, farewell, question_of_move, ways_in, without_asking
from gamenight.clients.words import Words
from gamenight.schemas.decks import MAX_DECK_BYTES
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import PROTOCOL_VERSION, View, Watch


async def watch(launch: Launch, console: Console, timings: Timings = STANDARD_TIMINGS) -> None:
    """A spectator has nothing to type, so the end of input is no reason to stop."""
    entrance, url = Watch(PROTOCOL_VERSION, launch.room or ""), launch.url or DEFAULT_URL
    language = choose_language(launch.language)
    client = Client(url, entrance, console, language, timings, alerts=launch.alerts)
    await client.run(outlast_input=True)


async def play(launch: Launch, console: Console, timings: Timings = STANDARD_TIMINGS) -> None:
    words = Words(choose_language(launch.language))
    ask = Questions(console, words)
    seat = find_seat(launch) or await _seat_that_moved(launch, ask)
    url = seat.saved.url if seat else launch.url or DEFAULT_URL
    if launch.deck:  # A deck that cannot be used should not leave an empty room behind.
        await Api(url).check_deck(read_file(launch.deck, MAX_DECK_BYTES))
    while True:
        if seat is None and not launch.room and not launch.game:
            launch = await _choose_where(launch, ask)
            if launch.room and launch.url:
                seat, url = find_seat(launch), launch.url
        if seat is None:
            name = launch.name if launch.name is not None else await ask.name()
            seat = new_seat(url, name, room=launch.room, game=launch.game, claim=launch.claim)
        try:
            return await _sit(seat, launch, console, words, timings)
        except Refusal as refusal:
            drop_if_gone(seat.saved.url, seat.saved.room, refusal)
            seat = without_asking(seat, refusal, launch) or await _next(seat, refusal, launch, ask)


async def _choose_where(launch: Launch, ask: Questions) -> Launch:
    """The launch, with the game of a new room or else a room to go back to."""
    while isinstance(choice := await ask.game_or_room(), KnownRoom):
        if await look_back(choice, ask):
            return replace(launch, url=choice.url, room=choice.code)
    return replace(launch, game=choice)


async def _seat_that_moved(launch: Launch, ask: Questions) -> Seat | None:
    """A pipe cannot be asked, so its token stays where it is."""
    if not (launch.url and ask.console.at_keyboard and (seat := find_seat_elsewhere(launch))):
        return None
    if await ask.whether(question_of_move(seat, launch.url, ask.words)):
        seat.move_to(launch.url)
        return seat
    seat.release()
    return None


async def _next(seat: Seat, refusal: Refusal, launch: Launch, ask: Questions) -> Seat | None:
    """The seat to try after a refusal, or None for a new one. Raises it if there is no way on."""
    console, words, ways = ask.console, ask.words, ways_in(seat, refusal)
    if ways and console.at_keyboard and (chosen := await _choose_way_in(ways, ask)):
        return chosen
    if seat.was_stale(refusal) and not (ways and launch.room):
        if ways and not console.at_keyboard:
            console.say(words.error(refusal))
        return None
    if not ways and launch.name is None and console.at_keyboard and refusal.code in ABOUT_THE_NAME:
        console.say(words.error(refusal))
        return None
    if ways and not seat.saved.claim:
        refusal.add_note(words("plain.claim.how", command=ways.command))
    raise refusal


async def _choose_way_in(ways: WaysIn, ask: Questions) -> Seat | None:
    words = ask.words
    choices = {"me": words("claim.that-is-me", name=ways.name)}
    if ways.open_to_others:
        choices["other"] = words("claim.someone-else")
    match await ask.which(words.error(ways.refusal), choices):
        case "me":
            return ways.claim()
        case "other" if ways.needs_another_name:
            return ways.as_someone_else(await ask.another_name())
        case "other":
            return ways.as_someone_else(ways.name)
        case _:
            return None


async def _sit(
    seat: Seat, launch: Launch, console: Console, words: Words, timings: Timings
) -> None:
    def keep_seat(view: View) -> None:
        if not seat.entered:
            assert client.session.welcome is not None
            seat.confirm(client.session.welcome)
            if seat.found and not launch.room:
                console.say(words("plain.same-room"))
        seat.follow(view)
        notes.follow(view)

    entrance = seat.entrance(launch.create_key, can_ask=console.at_keyboard)
    url, language = seat.saved.url, words.language
    notes = RoomNotes(url)
    client = Client(
        url, entrance, console, language, timings, alerts=launch.alerts, shown=keep_seat
    )
    try:
        with seat:
            await client.run(launch.deck)
    except Refusal as refusal:
        if not (client.left and refusal.code == ErrorCode.NO_SEAT):
            raise
        console.say(farewell(refusal, words))
    else:
        waits = words("client.seat-waits", command=seat.way_back)
        console.say(waits if seat.entered else words("plain.cancelled"))
