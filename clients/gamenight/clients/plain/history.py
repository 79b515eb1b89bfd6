"""A room's history in sentences: its standings, its wins over time and its evenings."""

from collections.abc import Iterable, Sequence
from math import ceil

from gamenight.clients.evening_words import (
    award_in_words,
    luck_and_skill,
    name_of,
    places,
    played_in_all,
    stat_in_words,
    verdict,
)
from gamenight.clients.words import Words
from gamenight.schemas.evening import Award, Evening
from gamenight.schemas.history import Career, Plot, Standings

_MOST_MOMENTS = 6
"""A plot has dozens of points, and nobody could listen to them all."""


def tell_history(standings: Standings, evenings: Sequence[Evening], words: Words) -> list[str]:
    """All of it at once, with the `evenings` in the order given."""
    room = words("room.title", code=standings.room)
    heading = f"{words.show(standings.title)} ({room})" if standings.title else room
    if not standings.rounds:
        return [heading, words("replay.none")]
    listed = [f"{words('history.evenings')}:"]
    for evening in evenings:
        awards = indented(_award(award, words) for award in evening.awards)
        listed += indented([evening_in_brief(evening, words), *awards])
    parts = [tell_standings(standings, words), tell_wins(standings.plot, words), listed]
    return [heading, *(line for part in parts if part for line in ("", *part))]


def tell_standings(standings: Standings, words: Words) -> list[str]:
    lines = [f"{words('history.standings')}: {words.show(played_in_all(standings, words))}."]
    for player in standings.players:
        lines += indented(_career(player, words))
    explanation = luck_and_skill(standings.players, words)
    return [*lines, explanation] if explanation else lines


def tell_wins(plot: Plot, words: Words) -> list[str]:
    """The plot as a few moments, evenly spaced and ending with the latest. Empty with no wins."""
    if not plot.lines:
        return []
    last = len(plot.rounds) - 1
    moments = reversed(range(last, 0, -ceil(last / _MOST_MOMENTS)))
    return [f"{words('history.plot')}:", *indented(_moment(plot, at, words) for at in moments)]


def evening_in_brief(evening: Evening, words: Words) -> str:
    return words(
        "plain.evening",
        number=evening.number,
        date=words.date(evening.began, "full"),
        rounds=words("history.round-count", count=evening.rounds),
        verdict=verdict(evening, words),
    )


def table(evening: Evening, words: Words) -> list[str]:
    """A line to a place, so that twenty players take only a few."""
    return indented(
        words("plain.place", place=place, names=names, record=_wins(wins, words))
        for place, wins, names in places(evening)
    )


def tell_awards(awards: Sequence[Award], words: Words) -> list[str]:
    lines = indented(_award(award, words) for award in awards)
    return [f"{words('history.awards')}:", *lines] if lines else []


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _award(award: Award, words: Words) -> str:
    title, names, why = award_in_words(award, words)
    return words("plain.award", award=title, names=names, why=why)


def _career(player: Career, words: Words) -> list[str]:
    record = [_wins(player.wins, words), words("history.round-count", count=player.rounds)]
    line = words("plain.place", place=player.place, names=name_of(player), record=record)
    stats = "; ".join(": ".join(stat_in_words(stat, words)) for stat in player.stats)
    return [line, *indented([f"{stats}."])] if stats else [line]


def _moment(plot: Plot, at: int, words: Words) -> str:
    ranked = sorted(plot.lines, key=lambda line: -line.wins[at])
    return words(
        "plain.wins-after",
        rounds=words("history.round-count", count=plot.rounds[at]),
        date=words.date(plot.times[at]),
        wins=[f"{line.name} {line.wins[at]}" for line in ranked],
    )


def _wins(count: int, words: Words) -> str:
    return words("history.win-count", count=count)
