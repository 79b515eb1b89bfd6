"""What there is to read about a room: the rules, the totals and what has happened."""

from collections.abc import Callable

from textual.geometry import Size

from gamenight.clients.room_words import name_in_totals, rules
from gamenight.clients.terminal.drawing import (
    ACCENT,
    BLANK,
    QUIET,
    STRONG,
    Block,
    beside,
    heading,
    tabulate,
    text,
    wrap,
)
from gamenight.clients.terminal.games import Totals
from gamenight.clients.terminal.pages.dialogs import Reader
from gamenight.clients.terminal.podium import draw_awards
from gamenight.clients.terminal.tonight import draw_tonight, lines_needed
from gamenight.clients.terminal.visit import Visit


def show_rules(visit: Visit) -> None:
    room, words = visit.view.room, visit.words
    listed = rules(room.game, room.lobby.settings, words)

    def lines(width: int) -> Block:
        bullet = [text("•", ACCENT)]
        return [
            line for rule in listed for line in beside(bullet, wrap(text(rule), width - 2), gap=1)
        ]

    visit.app.open(Reader(visit.app, words.show(room.game, "game"), lines))


def show_totals(visit: Visit, current: Callable[[], Totals]) -> None:
    """Tonight's whole table, with any awards, and under it the game's totals of all time."""

    def tonight(width: int) -> Block:
        view, words = visit.view, visit.words
        evening = view.room.evening
        table = draw_tonight(view, words, Size(width, lines_needed(view, words, width)))
        awards = draw_awards(visit.awards.earned, words, width) if evening and evening.over else []
        return [line for part in (table, awards) if part for line in (*part, BLANK)]

    def lines(width: int) -> Block:
        totals, words = current(), visit.words
        rows = [[text(title, QUIET) for title in (words("word.player"), *totals.headings)]]
        for player, figures in totals.figures.items():
            style = ACCENT if player == visit.view.you else ""
            name = name_in_totals(visit.view, player, words)
            rows.append([text(cell, style) for cell in (name, *map(str, figures))])
        remark = [BLANK, text(totals.remark, QUIET)] if totals.remark else []
        title = text(words("evening.all-time", game=visit.view.room.game), STRONG)
        return [*tonight(width), heading(title, width), *tabulate(rows, width), *remark]

    visit.app.open(Reader(visit.app, visit.words("room.totals"), lines))


def show_heard(visit: Visit) -> None:
    def lines(width: int) -> Block:
        sentences = filter(None, map(visit.words.notice, visit.heard))
        return [line for sentence in sentences for line in wrap(text(sentence), width)] or [BLANK]

    visit.app.open(Reader(visit.app, visit.words("terminal.heard"), lines, from_end=True))
