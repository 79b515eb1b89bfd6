"""Seeded replays with the awkward things in them: long names, long scores, turns cut short."""

import msgspec
from msgspec.structs import replace

from gamenight.schemas.kenneth import Answer, Ask
from gamenight.schemas.room import CallOff, Leave, Start
from gamenight.schemas.shut_the_box import Close, Decision, Odds, Option, Review, Roll, TurnSummary
from tests.support.table import ANN, BOB, BOX, CAT, DAN, KENNETH, Table

LONG_NAME = "Wilhelmina Wolkenkratzer"


def box_round(**settings):
    """Ann and a newcomer play badly. Bob's time runs out, Cat leaves, and Dan is called off."""
    table = Table(BOX, players=3, seed=5, move_seconds=20, **settings)
    for name in (LONG_NAME, "Dan"):
        table.join(name)
    table.act(ANN, Start())
    _play_badly(table, ANN)
    table.wait(21)
    _play_badly(table, CAT, moves=4)
    table.act(CAT, Leave())
    _play_badly(table, DAN)
    _play_badly(table, table.shown.player, moves=3)
    table.act(ANN, CallOff())
    return table.replay(1)


def kenneth_round(players, question="What did you pack before you came here?"):
    """Typed questions go round the table once. The last answer is "The end"."""
    table = Table(KENNETH, players=players - 1, questions="typed")
    table.join(LONG_NAME)
    table.act(ANN, Start())
    for asked in range(BOB, players + 1):
        table.wait(1)
        table.act(asked - 1, Ask(asked, question))
        table.wait(1)
        table.act(asked, Answer("The end" if asked == players else "Only a coat."))
    table.wait(1)
    table.act(ANN, CallOff())
    return table.replay(1)


def misjudged():
    """A turn whose `cost`s are not against its best moves, as release 1.0 would have judged it.

    It has a mistake, a move for a low score, and a mistake made once the score was beaten anyway.
    """

    def decision(move, chosen, best, cost, *, mistake):
        options = Option(Close((3, 4)), chosen, False), Option(Close((7,)), best, True)
        chance_cost = best.beat_chance - chosen.beat_chance
        return Decision(move, (3, 4, 7), (2, 5), *options, cost, chance_cost, mistake)

    decisions = (
        decision(1, Odds(0, 12, 0.25), Odds(0, 10.5, 0.5), cost=4, mistake=True),
        decision(2, Odds(0, 9, 0.4), Odds(0, 10, 0.5), cost=0, mistake=False),
        decision(3, Odds(0, 6, 1), Odds(0, 3, 1), cost=3, mistake=False),
    )
    review = Review(11, 11, -7, 9, decisions, (Odds(0, 7, 1),) * 4)
    replay = box_round()
    turn = TurnSummary("Ann", 7, "stuck", (), review)
    return replace(replay, summary=replace(replay.summary, turns=(turn,)))


def export_of(*replays):
    return "".join(f"{msgspec.json.encode(replay).decode()}\n" for replay in replays)


def _play_badly(table, player, moves=100):
    """The last move on offer closes the most levers."""
    for _ in range(moves):
        if offered := [move for move in table.actions(player) if isinstance(move, Roll | Close)]:
            table.act(player, offered[-1])
