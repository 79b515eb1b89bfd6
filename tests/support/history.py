"""Evenings for the terminal clients' tests: played at a real table, or made up."""

from contextlib import contextmanager
from zipfile import ZipFile

import pytest

from gamenight.clients.device import Device
from gamenight.clients.known_rooms import RoomNotes
from gamenight.schemas.evening import Evening, Standing
from gamenight.schemas.kenneth import Guess
from gamenight.schemas.protocol import View
from gamenight.schemas.room import EndEvening, RoomView, Start
from gamenight.schemas.shut_the_box import BoxLobby, BoxSettings
from tests.support.paths import FIXTURES
from tests.support.server import ServerProcess

URL = "http://127.0.0.1:9"
NOON = 1_798_200_000_000
"""25 December 2026, in UTC."""


async def kenneth_round(table):
    """Kenneth guesses right, and so is the only winner. Returns their name."""
    await table.order(Start())
    hands = {player: player.view.round.hand for player in table.players}
    kenneth = next(player for player, hand in hands.items() if not hand.location)
    location = next(hand.location for hand in hands.values() if hand.location)
    assert await kenneth.send(Guess(kenneth.view.round.setup.locations.index(location))) is None
    await table.agree()
    return kenneth.session.names[kenneth.view.you]


async def short_evenings(table, count):
    """Each is one round of Kenneth. Returns their winners."""
    winners = []
    for _ in range(count):
        winners.append(await kenneth_round(table))
        await table.order(EndEvening())
    return winners


def evening_of(wins, awards=(), over=True):
    """`wins` is by name, from most to least."""
    counts = list(wins.values())
    standings = tuple(
        Standing(player, name, counts.index(won) + 1, 9, won)
        for player, (name, won) in enumerate(wins.items(), 1)
    )
    winners = tuple(row.id for row in standings if row.place == 1 and row.wins)
    return Evening(1, NOON, NOON, 9, 1, 9, standings, winners, 9, over, tuple(awards))


def sit_in(code, now=1, title="", url=URL):
    """Put a room on the device's list."""
    room = RoomView(code, "shut-the-box", 1, (), BoxLobby(BoxSettings(), (), 0), 0, title=title)
    RoomNotes(url, Device().rooms).follow(View(seq=1, now=now, room=room))


@contextmanager
def released_server(folder):
    """The server as it was released, before there were evenings."""
    with ZipFile(FIXTURES / "v1" / "gamenight-1.0.0-py3-none-any.whl") as wheel:
        wheel.extractall(folder / "released")
    server = ServerProcess(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder / "released"))
        server.start()
    try:
        yield server
    finally:
        server.kill()
