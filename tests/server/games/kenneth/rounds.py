"""Rounds of Kenneth to start a test from."""

from gamenight.schemas.kenneth import AnswerCue, AskCue, Guess, Vote
from gamenight.schemas.room import Start
from tests.support.table import DAN, KENNETH, Table

MINUTE = 60_000


def dealt(kenneth=DAN, players=4, **settings):
    """A round that has just started."""
    table = Table(KENNETH, players, **settings)
    start(table, kenneth)
    return table


def start(table, kenneth):
    """Start a round with the first seed that makes `kenneth`, one player or two, Kenneth."""

    def kenneth_with(seed):
        table.random.seed(seed)
        deal = table.decide(table.room.host, Start())[-1]
        return deal.kenneths if deal.second else deal.kenneth

    table.random.seed(next(seed for seed in range(500) if kenneth_with(seed) == kenneth))
    table.act(table.room.host, Start())


def win(table, *kenneths, seconds=0):
    """Each in turn is Kenneth, and wins a round alone after so many seconds."""
    for kenneth in kenneths:
        start(table, kenneth)
        table.wait(seconds)
        insider = next(player for player in table.room.seats if player != kenneth)
        table.act(kenneth, Guess(place_of_location(table, insider)))


def exchange(table, player, answer=0, card=None):
    """Whoever has the turn asks a cue card, and it is answered."""
    table.act(table.shown.turn, AskCue(player, table.shown.offer[0] if card is None else card))
    table.act(player, AnswerCue(answer))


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
