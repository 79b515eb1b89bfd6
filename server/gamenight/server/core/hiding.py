"""Hiding a player: a neutral label stands for their name and for all that they typed.

The log keeps the words. They are replaced in the state, and in the events that a replay folds.
"""

import re
from collections.abc import Mapping
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from gamenight.schemas.base import PlayerId
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.room import Player
from gamenight.server.core import names
from gamenight.server.core.events import Hidden, Joined, Renamed, Returned, Said
from gamenight.server.core.game import AnyGame, Event
from gamenight.server.core.room import ROOM_EVENTS, Room

Key = TypeVar("Key")


def hideable(room: Room) -> list[PlayerId]:
    """The people whose names the room still shows, apart from its host."""
    exempt = _exempt(room)
    return [player for player in _shown(room) if player not in exempt]


def hide(room: Room, player: PlayerId) -> Hidden:
    """Anyone who ever had a seat can be hidden, since a replay may still show them."""
    if not 1 <= player <= room.last_player:
        raise Refusal(ErrorCode.NO_SUCH_PLAYER)
    if player in _exempt(room):
        raise Refusal(ErrorCode.NOT_OFFERED)
    return labelled(room, player)


def labelled(room: Room, player: PlayerId) -> Hidden:
    """Hiding with no questions asked, as the operator does it, who may hide the host too."""
    # "Anon" reads the same in every language that the clients speak.
    labels = (f"Anon {number}" for number in count(len(room.hidden) + 1))
    return Hidden(player, next(label for label in labels if not _is_in_use(room, label)))


def is_label(name: str) -> bool:
    return re.fullmatch(r"Anon \d+", name) is not None


def with_hidden(room: Room, player: PlayerId, label: str) -> Room:
    if shown := _shown(room).get(player):
        room = replace(room, hidden_names={**room.hidden_names, player: shown.name})
    return masked_room(room, {player: label})


def masked_player(player: Player, hidden: Mapping[PlayerId, str]) -> Player:
    return replace(player, name=hidden[player.id]) if player.id in hidden else player


def masked_room(room: Room, hidden: Mapping[PlayerId, str]) -> Room:
    """The room as if these players had had their labels all along."""

    def masked(players: Mapping[Key, Player]) -> dict[Key, Player]:
        return {key: masked_player(player, hidden) for key, player in players.items()}

    return replace(
        room,
        hidden={**room.hidden, **hidden},
        title="" if room.titled_by in hidden else room.title,
        seats=masked(room.seats),
        veterans=masked(room.veterans),
        round=room.round and replace(room.round, players=masked(room.round.players)),
        state=room.game.hide(room.state, hidden) if room.game.hide else room.state,
        claims={
            number: replace(claim, player=masked_player(claim.player, hidden))
            for number, claim in room.claims.items()
        },
        talk=tuple(
            replace(line, name=label, text=label) if (label := hidden.get(line.player)) else line
            for line in room.talk
        ),
    )


def masked_event(event: Event, game: AnyGame, hidden: Mapping[PlayerId, str]) -> Event:
    match event:
        case Joined(player) | Returned(player) | Renamed(player) if player in hidden:
            return replace(event, name=hidden[player])
        case Said(player) if player in hidden:
            return replace(event, text=hidden[player])
    speech = game.speech(event) if game.speech and type(event) not in ROOM_EVENTS else None
    if speech and speech.player in hidden:
        return replace(event, text=hidden[speech.player])
    return event


def _exempt(room: Room) -> set[PlayerId | None]:
    """The host, the bots, and those who are hidden already."""
    listed = {**room.seats, **room.veterans}.values()
    return {room.host, *room.hidden, *(player.id for player in listed if player.bot)}


def _shown(room: Room) -> dict[PlayerId, Player]:
    """Everyone in a seat, in the totals or in the chat."""
    shown = {**room.seats, **room.veterans}
    for line in reversed(room.talk):
        if line.player not in shown:
            shown[line.player] = Player(line.player, line.name)
    return shown


def _is_in_use(room: Room, label: str) -> bool:
    return names.is_taken(room, label) or any(p.name == label for p in room.veterans.values())
