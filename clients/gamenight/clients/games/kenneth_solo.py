"""The short way to a round of Kenneth for one or two people: cue cards, and bots to fill up."""

from msgspec.structs import replace

from gamenight.schemas.base import Command
from gamenight.schemas.kenneth import KennethSettings
from gamenight.schemas.protocol import View
from gamenight.schemas.room import AddBot, Configure, Start

TABLE_SIZE = 4
_MOST_PEOPLE = 2
_BOT = AddBot("expert")


def bots_to_play(view: View) -> int:
    """How many bots the viewer is offered a round against. 0 unless they host too few players."""
    seats = view.room.seats
    people = sum(not (seat.bot or seat.sitting_out) for seat in seats)
    if not (view.room.needs and _BOT in view.controls and 0 < people <= _MOST_PEOPLE):
        return 0
    return max(TABLE_SIZE - people, _seated_bots(view))


def steps_to_play(view: View) -> list[Command]:
    """The settings come first, so that a server without cue cards is left with no idle bots."""
    settings = view.room.lobby.settings
    assert isinstance(settings, KennethSettings)
    wanted = Configure(replace(settings, cue_cards=True, kenneths=1))
    return [wanted, *[_BOT] * (bots_to_play(view) - _seated_bots(view)), Start()]


def _seated_bots(view: View) -> int:
    return sum(seat.bot is not None for seat in view.room.seats)
