"""The room between rounds: how to get in, who is here, and what will be played."""

from dataclasses import replace
from math import ceil

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.advice import advice_in_words
from gamenight.clients.links import is_for_this_machine_only
from gamenight.clients.room_words import before_next_round, seat_marks
from gamenight.clients.terminal.drawing import (
    ACCENT,
    BLANK,
    QUIET,
    STRONG,
    URGENT,
    Block,
    clickable,
    fit,
    flow,
    heading,
    row,
    text,
    wrap,
)
from gamenight.clients.terminal.games import Totals
from gamenight.clients.terminal.grid import Grid
from gamenight.clients.terminal.pages.settings import setting_lines
from gamenight.clients.terminal.tonight import draw_tonight
from gamenight.clients.terminal.visit import Visit
from gamenight.schemas.room import SeatView

_ROOMY = 18
_SHORTEST_SEAT = 19
_SHORTEST_NAME = 8
_FEW = 7


def draw_lobby(visit: Visit, totals: Totals, hint: str, size: Size) -> Block:
    invite = row(text(f"{visit.words('room.invite')}:"), text(visit.link, ACCENT))
    top = [clickable(line, "i") for line in wrap(invite, size.width)]
    if len(visit.view.room.seats) < _FEW and size.height >= _ROOMY:
        if is_for_this_machine_only(visit.link):
            top += wrap(text(visit.words("network.local-link"), QUIET), size.width)
        top = [BLANK, *top, BLANK]
    return top + _panel(visit, totals, hint, Size(size.width, size.height - len(top)))


def waiting_for(visit: Visit, *, with_advice: bool = True) -> str:
    advice = advice_in_words(visit.view, visit.words) if with_advice else []
    return " ".join([*before_next_round(visit.view, visit.words), *advice])


def seat_line(visit: Visit, number: int, seat: SeatView, width: int | None = None) -> Content:
    """In a given `width`, a long name gives way to the marks, down to its first few letters."""
    style = (
        QUIET if seat.away or seat.sitting_out else ACCENT if seat.id == visit.view.you else STRONG
    )
    marks = text(seat_marks(visit.view, seat, visit.words), QUIET)
    place, name = text(f"{number:>2}", QUIET), text(seat.name, style)
    if width and marks:
        room = width - row(place, marks).cell_length - 1
        name = name.truncate(max(room, _SHORTEST_NAME), ellipsis=True)
    return row(place, name, marks)


def _panel(visit: Visit, totals: Totals, hint: str, size: Size) -> Block:
    """The seats come first, then tonight's table. The settings get the lines that are left."""
    room, words = visit.view.room, visit.words
    waiting = wrap(text(waiting_for(visit), URGENT), size.width)
    waiting += wrap(text(hint, ACCENT), size.width) if hint else []
    seats = [seat_line(visit, number, seat) for number, seat in enumerate(room.seats, start=1)]
    if room.evening:  # Its table has a better use for an empty line.
        waiting = list(filter(None, waiting))
    rows = max(min(size.height - len(waiting) - 1 - bool(room.evening), 10), 1)
    if room.evening and len(seats) >= _FEW and size.width > 2 * _SHORTEST_SEAT:
        rows = min(rows, ceil(len(seats) / 2))
    grid = Grid.of(seats, Size(size.width, rows), _SHORTEST_SEAT)
    seats = [seat_line(visit, at, seat, grid.cell_width) for at, seat in enumerate(room.seats, 1)]
    block = [
        heading(text(words("room.players", count=len(seats))), size.width),
        *replace(grid, items=seats).draw(),
        *waiting,
    ]
    settings = setting_lines(visit)
    settings += [text(totals.remark)] if totals.remark else []
    packed = flow(settings, size.width)
    spare = size.height - len(block) - len(packed) - 1
    block += draw_tonight(visit.view, words, Size(size.width, max(spare, 2)))
    if len(block) + len(settings) >= size.height:
        settings = packed
    game = heading(text(words.show(room.game, "game")), size.width)
    return [*block, game, *(clickable(fit(line, size.width), "o") for line in settings)]
