"""Rounds of Kenneth to start a test from."""

from gamenight.schemas.kenneth import Vote
from gamenight.schemas.room import Start
from tests.support.table import DAN, KENNETH, Table

MINUTE = 60_000


def dealt(kenneth=DAN, players=4, **settings):
    """A round that has just started."""
    table = Table(KENNETH, players, **settings)
    start(table, kenneth)
    return table


def start(table, kenneth):
    """Start a round with the first seed that makes `kenneth` Kenneth."""

    def kenneth_with(seed):
        table.random.seed(seed)
        return table.decide(table.room.host, Start())[-1].kenneth

    table.random.seed(next(seed for seed in range(200) if kenneth_with(seed) == kenneth))
    table.act(table.room.host, Start())


def agree(table, *voters):
    for voter in voters:
        table.act(voter, Vote(True))


def place_of_location(table, insider):
    """Where the round's list has the location on a player's card."""
    view = table.view(insider)
    return view.setup.locations.index(view.hand.location)


def points(table):
    """The finished round's points, by seat."""
    return list(table.shown.points.values())
