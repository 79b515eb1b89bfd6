"""The list of players beside a table."""

from collections.abc import Callable, Collection, Sequence

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.terminal.drawing import (
    ACCENT,
    BLANK,
    QUIET,
    STRONG,
    URGENT,
    Block,
    beside,
    clickable,
    fit,
    heading,
    row,
    spread,
    text,
    width_of,
    with_height,
    wrap,
)
from gamenight.clients.terminal.games import Scene
from gamenight.clients.terminal.grid import Grid
from gamenight.schemas.base import PlayerId
from gamenight.schemas.room import Player

NARROWEST = 18
TABLE_WIDTH = 50
_SHORTEST_NAME = 8


def with_roster(
    scene: Scene,
    size: Size,
    table: Callable[[Size], Block],
    players: Sequence[Player],
    note: Callable[[PlayerId], Content],
    *,
    awaited: PlayerId | None = None,
    left: Collection[PlayerId] = (),
    crossed_out: Collection[PlayerId] = (),
    legend: Sequence[Content] = (),
    whole_notes: bool = False,
) -> Block:
    """The table, with the players to its right. A very narrow screen has the table alone.

    `whole_notes` is for figures, which mislead when cut. The names and the table give way to them.
    """
    if size.width < TABLE_WIDTH + NARROWEST // 2:
        return table(size)
    lines = [
        (
            text("▸ " if player.id == awaited else "  ", URGENT)
            + _name(scene, player, left).stylize("strike" if player.id in crossed_out else ""),
            _tag(scene, player, left),
            note(player.id),
        )
        for player in players
    ]
    wanted = max(width_of(row(*line) for line in lines), NARROWEST)
    width = min(wanted, size.width - TABLE_WIDTH - 2, size.width // 2)
    kept = width_of(note for *_, note in lines) if whole_notes else 0
    width = max(width, min(len("▸ ") + _SHORTEST_NAME + 1 + kept, size.width // 2))
    focus = next((at for at, player in enumerate(players) if player.id == awaited), 0)
    spreads = [
        clickable(_line(*line, width, kept), player_key(player.id))
        for player, line in zip(players, lines, strict=True)
    ]
    roster = Grid(spreads, Size(width, size.height), columns=1).draw(focus)
    if len(roster) < size.height:
        roster.insert(0, heading(text(scene.words("room.players", count=len(players))), width))
    explained = [line for entry in legend for line in wrap(entry, width)]
    if explained and len(roster) + len(explained) < size.height:
        roster += [BLANK, *explained]
    rest = Size(size.width - width - 2, size.height)
    return beside([fit(line, rest.width) for line in with_height(table(rest), rest.height)], roster)


def player_key(player: PlayerId) -> str:
    """What a click on the player's line presses."""
    return f"#player-{player}"


def _line(name: Content, tag: Content, note: Content, width: int, kept: int) -> Content:
    """A long name gives way to the tag and the note, down to its first few letters."""
    note = note.truncate(max(width - name.cell_length - 1, width // 2, kept), ellipsis=True)
    room = width - row(tag, note).cell_length - 1
    if tag and room >= min(name.cell_length, _SHORTEST_NAME):
        name = row(name.truncate(room, ellipsis=True), tag)
    return spread(name, note, width)


def _name(scene: Scene, player: Player, left: Collection[PlayerId]) -> Content:
    if player.id in left or player.id in scene.away:
        return text(player.name, QUIET)
    return text(player.name, ACCENT if player.id == scene.you else STRONG)


def _tag(scene: Scene, player: Player, left: Collection[PlayerId]) -> Content:
    tags = {
        "seat.left": player.id in left,
        "seat.away": player.id in scene.away,
        "seat.you": player.id == scene.you,
        "terminal.bot": player.bot is not None,
    }
    return next((text(scene.words(tag), QUIET) for tag, fits in tags.items() if fits), BLANK)
