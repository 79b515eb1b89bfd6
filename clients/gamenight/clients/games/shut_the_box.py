"""Shut the Box's rankings of hints, mistakes and players, and whom its table is waiting for."""

from gamenight.clients.turns import Turn
from gamenight.schemas.base import Table
from gamenight.schemas.shut_the_box import BoxLobby, BoxPlaying, BoxTotal, Decision, Option, Review


def ranked_hints(table: BoxPlaying) -> list[Option]:
    return sorted(table.hints, key=lambda hint: (not hint.best, hint.odds.expected_score))


def costliest(review: Review) -> Decision | None:
    mistakes = [decision for decision in review.decisions if decision.mistake]
    return max(mistakes, key=lambda each: (each.chance_cost or 0, each.cost), default=None)


def ranked_totals(lobby: BoxLobby) -> list[BoxTotal]:
    return sorted(lobby.totals, key=lambda total: (-total.won, -total.shut, -total.chips))


def turn_at(table: Table) -> Turn:
    assert isinstance(table, BoxPlaying)
    return Turn(table.player, deadline=table.deadline)
