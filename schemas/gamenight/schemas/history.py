"""A room's history, as the HTTP routes serve it. Pages count from 1."""

from gamenight.schemas.base import PlayerId, Shape, Timestamp
from gamenight.schemas.evening import Evening, Standing

PAGE_SIZE = 20


class Stat(Shape, frozen=True):
    """One of a game's figures about a player. `stat.NAME` in the catalogue labels it.

    With `of`, it is so many out of so many. A `signed` one can fall on either side of 0.
    """

    name: str
    value: float
    of: int | None = None
    signed: bool = False


class Career(Standing, frozen=True):
    """A player's rounds of all time."""

    stats: tuple[Stat, ...] = ()


class PlotLine(Shape, frozen=True):
    id: PlayerId
    name: str
    wins: tuple[int, ...]


class Plot(Shape, frozen=True):
    """The leaders' wins over time: each line has a figure for each of `rounds` and `times`.

    The points start before the first round, and are evenly spaced in rounds, but for the last.
    """

    rounds: tuple[int, ...] = ()
    times: tuple[Timestamp, ...] = ()
    lines: tuple[PlotLine, ...] = ()


class Standings(Shape, frozen=True):
    """Everyone who has finished a round, by most rounds won."""

    room: str
    rounds: int
    evenings: int
    players: tuple[Career, ...]
    plot: Plot
    page: int
    pages: int
    title: str = ""


class EveningList(Shape, frozen=True):
    """The newest evening comes first."""

    room: str
    evenings: tuple[Evening, ...]
    page: int
    pages: int
