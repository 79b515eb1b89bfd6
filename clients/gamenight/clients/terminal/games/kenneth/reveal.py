"""The end of a round of Kenneth: who it was, where everyone was, and what each of them scored."""

from math import ceil

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.games.kenneth import extra_point, kenneths_of, result_of
from gamenight.clients.terminal.drawing import (
    ACCENT,
    BAD,
    BLANK,
    GOOD,
    QUIET,
    STRONG,
    URGENT,
    WARM,
    Block,
    beside,
    boxed,
    centred,
    middle,
    paragraph,
    row,
    tabulate,
    text,
)
from gamenight.clients.terminal.games import Scene
from gamenight.clients.terminal.games.kenneth.table import setup_of
from gamenight.schemas.kenneth import KennethLobby, KennethOver
from gamenight.schemas.room import Player


def draw_reveal(scene: Scene, over: KennethOver, size: Size) -> Block:
    words, alias = scene.words, setup_of(scene).settings.alias
    story = paragraph(text(words.notice(result_of(over, alias)) or "", URGENT), size.width - 4)
    story += [
        line for why in extra_point(over, words) for line in paragraph(text(why), size.width - 4)
    ]
    block = [*boxed(story, size.width, style=WARM), BLANK]

    titles = [words("word.player"), words("kenneth.role"), words("kenneth.points")]
    titles += [words("room.totals")] if scene.lobby else []
    rows = [_cells(scene, over, alias, player) for player in scene.players]
    count = ceil(len(rows) / max(size.height - len(block) - 1, 1)) or 1
    depth, width = ceil(len(rows) / count) or 1, (size.width + 3) // count - 3
    if count > 1:
        titles[2:] = ["+", "="][: len(titles) - 2]
    header = [text(title, QUIET) for title in titles]
    columns = [
        tabulate([header, *rows[top : top + depth]], width, labels=2)
        for top in range(0, len(rows), depth)
    ]
    return middle(block + centred(beside(*columns, gap=3), size.width), size.height)


def _cells(scene: Scene, over: KennethOver, alias: str, player: Player) -> list[Content]:
    points = over.points.get(player.id, 0)
    role = text(scene.words.show(over.roles.get(player.id)))
    left = text(scene.words("seat.left"), QUIET) if player.id in scene.departed else BLANK
    cells = [
        row(text(player.name, ACCENT if player.id == scene.you else STRONG), left),
        text(alias, BAD) if player.id in kenneths_of(over) else role,
        text(f"+{points}", GOOD) if points else text("0", QUIET),
    ]
    if isinstance(scene.lobby, KennethLobby):
        total = sum(total.points for total in scene.lobby.totals if total.player == player.id)
        cells.append(text(str(total)))
    return cells
