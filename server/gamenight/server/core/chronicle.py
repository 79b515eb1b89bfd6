"""A room's history: its rounds added up by evening and for all time.

A chronicle takes one round at a time, and hands each evening over once the next has begun. So it
grows with the number of people who have played, but not with the number of rounds.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from gamenight.schemas.base import Notice, PlayerId, Setup, Table, Timestamp
from gamenight.schemas.evening import Award, Evening
from gamenight.schemas.history import Career, Plot, PlotLine, Stat
from gamenight.schemas.room import Player
from gamenight.server.core.game import AnyGame, Counts, Merit, Records, Work
from gamenight.server.core.scoreboard import Outcome, Scoreboard

PLOT_POINTS = 64
PLOT_LINES = 8
MOST_SHARING_AN_AWARD = 3
"""What more than this have done equally well is no distinction."""


class CountedRound(Struct, frozen=True):
    outcome: Outcome
    begins_evening: bool
    game: str
    counts: Mapping[PlayerId, Counts]


class Period(Struct, frozen=True):
    """A run of rounds. `players` has each under the name of their latest round in it."""

    board: Scoreboard = Scoreboard()
    players: Mapping[PlayerId, Player] = {}
    counts: Mapping[str, Mapping[PlayerId, Counts]] = {}
    """By game."""

    def with_round(self, counted: CountedRound) -> "Period":
        totals = dict(self.counts.get(counted.game, {}))
        for player, counts in counted.counts.items():
            totals[player] = _added(totals.get(player, {}), counts)
        return Period(
            self.board.with_round(counted.outcome),
            {**self.players, **{player.id: player for player in counted.outcome.players}},
            {**self.counts, counted.game: totals},
        )

    def under_names(self, names: Mapping[PlayerId, str]) -> "Period":
        renamed = {p: replace(old, name=names.get(p, old.name)) for p, old in self.players.items()}
        return replace(self, players=renamed)

    def careers(self, games: Mapping[str, AnyGame], rows: slice) -> tuple[Career, ...]:
        return tuple(
            Career(**asdict(standing), stats=tuple(self._stats(games, standing.id)))
            for standing in self.board.standings(self.players)[rows]
        )

    def as_evening(self, number: int, games: Mapping[str, AnyGame], *, is_over: bool) -> Evening:
        evening = self.board.as_evening(number, self.players, is_over=is_over)
        return replace(evening, awards=tuple(self._awards(games)))

    def _stats(self, games: Mapping[str, AnyGame], player: PlayerId) -> Iterator[Stat]:
        for records, counts in self._records(games, player):
            yield from records.stats(counts)

    def _awards(self, games: Mapping[str, AnyGame]) -> Iterator[Award]:
        earned: dict[str, list[tuple[str, Merit]]] = defaultdict(list)
        for person in (player for player in self.players.values() if not player.bot):
            for records, counts in self._records(games, person.id):
                for merit in records.merits(counts):
                    earned[merit.award].append((person.name, merit))
        for award, contenders in sorted(earned.items()):
            best = max((merit for _, merit in contenders), key=lambda merit: merit.rank)
            names = tuple(name for name, merit in contenders if merit.rank == best.rank)
            if len(names) <= MOST_SHARING_AN_AWARD:
                yield Award(award, names, best.value, best.of)

    def _records(
        self, games: Mapping[str, AnyGame], player: PlayerId
    ) -> Iterator[tuple[Records, Counts]]:
        for game in games.values():
            if game.records and (counts := self.counts.get(game.id, {}).get(player)):
                yield game.records, defaultdict(float, counts)


class Point(Struct, frozen=True, array_like=True):
    """How the wins stood after so many rounds."""

    rounds: int
    at: Timestamp
    wins: Mapping[PlayerId, int]


class Chronicle(Struct, frozen=True):
    all_time: Period = Period()
    evenings: int = 0
    latest: Period = Period()
    """The evening with that number. It may not be over."""
    points: tuple[Point, ...] = ()
    stride: int = 1
    """The rounds from one of `points` to the next. It doubles when they become too many."""

    def with_round(self, counted: CountedRound) -> tuple["Chronicle", Period | None]:
        """Also returns the evening before, if this round begins another."""
        is_new = counted.begins_evening
        all_time = self.all_time.with_round(counted)
        points, stride = self.points, self.stride
        if all_time.board.rounds % stride == 0:
            points += (_point(all_time.board),)
        if len(points) >= PLOT_POINTS:
            points, stride = points[1::2], stride * 2
        latest = (Period() if is_new else self.latest).with_round(counted)
        finished = self.latest if is_new and self.evenings else None
        return Chronicle(all_time, self.evenings + is_new, latest, points, stride), finished

    def plot(self) -> Plot:
        board = self.all_time.board
        if not board.rounds:
            return Plot()
        earlier = (point for point in self.points if point.rounds < board.rounds)
        points = (Point(0, board.began_at, {}), *earlier, _point(board))
        leaders = board.standings(self.all_time.players)[:PLOT_LINES]
        return Plot(
            rounds=tuple(point.rounds for point in points),
            times=tuple(point.at for point in points),
            lines=tuple(
                PlotLine(row.id, row.name, tuple(point.wins.get(row.id, 0) for point in points))
                for row in leaders
                if row.wins
            ),
        )


def counts_of(
    game: AnyGame, setup: Setup, table: Table, notices: Sequence[Notice]
) -> Work[Mapping[PlayerId, Counts]]:
    return (yield from game.records.count(setup, table, notices)) if game.records else {}


def _added(some: Counts, more: Counts) -> Counts:
    return {name: some.get(name, 0) + more.get(name, 0) for name in (*some, *more)}


def _point(board: Scoreboard) -> Point:
    wins = {player: score.wins for player, score in board.scores.items() if score.wins}
    return Point(board.rounds, board.ended_at, wins)
