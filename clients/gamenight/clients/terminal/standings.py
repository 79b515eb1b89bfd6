"""The all-time standings: the table with one player's figures, and the plot with its legend."""

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.evening_words import luck_and_skill, name_of, played_in_all, stat_in_words
from gamenight.clients.terminal.drawing import (
    ACCENT,
    BLANK,
    QUIET,
    STRONG,
    Block,
    beside,
    heading,
    row,
    spread,
    tabulate,
    text,
    width_of,
    wrap,
)
from gamenight.clients.terminal.paging import Rows
from gamenight.clients.terminal.wins_plot import colour_of, draw_plot
from gamenight.clients.words import Words
from gamenight.schemas.history import Career, Plot, Standings

_CARD_WIDTH = 31
_TABLE_WIDTH = 32
"""With less than this beside a player's card, the card goes under the table."""


def draw_careers(
    standings: Standings, rows: Rows, position: Content, words: Words, size: Size
) -> Block:
    """The figures are those of the player under the cursor. `position` says which page this is."""
    top = spread(text(" · ".join(played_in_all(standings, words)), QUIET), position, size.width)
    player, height = standings.players[rows.place], size.height - 1
    if size.width < _TABLE_WIDTH + _CARD_WIDTH:
        card = _card(player, words, size.width)[: max(height - 3, 0)]
        return [top, *_table(standings, rows, words, Size(size.width, height - len(card))), *card]
    table = _table(standings, rows, words, Size(size.width - _CARD_WIDTH - 1, height))
    card = _card(player, words, _CARD_WIDTH)
    if explanation := luck_and_skill([player], words):
        card += [BLANK, *wrap(text(explanation, QUIET), _CARD_WIDTH)]
    return [top, *beside(table, card, gap=1)]


def draw_wins(plot: Plot, legend: Rows, words: Words, size: Size) -> Block:
    cells = [
        [row(text("━", colour_of(rank)), text(line.name)), text(str(line.wins[-1]), STRONG)]
        for rank, line in enumerate(plot.lines)
    ]
    names = tabulate(cells, size.width * 2 // 5)
    width, height = width_of(names) + 2, size.height - 1
    drawn = draw_plot(plot, legend.place, words, Size(size.width - width - 2, height))
    return [BLANK, *beside(drawn, legend.draw(names, Size(width, height)))]


def _table(standings: Standings, rows: Rows, words: Words, size: Size) -> Block:
    titles = (f"   {words('word.player')}", words("evening.wins"), words("evening.rounds"))
    cells = [
        [
            row(text(f"{player.place:>2}", QUIET), text(name_of(player))),
            text(str(player.wins), STRONG),
            text(str(player.rounds)),
        ]
        for player in standings.players
    ]
    header, *lines = tabulate([[text(title, QUIET) for title in titles], *cells], size.width - 2)
    return [header, *rows.draw(lines, Size(header.cell_length + 2, size.height - 1))]


def _card(player: Career, words: Words, width: int) -> Block:
    worded = (stat_in_words(stat, words) for stat in player.stats)
    figures = [spread(text(label), text(value, STRONG), width) for label, value in worded]
    return [heading(text(name_of(player), ACCENT), width), *figures]
