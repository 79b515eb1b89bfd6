"""The page of a room: the round in play, or between rounds its result, evening or lobby."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from textual.content import Content
from textual.geometry import Size

from gamenight.clients.claims import tells_of_open_claim
from gamenight.clients.terminal.calls import Call
from gamenight.clients.terminal.drawing import (
    BAD,
    BLANK,
    QUIET,
    STRONG,
    URGENT,
    Block,
    middle,
    row,
    text,
    wrap,
)
from gamenight.clients.terminal.games import Scene, Totals, view_of
from gamenight.clients.terminal.keys import Key, Reaction, key
from gamenight.clients.terminal.letters import Letter
from gamenight.clients.terminal.page import Banner, Page
from gamenight.clients.terminal.pages import controls, reading
from gamenight.clients.terminal.pages.chat import Chat
from gamenight.clients.terminal.pages.history import History
from gamenight.clients.terminal.pages.invite import Invite
from gamenight.clients.terminal.pages.language import open_languages
from gamenight.clients.terminal.pages.lobby import draw_lobby, waiting_for
from gamenight.clients.terminal.pages.menu import Item, Menu
from gamenight.clients.terminal.pages.room_calls import (
    claim_calls,
    hold_up_calls,
    turn_calls,
    warning_calls,
    watching_calls,
)
from gamenight.clients.terminal.pages.rounds import RoomRounds
from gamenight.clients.terminal.pages.settings import open_settings
from gamenight.clients.terminal.pages.sides import Side, Sides, which_round
from gamenight.clients.terminal.podium import draw_podium
from gamenight.clients.terminal.talk import with_latest
from gamenight.clients.terminal.tonight import draw_tonight, lines_needed
from gamenight.clients.terminal.visit import Visit
from gamenight.clients.turns import held_players, round_in_play
from gamenight.clients.words import Words
from gamenight.schemas.room import Say, StartWithoutAway

_RESULT_HEIGHT = 12
"""What a game needs to show how its round ended, however few played."""
_LOBBY_HEIGHT = 8
"""What a lobby needs besides its players and their standings. The talk gets the rest."""
_FRAME_HEIGHT = 5
"""The banner, the status line, and as many lines of keys as a host has between rounds."""


class RoomPage(Page):
    def __init__(self, visit: Visit, step_out: Reaction, deck: Path | None) -> None:
        super().__init__(visit.app)
        self.visit = visit
        self._step_out = step_out
        self._deck = deck
        self._chat = Chat(visit)
        self._round = which_round(visit.view)
        self._game = view_of(visit.view.room.game, self.app)
        self._sides = Sides(visit.view)
        self._is_table_cut = False
        """Whether the result, as last drawn, left too little room for all of tonight's table."""
        self._began_unseen = False
        """Whether the latest round began under another page, which is still there."""

    @property
    def words(self) -> Words:
        return self.visit.words

    def follow(self) -> None:
        """Catch up with a new view."""
        self._sides.follow(self.visit.view)
        if self._round != which_round(self.visit.view):
            self._round = which_round(self.visit.view)
            self._game = view_of(self.visit.view.room.game, self.app)
            self._began_unseen = self.app.page is not self
        if scene := self._scene():
            self._game.follow(scene, self.visit)
        if self._deck and not self._game.open_deck(self.visit, self._deck):
            self.app.say(self.words("client.deck-unused"), URGENT)
        self._deck = None

    def uncovered(self) -> None:
        self._began_unseen = False

    def tick(self) -> None:
        if self._sides.move_on(is_table_cut=self._is_table_cut):
            self.app.redraw()

    def banner(self) -> Banner:
        view, words, scene = self.visit.view, self.words, self._scene()
        place = [words("room.title", code=view.room.code), words.show(view.room.game, "game")]
        if view.round:
            place.append(words("room.round", number=view.round.number))
        state = [
            text(words("room.locked")) if view.room.locked else BLANK,
            text(words("room.watching") if view.you is None else words.name(view.you)),
            self._game.clock(scene) if scene else BLANK,
        ]
        left, right = text(" · ".join(place), STRONG), row(*state, gap=2)
        # The title comes last, so that a long one never pushes out the code or the round.
        return Banner(left + text(f" · {view.room.title}") if view.room.title else left, right)

    def status(self) -> Content:
        words = self.words
        if self.visit.connection.status != "online":
            return text(words(f"connection.{self.visit.connection.status}"), BAD)
        if self._is_result_crowded() and self.app.page is self:
            return draw_tonight(self.visit.view, words, Size(self.app.size.width - 2, 1))[0]
        latest = [each for each in self.visit.latest if not tells_of_open_claim(each)]
        if self._playing():
            covered = self.app.page is not self
            latest = [each for each in latest if not self._game.shows(each, covered=covered)]
        return text(" ".join(filter(None, map(words.notice, latest))))

    def calls(self) -> list[Call]:
        visit, scene, covered = self.visit, self._scene(), self.app.page is not self
        turn = turn_calls(visit, self._game, scene) if scene and covered else []
        watching = [] if covered else watching_calls(visit)
        began = [self._call_to_round()] if self._began_unseen and self._playing() else []
        held_up = hold_up_calls(visit, covered=covered)
        warned = [] if covered or self._playing() else warning_calls(visit)
        return [*claim_calls(visit), *held_up, *watching, *warned, *began, *turn]

    def draw(self, size: Size) -> Block:
        scene, view = self._scene(), self.visit.view
        if scene and self._playing():
            return self._game.draw_with_talk(scene, size)
        if scene and self._sides.shown == "result":
            return self._draw_result(scene, size)
        evening = view.room.evening if self._sides.shown == "evening" else None
        if evening and evening.over:
            evening = replace(evening, awards=self.visit.awards.earned)
            return draw_podium(evening, view.room.title, self.words, size)
        if evening:
            return with_latest(self._draw_table, view.talk, self.words, size, 0)
        lobby = partial(draw_lobby, self.visit, self._totals(), self._game.lobby_hint(self.visit))
        players = len(view.room.seats)
        rows = size.height - _LOBBY_HEIGHT - players * (2 if view.room.evening else 1)
        return with_latest(lobby, view.talk, self.words, size, players, rows)

    def keys(self) -> list[Key]:
        words, visit, scene = self.words, self.visit, self._scene()
        own = self._game.keys(scene, visit) if scene and self._playing() else self._idle_keys()
        return [
            *own,
            *controls.take_over_keys(visit),
            *self._talk_keys(),
            key(Letter.TOTALS, "", self._open_totals),  # Between rounds, it has a label as well.
            key(Letter.MENU, words("terminal.menu"), self._open_menu),
            key(Letter.RULES, words("room.rules"), partial(reading.show_rules, visit)),
            self.quit_key(),
        ]

    def _call_to_round(self) -> Call:
        """One press closes every page above, except that a text field is left by itself first."""

        def uncover() -> None:
            while self.app.page is not self:
                self.app.page.close()

        keys = [key("escape", "", uncover)] if self.app.page.draft is None else []
        return Call(self.words("terminal.round-began"), keys)

    def _draw_result(self, scene: Scene, size: Size) -> Block:
        """Tonight's table gets the lines that the result can spare."""
        view, players, waiting = self.visit.view, len(scene.players), self._waiting(size.width)
        if players + len(waiting) > size.height:
            waiting = self._waiting(size.width, with_advice=False)
        spare = size.height - len(waiting) - max(players + 1, _RESULT_HEIGHT) - bool(scene.talk)
        below = Size(size.width, max(spare, 1))
        self._is_table_cut = below.height < lines_needed(view, self.words, size.width)
        tonight = [] if self._is_result_crowded() else draw_tonight(view, self.words, below)
        is_full = players + len(tonight) + len(waiting) > size.height
        if is_full and not self.visit.offers(StartWithoutAway):
            waiting = []  # Every player's score comes first. The lobby says the same.
        result = Size(size.width, size.height - len(tonight) - len(waiting))
        return [*self._game.draw_with_talk(scene, result), *tonight, *waiting]

    def _draw_table(self, size: Size) -> Block:
        waiting = self._waiting(size.width)
        above = Size(size.width, max(size.height - len(waiting), 1))
        return middle(draw_tonight(self.visit.view, self.words, above), above.height) + waiting

    def _waiting(self, width: int, *, with_advice: bool = True) -> Block:
        sentence = waiting_for(self.visit, with_advice=with_advice)
        warns = self.visit.offers(StartWithoutAway)
        return wrap(text(sentence, URGENT if warns else QUIET), width) if sentence else []

    def _is_result_crowded(self) -> bool:
        """Whether the scores on show need every line. The status line then names the leader."""
        view = self.visit.view
        if not (view.room.evening and view.round and view.round.over):
            return False
        is_full = len(view.round.players) + _FRAME_HEIGHT >= self.app.size.height
        return is_full and self._sides.shown == "result"

    def _side_name(self, side: Side) -> str:
        evening = self.visit.view.room.evening
        if side == "evening":
            return self.words("terminal.podium" if evening and evening.over else "evening.tonight")
        return self.words("terminal.result" if side == "result" else "terminal.lobby")

    def _talk_keys(self) -> list[Key]:
        has_use = self.visit.offers(Say) or self.visit.view.talk
        return [key(Letter.TALK, self._chat.label, self._chat.open)] if has_use else []

    def _idle_keys(self) -> list[Key]:
        words, visit, view = self.words, self.visit, self.visit.view
        settings = key(Letter.SETTINGS, words("room.settings"), partial(open_settings, visit))
        keys = [*controls.lobby_keys(visit), settings, *self._game.lobby_keys(visit)]
        if (side := self._sides.next) != self._sides.shown:
            keys.append(key("tab", self._side_name(side), self._sides.turn))
        if (scene := self._scene()) and self._game.has_review(scene):
            keys.append(key(Letter.REVIEW, words("terminal.review"), self._open_review))
        if view.room.finished_rounds:
            keys.append(key(Letter.TOTALS, words("room.totals"), self._open_totals))
            keys.append(key(Letter.REPLAYS, words("room.replays"), self._open_replays))
        return [*keys, key(Letter.INVITE, words("room.invite"), self._open_invite)]

    def _open_menu(self) -> None:
        words, visit = self.words, self.visit
        pages: dict[str, Reaction] = {
            "room.invite": self._open_invite,
            "room.settings": partial(open_settings, visit),
            "room.totals": self._open_totals,
            "evening.history": self._open_history,
            "terminal.heard": partial(reading.show_heard, visit),
            "room.replays": self._open_replays,
            "room.language": partial(open_languages, self.app),
            "terminal.start-page": self._step_out,
        }
        items = [Item(text(words(label)), chosen) for label, chosen in pages.items()]
        alerts = text(words("terminal.alerts", on=not self.app.alerts.on))
        items += [Item(alerts, visit.switch_alerts), *controls.menu_items(visit)]
        self.app.open(Menu(self.app, words("terminal.menu"), lambda: items))

    def _open_invite(self) -> None:
        self.app.open(Invite(self.visit))

    def _open_totals(self) -> None:
        reading.show_totals(self.visit, self._totals)

    def _open_history(self) -> None:
        self.app.open(History(self.app, self.visit.history, self.visit.view.room.title))

    def _open_replays(self) -> None:
        self.app.open(RoomRounds(self.app, self.visit.history))

    def _open_review(self) -> None:
        view, game = self.visit.view, self._game

        async def fetch() -> None:
            if view.round:
                replay = await self.visit.api.replay(view.room.code, view.round.number)
                if page := game.review(replay, view.you):
                    self.app.open_over(self, page)

        self.app.attempt(fetch)

    def _totals(self) -> Totals:
        return self._game.totals(self.visit.view.room.lobby, self.words)

    def _playing(self) -> bool:
        return round_in_play(self.visit.view) is not None

    def _scene(self) -> Scene | None:
        view = self.visit.view
        if view.round is None:
            return None
        return Scene(
            self.words,
            view.round.players,
            view.round.setup,
            view.round.table,
            self.visit.session.now(),
            you=view.you,
            hand=view.round.hand,
            away=frozenset(seat.id for seat in view.room.seats if seat.away),
            departed=frozenset(player.id for player in view.room.departed),
            lobby=view.room.lobby,
            offered=(*view.round.actions, *view.controls),
            talk=view.talk,
            held=held_players(view),
            looking=view.round.looking is not None,
            seats=[seat.id for seat in view.room.seats],
        )
