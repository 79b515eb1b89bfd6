"""Logs of Shut the Box, played through the real rules in this process. Sockets would be slow."""

from dataclasses import dataclass
from functools import cache
from random import Random

from bench.harness.tables.table import PLAYERS
from gamenight.schemas.base import Command, PlayerId, Timestamp
from gamenight.schemas.room import Configure, Start
from gamenight.schemas.shut_the_box import BoxSettings
from gamenight.server.core import arrivals, rules
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.entry import LOG_VERSION, Entry, EntryCodec
from gamenight.server.core.fold import evolve
from gamenight.server.core.game import Event
from gamenight.server.core.room import empty_room
from gamenight.server.core.tokens import hash_token
from gamenight.server.games import load_games
from gamenight.server.games.shut_the_box.state import Box, Turn
from gamenight.server.runtime.timing import wall_clock

MOVE_MS = 2000
WEEK_MS = 7 * 24 * 3600 * 1000
AGE_MS = 30 * 24 * 3600 * 1000
"""How long ago a log begins: early enough that the longest one ends in the past."""


@dataclass(frozen=True)
class Log:
    """It ends with the end of a round. No entry names the room, so it fits under any code."""

    entries: tuple[bytes, ...]
    tokens: tuple[str, ...]
    rounds: int


@cache
def play_log(
    rounds: int,
    players: int = PLAYERS,
    settings: BoxSettings | None = None,
    seed: int = 0,
    weekly: int | None = None,
) -> Log:
    """Whole rounds of random legal moves, as the driver plays them, or `weekly` of them a week."""
    weeks = rounds // weekly + 1 if weekly else 0
    writer = _Writer(Random(seed), wall_clock() - AGE_MS - weeks * WEEK_MS)
    tokens = tuple(writer.seat(f"Player {seat}") for seat in range(players))
    host = writer.room.host
    assert host is not None
    if settings:
        writer.command(host, Configure(settings))
    while writer.room.finished_rounds < rounds:
        state = writer.room.state
        assert isinstance(state, Box)
        if isinstance(turn := state.phase, Turn):
            writer.command(turn.player, writer.random.choice(turn.moves))
        else:
            if weekly and writer.room.finished_rounds % weekly == 0:
                writer.now += WEEK_MS
            writer.command(host, Start())
    return Log(tuple(writer.entries), tokens, rounds)


class _Writer:
    def __init__(self, random: Random, now: Timestamp) -> None:
        games = load_games()
        self.random = random
        self.room = empty_room("", games)
        self.entries: list[bytes] = []
        self._encode = EntryCodec(games.values()).encode
        self.now = now

    def seat(self, name: str) -> str:
        """Seat a player, and return their token. The first one opens the room."""
        token = self.random.randbytes(16).hex()
        token_hash = hash_token(token)
        if self.entries:
            self._add(None, token_hash, (arrivals.join(self.room, name, token_hash),))
        else:
            events = arrivals.open_room(self.room, "shut-the-box", name, token_hash)
            self._add(None, token_hash, events)
        return token

    def command(self, player: PlayerId, command: Command) -> None:
        step, everyone = len(self.entries), Attendance()
        events = rules.decide(self.room, player, command, step, everyone, self.now, self.random)
        self._add(player, str(step), tuple(events))

    def _add(self, by: PlayerId | None, key: str, events: tuple[Event, ...]) -> None:
        self.entries.append(self._encode(Entry(LOG_VERSION, self.now, by, key, events)))
        for event in events:
            self.room = evolve(self.room, event, len(self.entries), self.now)
        self.now += MOVE_MS
