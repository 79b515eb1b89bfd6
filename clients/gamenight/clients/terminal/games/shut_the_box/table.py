"""Shut the Box's table: the box, the dice, the moves with their odds, and the scores."""

from collections.abc import Collection
from functools import partial

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.games.box_review import points
from gamenight.clients.games.shut_the_box import hints_to_show, loose_chips
from gamenight.clients.terminal.drawing import (
    ACCENT,
    BLANK,
    CHOSEN,
    GOOD,
    QUIET,
    STRONG,
    URGENT,
    WARM,
    Block,
    beside,
    centred,
    clickable,
    flow,
    middle,
    paragraph,
    row,
    tabulate,
    text,
    with_height,
)
from gamenight.clients.terminal.games import Scene
from gamenight.clients.terminal.games.roster import with_roster
from gamenight.clients.terminal.games.shut_the_box.pieces import draw_dice, draw_levers
from gamenight.clients.terminal.grid import Grid
from gamenight.clients.words import Words
from gamenight.schemas.base import PlayerId
from gamenight.schemas.shut_the_box import (
    BoxLobby,
    BoxOver,
    BoxPlaying,
    BoxResult,
    BoxSetup,
    Close,
    Option,
    Roll,
)

_FULL_HEIGHT = 20


def move_key(move: Roll | Close) -> str:
    """The key that a click on the move presses."""
    return str(move.dice) if isinstance(move, Roll) else f"#{move_name(move)}"


def move_name(move: Close) -> str:
    return "+".join(map(str, move.levers))


def move_label(move: Roll | Close, words: Words) -> str:
    return words.command(move) if isinstance(move, Roll) else move_name(move)


def draw_table(scene: Scene, size: Size, picked: Collection[int]) -> Block:
    setup, table = scene.setup, scene.table
    assert isinstance(setup, BoxSetup)
    assert isinstance(table, BoxPlaying | BoxOver)
    return with_roster(
        scene,
        size,
        partial(_draw_box, scene, table, setup.settings.levers, picked),
        [player for each in setup.order for player in scene.players if player.id == each],
        partial(_score, table),
        awaited=table.player if isinstance(table, BoxPlaying) else None,
        left=table.left,
        whole_notes=True,
    )


def _draw_box(
    scene: Scene, table: BoxPlaying | BoxOver, count: int, picked: Collection[int], size: Size
) -> Block:
    """The last turn's box and roll stay until the next player rolls, but they see a fresh box."""
    shown = table.last or (table if isinstance(table, BoxPlaying) else None)
    standing, dice = (shown.open, shown.dice) if shown else (tuple(range(1, count + 1)), ())
    if isinstance(table, BoxPlaying) and scene.offers(Roll):
        standing = table.open
    usable = {lever for way in scene.offers(Close) for lever in way.levers}
    levers = draw_levers(count, standing, picked, usable, size.width)
    height = min(size.height, _FULL_HEIGHT)
    if height >= _FULL_HEIGHT - 4:
        drawn = draw_dice(dice)
    else:
        drawn = [row(*(text(f" {die} ", CHOSEN) for die in dice))]
    if Roll(2) in scene.offered:
        drawn = [clickable(line, move_key(Roll(2))) for line in drawn]
    total = middle([text(f"= {sum(dice)}", STRONG)], len(drawn)) if dice else []
    block = [
        *with_height(paragraph(_caption(scene, table), size.width), 2),
        *centred(levers, size.width),
        *centred(beside(drawn, total), size.width),
        *paragraph(_stakes(scene, table), size.width),
    ]
    if isinstance(table, BoxPlaying):
        block += _moves(scene, table, picked, Size(size.width, max(height - len(block), 2)))
    return middle(with_height(block, height), size.height)


def _caption(scene: Scene, table: BoxPlaying | BoxOver) -> Content:
    words = scene.words
    if isinstance(table, BoxOver):
        return text(words.notice(BoxResult(table.ending, table.winners)) or "", GOOD)
    if scene.offers(Close):
        return text(words("terminal.box.close", total=sum(table.dice)), URGENT)
    if scene.offers(Roll):
        return text(words("terminal.box.roll"), URGENT)
    return text(words("notice.box.turn-began", player=table.player), STRONG)


def _stakes(scene: Scene, table: BoxPlaying | BoxOver) -> Content:
    words, last, parts = scene.words, table.last, []
    if last and last.player in table.scores:
        score = table.scores[last.player]
        parts.append(
            words("notice.box.turn-over", player=last.player, ending=last.ending, score=score)
        )
    if isinstance(table, BoxPlaying) and table.to_beat is not None:
        parts.append(words("box.to-beat", score=table.to_beat))
    if isinstance(scene.lobby, BoxLobby) and isinstance(table, BoxOver):
        parts += loose_chips(scene.lobby, words)
    elif isinstance(scene.lobby, BoxLobby) and scene.lobby.pot:
        parts.append(words("box.pot", count=scene.lobby.pot))
    return text("  ".join(parts))


def _moves(scene: Scene, table: BoxPlaying, picked: Collection[int], size: Size) -> Block:
    """Each way to play the roll. With hints, each is a line of its odds."""
    hints = hints_to_show(table)
    moves = [hint.move for hint in hints] or scene.offers(Close)
    if not moves:
        return []
    chosen = [isinstance(move, Close) and set(move.levers) == set(picked) for move in moves]
    if hints:
        header, *lines = _odds(scene.words, table, size.width)
    else:
        header, lines = BLANK, [text(f" {move_label(move, scene.words)} ") for move in moves]
    lines = [
        clickable(line.stylize(CHOSEN if chosen[at] else ""), move_key(moves[at]))
        for at, line in enumerate(lines)
    ]
    if not hints:
        return [header, *centred(flow(lines, size.width), size.width)]
    focus = chosen.index(True) if any(chosen) else 0
    grid = Grid(lines, Size(header.cell_length, size.height - 1), columns=1)
    return centred([header, *grid.draw(focus)], size.width)


def _odds(words: Words, table: BoxPlaying, width: int) -> Block:
    def cells(hint: Option) -> list[Content]:
        odds, style = hint.odds, GOOD if hint.best else ""
        figures = [words.number(odds.shut_chance, "0.0%"), points(odds.expected_score, words)]
        if table.to_beat is not None:
            figures.append(words.number(odds.beat_chance or 0, "0.0%"))
        best = f" ★ {words('box.best')}" if hint.best else ""
        return [text(cell, style) for cell in (move_label(hint.move, words) + best, *figures)]

    titles = ["", words("terminal.box.shut"), words("terminal.box.expected")]
    if table.to_beat is not None:
        titles.append(words("terminal.box.beat", score=table.to_beat))
    return tabulate([[text(title, QUIET) for title in titles], *map(cells, table.hints)], width)


def _score(table: BoxPlaying | BoxOver, player: PlayerId) -> Content:
    score = text(f"{table.scores.get(player, '·'):>2}", ACCENT if player in table.scores else QUIET)
    if isinstance(table, BoxPlaying):
        return score
    chips = table.chips.get(player)
    star = text("★", GOOD) if player in table.winners else BLANK
    return row(star, text(f"({chips:+})", WARM) if chips else BLANK, score)
