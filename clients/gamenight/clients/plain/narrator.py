"""What to say as the game moves: what happened, what is new about the position, what to type."""

from gamenight.clients.advice import warnings
from gamenight.clients.claims import tells_of_open_claim
from gamenight.clients.plain import evening, people, room, talk
from gamenight.clients.plain.controls import adapt_controls, room_verbs
from gamenight.clients.plain.games import GameView, view_of
from gamenight.clients.plain.history_verbs import HistoryVerbs
from gamenight.clients.plain.offers import offered_verbs
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.verbs import Verbs, telling
from gamenight.clients.turns import own_turn
from gamenight.schemas.protocol import View
from gamenight.schemas.room import EveningEnded

_LONGEST_TABLE = 6
"""In lines, with its heading, for the totals that follow a result unasked."""


class Narrator:
    def __init__(self) -> None:
        self._games: dict[str, GameView] = {}
        self._before: View | None = None
        self._situation: list[str] = []
        self._advised: list[str] = []
        """The advice that last stood between rounds. Only a warning is said after each round."""

    def game(self, scene: Scene) -> GameView:
        game = scene.view.room.game
        if game not in self._games:
            self._games[game] = view_of(game)
        return self._games[game]

    def arrive(self, scene: Scene) -> list[str]:
        """Everything, on entering and after a break in the connection."""
        self._note(scene)
        return self.look(scene)

    def follow(self, scene: Scene) -> list[str]:
        """Only what is new."""
        view, words, before = scene.view, scene.words, self._before
        known = [*self._situation, *self._advised]
        self._note(scene)
        notices = (notice for notice in view.notices if not tells_of_open_claim(notice))
        # The evening's end is told last, so that the round that decided it is heard out first.
        notices = (notice for notice in notices if not isinstance(notice, EveningEnded))
        lines = [line for line in map(words.notice, notices) if line]
        if before and before.room.game == view.room.game:
            settings = before.room.lobby.settings, view.room.lobby.settings
            lines += room.changed_settings(view.room.game, *settings, words)
        new, warned = [line for line in self._situation if line not in known], warnings(view, words)
        lines += [line for line in new if line not in warned]
        if before and view.room.finished_rounds > before.room.finished_rounds:
            lines += _packed(self._totals(scene))
        if before:
            lines += evening.tonight_if_changed(scene, before)
            lines += [*_time_for_turn(scene, before), *talk.how_to_answer(scene, before)]
        # A warning comes after the result and the tables, which would push it off the screen.
        lines += [line for line in new if line in warned]
        return [*lines, *people.open_claims(scene, before)]

    def look(self, scene: Scene) -> list[str]:
        view, words = scene.view, scene.words
        lines = [*room.heading(scene), *room.seats(scene)]
        if not scene.playing:
            lines += room.invitation(scene)
            lines.append(room.settings_in_brief(view.room.game, view.room.lobby.settings, words))
        if view.round:
            lines.append(words("plain.round", number=view.round.number, over=view.round.over))
        game = self.game(scene)
        lines += [] if game.places_talk else talk.latest_talk(scene)
        lines += game.look(scene)
        lines += [] if scene.playing else evening.tonight(scene)
        return [*lines, *room.waiting_for(scene), *people.open_claims(scene)]

    def verbs(self, scene: Scene) -> Verbs:
        words, verbs = scene.words, offered_verbs(scene)
        adapt_controls(verbs, scene)
        talk.adapt_talk(verbs, scene)
        if scene.playing and (deadline := self.game(scene).deadline(scene.playing.table)):
            verbs["clock"] = telling("clock", words, lambda: [room.time_left(scene, deadline)])
        self.game(scene).adapt(verbs, scene)
        verbs["look"] = telling("look", words, lambda: self.look(scene))
        verbs["totals"] = telling("totals", words, lambda: self._totals(scene))
        evening.adapt_evening(verbs, scene)
        if scene.view.room.finished_rounds:
            verbs |= HistoryVerbs(scene.history, words).verbs()
        return verbs | room_verbs(scene)

    def _note(self, scene: Scene) -> None:
        self._before = scene.view
        self._situation = [*self.game(scene).situation(scene), *room.waiting_for(scene)]
        if not scene.playing:
            self._advised = room.advice_lines(scene)

    def _totals(self, scene: Scene) -> list[str]:
        totals = self.game(scene).totals(scene)
        if not totals:
            return [scene.words("replay.none")]
        return [scene.words("plain.totals"), *(f"  {line}" for line in totals)]


def _packed(table: list[str]) -> list[str]:
    """A long table runs on as one paragraph, or it would push the result off the screen."""
    return [" ".join(map(str.strip, table))] if len(table) > _LONGEST_TABLE else table


def _time_for_turn(scene: Scene, before: View) -> list[str]:
    """A turn that has a time limit begins by saying so."""
    turn, earlier = own_turn(scene.view), own_turn(before)
    if turn is None or turn.deadline is None or (earlier and earlier.task == turn.task):
        return []
    return [room.time_left(scene, turn.deadline)]
