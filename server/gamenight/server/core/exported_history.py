"""The history that exported rounds add up to, whether they come from one room or from several.

A player's number means something only in its room. Across rooms, players of one name are one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.codes import normalise_code
from gamenight.schemas.evening import Evening
from gamenight.schemas.history import Standings
from gamenight.schemas.replay import Replay
from gamenight.schemas.room import EveningEnded
from gamenight.schemas.text import text_key
from gamenight.server.core.chronicle import Chronicle, CountedRound, counts_of
from gamenight.server.core.game import AnyGame, finish
from gamenight.server.core.hiding import is_label
from gamenight.server.core.scoreboard import Outcome, has_lapsed


class ImpossibleRound(Exception):
    """A round that has the shape of an export, but that no table could have played."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay


class _Run(Struct):
    """The rounds of one evening in one room."""

    room: str
    number: int | None
    rounds: list[CountedRound]
    is_over: bool = False


def history_of(
    replays: Iterable[Replay], games: Mapping[str, AnyGame], now: Timestamp
) -> tuple[Standings, list[tuple[str, Evening]]]:
    """All the standings on one page, and each evening with its room's code, oldest first."""
    rooms = _by_room(replays)
    people: dict[tuple[str, int], PlayerId] = {}
    runs = [run for rounds in rooms for run in _runs(rounds, _numbering(rounds, people), games)]
    chronicle, evenings = Chronicle(), []
    for run in sorted(runs, key=lambda run: run.rounds[0].outcome.dated):
        for counted in run.rounds:
            chronicle, _ = chronicle.with_round(counted)
        is_over = run.is_over or has_lapsed(chronicle.latest.board.ended_at, now)
        number = run.number if run.number and len(rooms) == 1 else chronicle.evenings
        evening = chronicle.latest.as_evening(number, games, is_over=is_over)
        evenings.append((run.room, evening))
    all_time = chronicle.all_time
    standings = Standings(
        room=", ".join(dict.fromkeys(rounds[0].room for rounds in rooms)),
        rounds=all_time.board.rounds,
        evenings=chronicle.evenings,
        players=all_time.careers(games, slice(None)),
        plot=chronicle.plot(),
        page=1,
        pages=1,
    )
    return standings, evenings


def _by_room(replays: Iterable[Replay]) -> list[list[Replay]]:
    """Each round once, since next week's export holds this week's rounds too.

    Two servers can give a room the same code, so where the numbers start again it is another room.
    """
    unique: dict[tuple[str, Timestamp, int], Replay] = {}
    for replay in replays:
        key = (normalise_code(replay.room), replay.frames[-1].at, replay.number)
        if key not in unique or replay.evening:
            unique[key] = replace(replay, room=key[0])
    rooms: list[list[Replay]] = []
    for _, replay in sorted(unique.items()):
        if not (
            rooms and rooms[-1][-1].room == replay.room and rooms[-1][-1].number < replay.number
        ):
            rooms.append([])
        rooms[-1].append(replay)
    return rooms


def _numbering(
    rounds: Sequence[Replay], people: dict[tuple[str, int], PlayerId]
) -> dict[PlayerId, PlayerId]:
    """Give a room's players their numbers among `people`, and add those who are new to it."""
    latest = {player.id: player.name for replay in rounds for player in replay.players}
    namesakes: Counter[str] = Counter()
    numbers = {}
    for player, name in sorted(latest.items()):
        key, unused = text_key(name), len(people) + 1
        namesakes[key] += 1  # Two players of one name in one room are two people.
        # A hidden player's label says nothing of who they are in another room.
        person = ("", unused) if is_label(name) else (key, namesakes[key])
        numbers[player] = people.setdefault(person, unused)
    return numbers


def _runs(
    rounds: Sequence[Replay], numbers: Mapping[PlayerId, PlayerId], games: Mapping[str, AnyGame]
) -> Iterator[_Run]:
    run: _Run | None = None
    for replay in rounds:
        try:
            counted = _count(replay, numbers, games[replay.game])
        except (ArithmeticError, AssertionError, LookupError, ValueError) as error:
            raise ImpossibleRound(replay) from error
        if counted is None:
            continue
        if run and _goes_on(run, replay, counted.outcome):
            run.rounds.append(counted)
        else:
            if run:
                yield replace(run, is_over=True)
            run = _Run(replay.room, None, [replace(counted, begins_evening=True)])
        run.number = replay.evening
        run.is_over = any(isinstance(notice, EveningEnded) for notice in replay.frames[-1].notices)
    if run:
        yield run


def _goes_on(run: _Run, replay: Replay, outcome: Outcome) -> bool:
    """An export from before there were evenings has no numbers, and divides by time alone."""
    if run.number and replay.evening and run.number != replay.evening:
        return False
    return not has_lapsed(run.rounds[-1].outcome.ended_at, outcome.dated)


def _count(
    replay: Replay, numbers: Mapping[PlayerId, PlayerId], game: AnyGame
) -> CountedRound | None:
    first, last = replay.frames[0], replay.frames[-1]
    winners = game.winners(last.table)
    if winners is None:
        return None
    notices = [notice for frame in replay.frames for notice in frame.notices]
    counts = finish(counts_of(game, replay.setup, last.table, notices))
    players = tuple(replace(player, id=numbers[player.id]) for player in replay.players)
    outcome = Outcome(replay.number, first.at, last.at, players, tuple(numbers[p] for p in winners))
    return CountedRound(outcome, False, game.id, {numbers[p]: own for p, own in counts.items()})
