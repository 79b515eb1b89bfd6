"""Shut the Box, line by line."""

import re
from dataclasses import replace
from functools import partial

from gamenight.clients.games.shut_the_box import hints_to_show, loose_chips, ranked_totals
from gamenight.clients.plain.games import GameView
from gamenight.clients.plain.games.box_review import odds_in_words, review_of
from gamenight.clients.plain.offers import bare_verb
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.verbs import Mistyped, Order, Verb, Verbs, telling
from gamenight.clients.room_words import name_in_totals
from gamenight.clients.words import Words
from gamenight.schemas.base import Table
from gamenight.schemas.replay import Replay
from gamenight.schemas.shut_the_box import (
    BoxLobby,
    BoxOver,
    BoxPlaying,
    BoxSummary,
    Close,
    Option,
    Roll,
)


class View(GameView):
    def adapt(self, verbs: Verbs, scene: Scene) -> None:
        table = scene.playing and scene.playing.table
        if not isinstance(table, BoxPlaying):
            return
        if "roll" in verbs:
            verbs["roll"] = _rolling(verbs["roll"], scene)
        if close := verbs.get("close"):
            run = partial(_close, close, table, scene)
            verbs["close"] = replace(close, run=run, shortcuts=("c",), takes_bare_numbers=True)
        if table.hints:
            hint = telling("hint", scene.words, lambda: _hints(table, scene.words))
            verbs["hint"] = replace(hint, featured=bool(scene.actions and hints_to_show(table)))

    def situation(self, scene: Scene) -> list[str]:
        table, words = scene.view.round and scene.view.round.table, scene.words
        if isinstance(table, BoxOver):
            return self.position(table, words)
        if not isinstance(table, BoxPlaying):
            return []
        lines = [] if table.to_beat is None else [words("box.to-beat", score=table.to_beat)]
        if table.player != scene.view.you:
            return [*lines, *self.position(table, words)]
        key = "plain.box.your-close" if table.dice else "plain.box.your-roll"
        lines.append(words(key, open=table.open, total=sum(table.dice)))
        best = [option for option in table.hints if option.best and len(table.hints) > 1][:1]
        return lines + [words("plain.box.best", move=words.command(o.move)) for o in best]

    def look(self, scene: Scene) -> list[str]:
        table, words = scene.view.round and scene.view.round.table, scene.words
        if isinstance(table, BoxOver):
            result = words("notice.box.result", ending=table.ending, winners=table.winners)
            return [*_last_turn(table, words), result, *self.situation(scene)]
        if not isinstance(table, BoxPlaying):
            return []
        lines = [*_last_turn(table, words), *_scores(table, words)]
        lines.append(words("notice.box.turn-began", player=table.player))
        if table.dice:
            lines.append(words("notice.box.rolled", player=table.player, dice=table.dice))
        return [*lines, *self.situation(scene)]

    def totals(self, scene: Scene) -> list[str]:
        lobby, words = scene.view.room.lobby, scene.words
        assert isinstance(lobby, BoxLobby)
        chips = bool(lobby.settings.stake) or any(total.chips for total in lobby.totals)
        key = "plain.box.total-with-chips" if chips else "plain.box.total"
        lines = [
            words(
                key,
                name=name_in_totals(scene.view, total.player, words),
                won=total.won,
                shut=total.shut,
                chips=total.chips,
            )
            for total in ranked_totals(lobby)
        ]
        return [*lines, *loose_chips(lobby, words)]

    def position(self, table: Table, words: Words) -> list[str]:
        if isinstance(table, BoxPlaying):
            return [words("plain.box.open", open=table.open)]
        assert isinstance(table, BoxOver)
        gains = [f"{words.name(player)} {chips:+}" for player, chips in table.chips.items()]
        chips = [words("plain.box.chips", chips=gains)] if any(table.chips.values()) else []
        return [*_scores(table, words), *chips]

    def review(self, replay: Replay, words: Words) -> list[str]:
        assert isinstance(replay.summary, BoxSummary)
        return review_of(replay.summary, words)


def _rolling(by_number: Verb, scene: Scene) -> Verb:
    """A plain `roll` rolls both dice."""
    both = bare_verb("roll", Roll(2), scene)
    verb = by_number if Roll(1) in scene.actions else both
    return replace(
        verb, run=lambda typed: (by_number if typed else both).run(typed), shortcuts=("r",)
    )


def _close(offered: Verb, table: BoxPlaying, scene: Scene, typed: str) -> Order:
    """Levers in any order. The server explains what is wrong with a set that it did not offer."""
    closes = [action for action in scene.actions if isinstance(action, Close)]
    if not typed and len(closes) == 1:
        return Order(closes[0])
    numbers = re.split(r"[\s,+]+", typed.strip(",+ "))
    if not all(re.fullmatch(r"\d{1,2}", n) for n in numbers) or len(numbers) > len(table.open):
        raise Mistyped(scene.words("plain.which", choices=offered.usage))
    return Order(Close(tuple(sorted(map(int, numbers)))))


def _last_turn(table: BoxPlaying | BoxOver, words: Words) -> list[str]:
    if (last := table.last) is None:
        return []
    rolled = [words("notice.box.rolled", player=last.player, dice=last.dice)] if last.dice else []
    score = table.scores.get(last.player)
    ended = words("notice.box.turn-over", player=last.player, ending=last.ending, score=score)
    return [*rolled, ended]


def _scores(table: BoxPlaying | BoxOver, words: Words) -> list[str]:
    scores = [f"{words.name(player)} {score}" for player, score in table.scores.items()]
    return [words("plain.box.scores", scores=scores)] if scores else []


def _hints(table: BoxPlaying, words: Words) -> list[str]:
    def hint(option: Option) -> str:
        odds = odds_in_words(option.odds, table.to_beat, words)
        return words("plain.box.hint", move=words.command(option.move), best=option.best, odds=odds)

    return [hint(option) for option in table.hints]
