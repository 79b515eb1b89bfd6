"""Who has won how many of a run of rounds: of one evening, or of all time."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.evening import Evening, Standing
from gamenight.schemas.room import Player

LAPSE_MS = 8 * 3600 * 1000
"""An evening ends by itself after this long without a round."""


class Outcome(Struct, frozen=True):
    """A round that counts, which is any that was not called off."""

    number: int
    began_at: Timestamp
    ended_at: Timestamp
    players: tuple[Player, ...]
    winners: tuple[PlayerId, ...]

    @property
    def dated(self) -> Timestamp:
        """A round that lay unfinished from one evening to another belongs to the later one."""
        return self.ended_at if has_lapsed(self.began_at, self.ended_at) else self.began_at


class Score(Struct, frozen=True, array_like=True):
    rounds: int = 0
    wins: int = 0
    last_win: int = 0
    """The number of the latest round won."""


class Scoreboard(Struct, frozen=True):
    rounds: int = 0
    first_round: int = 0
    last_round: int = 0
    began_at: Timestamp = 0
    ended_at: Timestamp = 0
    scores: Mapping[PlayerId, Score] = {}

    def with_round(self, outcome: Outcome) -> "Scoreboard":
        scores = dict(self.scores)
        for player in outcome.players:
            was, has_won = scores.get(player.id, Score()), player.id in outcome.winners
            last_win = outcome.number if has_won else was.last_win
            scores[player.id] = Score(was.rounds + 1, was.wins + has_won, last_win)
        return Scoreboard(
            rounds=self.rounds + 1,
            first_round=self.first_round or outcome.number,
            last_round=outcome.number,
            began_at=self.began_at if self.rounds else outcome.dated,
            ended_at=outcome.ended_at,
            scores=scores,
        )

    def only_of(self, players: Collection[PlayerId]) -> "Scoreboard":
        return replace(self, scores={p: score for p, score in self.scores.items() if p in players})

    @property
    def most_wins(self) -> int:
        return max((score.wins for score in self.scores.values()), default=0)

    @property
    def leaders(self) -> tuple[PlayerId, ...]:
        """Nobody leads with no wins."""
        most = self.most_wins
        return tuple(sorted(p for p, score in self.scores.items() if most and score.wins == most))

    def standings(self, players: Mapping[PlayerId, Player]) -> tuple[Standing, ...]:
        ranked = sorted(self.scores.items(), key=lambda row: (-row[1].wins, row[0]))
        namesakes, rows = _namesakes([players[player] for player in sorted(self.scores)]), []
        for (p, score), place in zip(ranked, places([s.wins for _, s in ranked]), strict=True):
            name, bot = players[p].name, players[p].bot
            rows.append(Standing(p, name, place, score.rounds, score.wins, bot, namesakes.get(p)))
        return tuple(rows)

    def as_evening(
        self, number: int, players: Mapping[PlayerId, Player], *, is_over: bool
    ) -> Evening:
        leaders = self.leaders
        return Evening(
            number=number,
            began=self.began_at,
            ended=self.ended_at,
            rounds=self.rounds,
            first_round=self.first_round,
            last_round=self.last_round,
            standings=self.standings(players),
            winners=leaders,
            deciding_round=max((self.scores[p].last_win for p in leaders), default=None),
            over=is_over,
        )


def places(wins: Sequence[int]) -> list[int]:
    """The place of each figure of a list that runs from most to least."""
    first_at = {count: place for place, count in reversed(list(enumerate(wins, 1)))}
    return [first_at[count] for count in wins]


def has_lapsed(since: Timestamp, now: Timestamp) -> bool:
    return now - since >= LAPSE_MS


def _namesakes(players: Sequence[Player]) -> dict[PlayerId, int]:
    by_name: dict[str, list[PlayerId]] = {}
    for player in players:
        by_name.setdefault(player.name, []).append(player.id)
    shared = (same for same in by_name.values() if len(same) > 1)
    return {player: number for same in shared for number, player in enumerate(same, 1)}
