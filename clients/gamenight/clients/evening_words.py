"""What both terminal clients say about evenings and a room's history."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from gamenight.clients.games.box_review import points
from gamenight.clients.words import Words
from gamenight.schemas.evening import MAX_GOAL, Award, Evening, Standing
from gamenight.schemas.history import Career, Standings, Stat
from gamenight.schemas.replay import Replay, RoundListing
from gamenight.schemas.room import RoomView

_MILLION = 1_000_000
_MOST_NAMED = 3
"""More winners than this are counted, since their names would not fit a headline."""


class Place(NamedTuple):
    """A place in an evening's table, and all who share it."""

    number: int
    wins: int
    names: list[str]


def name_of(row: Standing) -> str:
    """With a number, where two players have had the one name."""
    return f"{row.name} ({row.namesake})" if row.namesake else row.name


def places(evening: Evening) -> list[Place]:
    sharing = groupby(evening.standings, lambda row: (row.place, row.wins))
    return [Place(place, wins, list(map(name_of, rows))) for (place, wins), rows in sharing]


def goal_count(typed: str) -> int | None:
    """The number of wins or rounds that was typed, if a goal can have it."""
    is_short = typed.isdecimal() and len(typed) <= len(str(MAX_GOAL))
    return int(typed) if is_short and 1 <= int(typed) <= MAX_GOAL else None


def room_name(code: str, title: str, words: Words) -> str:
    return words.show(title) or words("room.title", code=code)


def progress(room: RoomView, words: Words) -> list[str]:
    """The goal, and how far tonight has come. Either may be missing."""
    goal, evening = room.goal, room.evening
    aim = [words("evening.goal", kind=goal.kind, count=goal.count)] if goal else []
    return [*aim, words("evening.played", count=evening.rounds)] if evening else aim


def occasion(evening: Evening, title: str, words: Words) -> str:
    """Where and when, to go above a podium."""
    return " · ".join(filter(None, [words.show(title), words.date(evening.began, "long")]))


def headline(evening: Evening, words: Words) -> str:
    winners = _winners(evening)
    if not evening.over:
        return verdict(evening, words)
    if len(winners) > _MOST_NAMED:
        return words("history.many-winners", count=len(winners))
    return words("notice.evening-ended", winners=winners, was_won=bool(winners))


def verdict(evening: Evening, words: Words) -> str:
    """Who won or leads, for a list of evenings."""
    if not (names := _winners(evening)):
        return words("history.unwon")
    return words("history.won-by" if evening.over else "history.led-by", names=names)


def deciding_round(evening: Evening) -> int | None:
    """Nothing is decided until the evening is over."""
    return evening.deciding_round if evening.over else None


def award_in_words(award: Award, words: Words) -> tuple[str, str, str]:
    """Its title, who earned it, and how."""
    key, figures = f"award.{award.kind}", _figures(award, words)
    return words(key), words.show(award.names), words(f"{key}.why", **figures)


def stat_in_words(stat: Stat, words: Words) -> tuple[str, str]:
    """Its label and its value."""
    label = words(f"stat.{stat.name}")
    if stat.of:
        return label, words("history.out-of", **_figures(stat, words))
    if abs(stat.value) >= _MILLION:
        return label, points(stat.value, words, signed=stat.signed)
    return label, words.figure(stat.value, signed=stat.signed)


def luck_and_skill(players: Iterable[Career], words: Words) -> str | None:
    """What those figures mean, if any of the players has them."""
    has_luck = any(stat.signed for player in players for stat in player.stats)
    return words("history.luck-and-skill") if has_luck else None


def played_in_all(standings: Standings, words: Words) -> list[str]:
    return [
        words("history.evening-count", count=standings.evenings),
        words("history.round-count", count=standings.rounds),
    ]


def title_of(round: RoundListing | Replay, words: Words) -> str:
    return f"{words('room.round', number=round.number)} · {words.show(round.game, 'game')}"


def round_in_words(round: RoundListing, words: Words) -> tuple[str, str]:
    """Its title, and how it ended, under the names that it was played under."""
    words = words.at_table({player.id: player.name for player in round.players}, None)
    return title_of(round, words), words.notice(round.result) or ""


def _winners(evening: Evening) -> list[str]:
    return [name_of(row) for row in evening.standings if row.id in evening.winners]


def _figures(counted: Award | Stat, words: Words) -> dict[str, str]:
    return {"value": words.figure(counted.value), "of": words.figure(counted.of or 0)}
