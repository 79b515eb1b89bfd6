"""`gamenight stats`."""

import asyncio
import json
from collections.abc import Sequence
from typing import TypeAlias

import click
from msgspec.structs import asdict, replace

from gamenight.cli.client_options import failing_in_a_sentence, language_option, locate, url_option
from gamenight.clients.api import Api
from gamenight.clients.languages import choose_language
from gamenight.clients.plain.console import StandardConsole
from gamenight.clients.plain.history import tell_history
from gamenight.clients.problems import Problem
from gamenight.clients.recordings import find_room, find_rounds
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal
from gamenight.schemas.evening import Award, Evening, Standing
from gamenight.schemas.history import Career, Standings, Stat
from gamenight.server.core.exported_history import ImpossibleRound, history_of
from gamenight.server.games import load_games
from gamenight.server.runtime.timing import wall_clock

ROW_FIELDS = ("name", "place", "rounds", "wins", "bot", "namesake")

History: TypeAlias = tuple[Standings, list[tuple[str, Evening]]]
"""All the standings, and each evening with its room's code, oldest first."""


@click.command()
@click.argument("sources", metavar="ROOM-OR-FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the figures for a script.")
@url_option
@language_option
def stats(sources: tuple[str, ...], as_json: bool, url: str | None, language: str | None) -> None:
    """Print the standings and the evenings of rooms or exported files.

    Several are added up, with each round counted once. Players of one name in different rooms are
    taken to be one person.
    """
    with failing_in_a_sentence(language):
        url = locate(None, url, language).url
        room = find_room(sources[0], url) if len(sources) == 1 else None
        standings, evenings = asyncio.run(_fetch(*room)) if room else _add_up(sources, url)
        if as_json:
            StandardConsole().say(json.dumps(_for_scripts(standings, evenings)))
        else:
            newest_first = [evening for _, evening in reversed(evenings)]
            words = Words(choose_language(language))
            StandardConsole().say(*tell_history(standings, newest_first, words))


async def _fetch(api: Api, room: str) -> History:
    """The server has done the sums. A row can turn up twice if the room plays on meanwhile."""
    standings, newest = await api.standings(room), await api.evenings(room)
    players = {player.id: player for player in standings.players}
    for page in range(2, standings.pages + 1):
        players |= {player.id: player for player in (await api.standings(room, page)).players}
    evenings = {evening.number: evening for evening in newest.evenings}
    for page in range(2, newest.pages + 1):
        evenings |= {each.number: each for each in (await api.evenings(room, page)).evenings}
    whole = replace(standings, players=tuple(players.values()), pages=1)
    return whole, [(room, evenings[number]) for number in sorted(evenings)]


def _add_up(sources: Sequence[str], url: str | None) -> History:
    rounds = [(source, replay) for source in sources for replay in find_rounds(source, url)]
    try:
        return history_of((replay for _, replay in rounds), load_games(), wall_clock())
    except ImpossibleRound as error:
        source = next(source for source, replay in rounds if replay.frames is error.replay.frames)
        raise Refusal(Problem.IMPOSSIBLE_ROUND, file=source, number=error.replay.number) from error


def _for_scripts(standings: Standings, evenings: Sequence[tuple[str, Evening]]) -> object:
    plot = standings.plot
    lines = [{"name": line.name, "wins": line.wins} for line in plot.lines]
    return {
        "title": standings.title,
        "rounds": standings.rounds,
        "players": [_row(player) | {"stats": _stats(player)} for player in standings.players],
        "evenings": [_evening(room, evening) for room, evening in evenings],
        "plot": {"rounds": plot.rounds, "times": plot.times, "lines": lines},
    }


def _row(row: Standing) -> dict[str, object]:
    return {field: getattr(row, field) for field in ROW_FIELDS}


def _stats(player: Career) -> dict[str, object]:
    return {s.name: _figure(s) if s.of else _figure(s)["value"] for s in player.stats}


def _figure(figure: Stat | Award) -> dict[str, object]:
    """A count is a whole number, whichever way it has come."""
    value = int(figure.value) if figure.value == int(figure.value) else figure.value
    return {"value": value, "of": figure.of}


def _evening(room: str, evening: Evening) -> dict[str, object]:
    return {
        "room": room,
        **asdict(evening),
        "standings": [_row(row) for row in evening.standings],
        "winners": [row.name for row in evening.standings if row.id in evening.winners],
        "awards": [{"kind": a.kind, "names": a.names, **_figure(a)} for a in evening.awards],
    }
