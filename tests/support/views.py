"""Messages as a server would send them, for testing clients without one."""

from msgspec.structs import replace

from gamenight.schemas.protocol import RoundView, View
from gamenight.schemas.room import Player, RoomView, SeatView
from gamenight.schemas.shut_the_box import BoxLobby, BoxPlaying, BoxSettings, BoxSetup, Roll

TABLE = BoxPlaying(player=1, open=(1, 2, 3))


def box_view(names=("Ann", "Bob"), **changes):
    """A round in play, as seen by its first player."""
    seats = tuple(SeatView(number, name) for number, name in enumerate(names, 1))
    room = RoomView("BCDFG", "shut-the-box", 1, seats, BoxLobby(BoxSettings(), (), 0), 0)
    players = tuple(Player(seat.id, seat.name) for seat in seats)
    setup = BoxSetup(BoxSettings(), tuple(seat.id for seat in seats))
    round = RoundView(1, players, setup, TABLE, actions=(Roll(2),))
    return replace(View(seq=5, now=1_000_000, room=room, you=1, round=round), **changes)
