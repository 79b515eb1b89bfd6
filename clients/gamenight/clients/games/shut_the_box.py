"""Shut the Box's hints, its ranking of players, its loose chips, and whom its table waits for."""

from gamenight.clients.turns import Turn
from gamenight.clients.words import Words
from gamenight.schemas.base import Table
from gamenight.schemas.shut_the_box import BoxLobby, BoxPlaying, BoxTotal, Option


def hints_to_show(table: BoxPlaying) -> tuple[Option, ...]:
    """Before a roll, there are none unless the player can choose how many dice."""
    return table.hints if table.dice or len(table.hints) > 1 else ()


def ranked_totals(lobby: BoxLobby) -> list[BoxTotal]:
    return sorted(lobby.totals, key=lambda total: (-total.won, -total.shut, -total.chips))


def loose_chips(lobby: BoxLobby, words: Words) -> list[str]:
    """The chips that no row of the totals holds. With these, the chips add up to 0."""
    notes = [words("box.pot", count=lobby.pot)] if lobby.pot else []
    if lobby.unlisted_chips:
        notes.append(words("box.unlisted", chips=lobby.unlisted_chips))
    return notes


def turn_at(table: Table) -> Turn:
    assert isinstance(table, BoxPlaying)
    return Turn(table.player, deadline=table.deadline)
