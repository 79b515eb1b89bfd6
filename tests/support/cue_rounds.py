"""Seeded rounds of Kenneth with cue cards, played in memory."""

from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import AnswerCue, AskCue
from gamenight.schemas.protocol import View
from gamenight.schemas.room import Start
from tests.support.table import ANN, KENNETH, Table

OWN_DECK = tuple(map(Location, ["Shed", "Attic", "Cellar", "Porch", "Yard", "Roof"]))
"""Bots know none of it."""


def cue_round(answers, players=4, seed=0, **settings):
    """A round in play, in which the turn has gone clockwise for so many answers."""
    table = Table(KENNETH, players=players, seed=seed, cue_cards=True, **settings)
    table.act(ANN, Start())
    for number in range(answers):
        ask_next(table)
        table.act(table.shown.turn, AnswerCue(number % 3))
    return table


def ask_next(table):
    asker = table.shown.turn
    table.act(asker, AskCue(asker % len(table.room.seats) + 1, table.shown.offer[0]))


def whole_view(table, player):
    shown = {"room": table.room_view, "round": table.view(player), "you": player}
    return View(seq=table.step, now=table.now, controls=table.controls(player), **shown)


def kenneths_at(table):
    return [seat for seat in table.room.seats if not table.view(seat).hand.location]
