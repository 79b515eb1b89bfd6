"""From a command line to a place at the table."""

from dataclasses import replace
from pathlib import Path

from gamenight.clients.connection import STANDARD_TIMINGS, Timings
from gamenight.clients.device import Device
from gamenight.clients.known_rooms import KnownRoom, RoomNotes
from gamenight.clients.launch import Launch
from gamenight.clients.plain.client import Client
from gamenight.clients.plain.console import Console
from gamenight.clients.plain.questions import Questions
from gamenight.clients.plain.way_back import look_back
from gamenight.clients.seats import ABOUT_THE_NAME, Seat
from gamenight.clients.ways_in import (
    WaysIn,
    farewell,
    question_of_move,
    wants_a_server,
    ways_in,
    without_asking,
)
from gamenight.clients.words import Words
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import PROTOCOL_VERSION, View, Watch


async def watch(
    launch: Launch,
    console: Console,
    timings: Timings = STANDARD_TIMINGS,
    device: Device | None = None,
) -> None:
    """A spectator has nothing to type, so the end of input is no reason to stop."""
    device = device or Device()
    entrance, url = Watch(PROTOCOL_VERSION, launch.room or ""), device.server(launch.url)
    language = device.language(launch.language)
    client = Client(device, url, entrance, console, language, timings, alerts=launch.alerts)
    await client.run(outlast_input=True)


async def play(
    launch: Launch,
    console: Console,
    timings: Timings = STANDARD_TIMINGS,
    device: Device | None = None,
) -> None:
    device = device or Device()
    seats, ask = device.seats, Questions(console, Words(device.language(launch.language)), device)
    seat = seats.find(launch) or await _seat_that_moved(launch, ask)
    url = seat.saved.url if seat else device.server(launch.url)
    if launch.deck:  # A deck that cannot be used should not leave an empty room behind.
        await _check_deck(launch.deck, url, launch, ask)
    while True:
        if seat is None and not launch.room and not launch.game:
            launch = await _choose_where(launch, ask)
            if launch.room and launch.url:
                seat, url = seats.find(launch), launch.url
        if seat is None:
            name = launch.name if launch.name is not None else await ask.name()
            seat = seats.new(url, name, room=launch.room, game=launch.game, claim=launch.claim)
        try:
            return await _sit(seat, launch, ask, timings)
        except Refusal as refusal:
            device.rooms.drop_if_gone(seat.saved.url, seat.saved.room, refusal)
            seat = without_asking(seat, refusal, launch) or await _next(seat, refusal, launch, ask)


async def _check_deck(deck: Path, url: str, launch: Launch, ask: Questions) -> None:
    api, source = ask.device.api(url), ask.device.decks.open(str(deck))
    try:
        await api.check_deck(source)
    except Refusal as refusal:
        if launch.room or not await _hosts(url, refusal, ask):
            raise
        await api.check_deck(source)


async def _choose_where(launch: Launch, ask: Questions) -> Launch:
    """The launch, with the game of a new room or else a room to go back to."""
    while isinstance(choice := await ask.game_or_room(), KnownRoom):
        if await look_back(choice, ask):
            return replace(launch, url=ask.device.server(choice.url), room=choice.code)
    return replace(launch, game=choice)


async def _seat_that_moved(launch: Launch, ask: Questions) -> Seat | None:
    """A pipe cannot be asked, so its token stays where it is."""
    seats = ask.device.seats
    if not (launch.url and ask.console.at_keyboard and (seat := seats.find_elsewhere(launch))):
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
    if not seat.is_newcomer and await _hosts(seat.saved.url, refusal, ask):
        again = ask.device.seats
        return (
            again.find(launch)
            if seat.found
            else again.new(seat.saved.url, seat.saved.name, game=seat.saved.game)
        )
    if seat.was_stale(refusal) and not (ways and launch.room):
        if ways and not console.at_keyboard:
            console.say(words.error(refusal))
        return None
    if not ways and launch.name is None and console.at_keyboard and refusal.code in ABOUT_THE_NAME:
        console.say(words.error(refusal))
        return None
    if ways and not seat.saved.claim:
        command = ask.device.command_to_claim(seat.saved.url, seat.saved.room or "", ways.name)
        refusal.add_note(words("plain.claim.how", command=command))
    raise refusal


async def _hosts(url: str, refusal: Refusal, ask: Questions) -> bool:
    """Offer to start the server that did not answer. True once it does."""
    start, words = ask.device.start_server, ask.words
    if not (start and ask.console.at_keyboard and wants_a_server(url, refusal)):
        return False
    choices = {
        "alone": words("client.hosting.choice", shared=False),
        "shared": words("client.hosting.choice", shared=True),
    }
    if chosen := await ask.which(words("client.hosting.offer"), choices):
        await start(url, chosen == "shared")
    return chosen is not None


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
            return ways.as_someone_else(ways.typed_name)
        case _:
            return None


async def _sit(seat: Seat, launch: Launch, ask: Questions, timings: Timings) -> None:
    console, words, device = ask.console, ask.words, ask.device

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
    notes = RoomNotes(url, device.rooms)
    client = Client(
        device, url, entrance, console, language, timings, alerts=launch.alerts, shown=keep_seat
    )
    try:
        with seat:
            await client.run(launch.deck)
    except Refusal as refusal:
        if not (client.left and refusal.code == ErrorCode.NO_SEAT):
            raise
        console.say(farewell(refusal, words))
    else:
        console.say(device.parting(seat, words) if seat.entered else words("plain.cancelled"))
