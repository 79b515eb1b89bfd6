"""Kenneth's keys. With the card face down, Kenneth's screen is like anyone's, keys and all."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from textual.content import Content
from textual.geometry import Size
from textual.timer import Timer

from gamenight.clients.games.kenneth import decide_by
from gamenight.clients.terminal.app import Terminal
from gamenight.clients.terminal.drawing import BLANK, STRONG, Block, row, text
from gamenight.clients.terminal.games import C, GameView, Scene, Totals
from gamenight.clients.terminal.games.kenneth import deck, table
from gamenight.clients.terminal.games.kenneth.reveal import draw_reveal
from gamenight.clients.terminal.keys import Key, Reaction, key, steps
from gamenight.clients.terminal.pages.dialogs import Prompt, Reader
from gamenight.clients.terminal.pages.menu import Item, Menu, Search
from gamenight.clients.words import Words
from gamenight.schemas import kenneth
from gamenight.schemas.base import Lobby, Notice
from gamenight.schemas.kenneth import KennethLobby, KennethOver, KennethPlaying

if TYPE_CHECKING:
    from gamenight.clients.terminal.visit import Visit

PEEK_SECONDS = 6

_ONE_KEY = {
    kenneth.Pass: "z",
    kenneth.Suggest: "i",
    kenneth.SkipTurn: "k",
    kenneth.Pause: "p",
    kenneth.Unpause: "p",
}


class KennethView(GameView):
    def __init__(self, app: Terminal) -> None:
        super().__init__(app)
        self._peek: Timer | None = None
        """Runs for as long as the card is face up."""
        self._crossed: set[int] = set()
        self._answering = False
        self._scene: Scene | None = None
        self._unsent: dict[tuple[tuple[kenneth.Exchange, ...], str], Prompt] = {}
        """What was being typed, kept while the player turns away to vote."""

    def follow(self, scene: Scene, visit: "Visit") -> None:
        self._scene = scene
        was_answering, self._answering = self._answering, bool(scene.offers(kenneth.Answer))
        # The answer's field opens by itself, unless the player is busy on another page.
        if self._answering and not was_answering and self.app.page.beneath is None:
            self._answer(scene, visit)

    def draw(self, scene: Scene, size: Size) -> Block:
        if isinstance(scene.table, KennethOver):
            return draw_reveal(scene, scene.table, size)
        # A replay has no secrets left to keep.
        face_up = self._peek is not None or self._scene is None
        return table.draw_table(scene, size, self._crossed, face_up=face_up)

    def keys(self, scene: Scene, visit: "Visit") -> list[Key]:
        words = scene.words
        keys = [
            visit.key("y" if vote.agree else "n", vote, weighty=True)
            for vote in scene.offers(kenneth.Vote)
        ]
        if scene.offers(kenneth.Answer):
            answer = partial(self._answer, scene, visit)
            keys.append(key("a enter", words("command.kenneth.answer"), answer))
        if asks := scene.offers(kenneth.Ask):
            ask = partial(self._ask, scene, visit)
            keys.append(self._pick_key("a enter", words("terminal.kenneth.ask"), asks, ask))
        if accusations := scene.offers(kenneth.Accuse):
            keys.append(
                self._pick_key("x", words("terminal.kenneth.accuse"), accusations, visit.giving)
            )
        if scene.hand:
            side = "terminal.kenneth.hide-card" if self._peek else "terminal.kenneth.show-card"
            keys.append(key("c space", words(side), self._turn_card))
        if scene.hand and isinstance(scene.table, KennethPlaying) and not scene.table.guess_barred:
            keys.append(
                key("g", words("terminal.kenneth.guess"), partial(self._guess, scene, visit))
            )
        keys += self.replay_keys(scene)
        return keys + [
            visit.key(name, command)
            for kind, name in _ONE_KEY.items()
            for command in scene.offers(kind)
        ]

    def replay_keys(self, scene: Scene) -> list[Key]:
        if not isinstance(scene.table, KennethPlaying):
            return []
        words, places = scene.words, range(len(table.setup_of(scene).locations))
        keys = [
            key("l /", words("kenneth.locations"), partial(self._browse, scene)),
            Key(steps(self._cross, {f"#location-{place}": place for place in places})),
        ]
        if scene.table.talk:
            keys.append(key("t", words("terminal.kenneth.talk"), partial(self._read_talk, scene)))
        return keys

    def lobby_keys(self, visit: "Visit") -> list[Key]:
        if not visit.offers(kenneth.UseDeck):
            return []
        return [key("d", visit.words("deck.title"), partial(deck.open_editor, visit))]

    def open_deck(self, visit: "Visit", file: Path) -> bool:
        if visit.offers(kenneth.UseDeck):
            deck.open_editor(visit, file)
        return visit.offers(kenneth.UseDeck)

    def totals(self, lobby: Lobby, words: Words) -> Totals:
        assert isinstance(lobby, KennethLobby)
        ranked = sorted(lobby.totals, key=lambda total: -total.points)
        return Totals(
            [words("kenneth.points")],
            {total.player: (total.points,) for total in ranked},
            f"{words('deck.title')}: {words('kenneth.deck-size', count=lobby.deck_size)}",
        )

    def summons(self, scene: Scene) -> str:
        if scene.offers(kenneth.Vote):
            return scene.words("terminal.kenneth.summons")
        mine = isinstance(scene.table, KennethPlaying) and table.awaited(scene.table) == scene.you
        return scene.words("room.your-turn") if mine else ""

    def shows(self, notice: Notice, *, covered: bool = False) -> bool:
        # The answer's field has the question above it.
        in_sight = not covered or (self._answering and isinstance(self.app.page, Prompt))
        return in_sight and isinstance(notice, kenneth.AskedInWriting | kenneth.AnswerGiven)

    def clock(self, scene: Scene) -> Content:
        if not isinstance(scene.table, KennethPlaying):
            return BLANK
        deadline = decide_by(scene.table)
        hurry = text(f"({scene.countdown(deadline)})") if deadline else BLANK
        return row(text(table.time_left(scene, scene.table.clock), STRONG), hurry)

    def _pick_key(
        self, names: str, label: str, commands: Sequence[C], then: Callable[[C], Reaction]
    ) -> Key:
        """A key that asks which player is meant."""

        def pick() -> None:
            words = self.app.page.words
            items = [Item(text(words.command(each)), then(each)) for each in commands]
            self.app.open(Menu(self.app, label, lambda: items))

        return key(names, label, pick)

    def _ask(self, scene: Scene, visit: "Visit", ask: kenneth.Ask) -> Reaction:
        if table.setup_of(scene).settings.questions == "spoken":
            return visit.giving(ask)
        idea = scene.words.show(table.suggestion(scene))
        return partial(self._type, scene, visit, ask, draft=idea)

    def _answer(self, scene: Scene, visit: "Visit") -> None:
        asked = table.talk_of(scene)[-1]
        note = f"{scene.words.name(asked.asker)}: {asked.question}"
        self._type(scene, visit, kenneth.Answer(), note=note)

    def _type(
        self,
        scene: Scene,
        visit: "Visit",
        command: kenneth.Ask | kenneth.Answer,
        draft: str = "",
        note: str = "",
    ) -> None:
        title = scene.words.command(command)
        prompt = Prompt(
            self.app, title, lambda typed: visit.send(replace(command, text=typed)), draft, note
        )
        moment = table.talk_of(scene), title
        if moment in self._unsent:
            prompt.draft = self._unsent[moment].draft or draft
        self._unsent[moment] = prompt
        self.app.open(prompt)

    def _guess(self, scene: Scene, visit: "Visit") -> None:
        words = scene.words
        if not scene.offers(kenneth.Guess):
            has_location = isinstance(scene.hand, kenneth.Card) and scene.hand.location
            self.app.say(
                words("error.kenneth.not-kenneth" if has_location else "error.not-offered")
            )
            return
        locations = table.setup_of(scene).locations
        items = [
            Item(label, visit.giving(kenneth.Guess(place), location=locations[place]))
            for place, label in enumerate(table.location_labels(scene, self._crossed))
        ]
        title = words("command.kenneth.guess")
        self.app.open(Search(self.app, title, words("terminal.kenneth.guess"), lambda: items))

    def _browse(self, scene: Scene) -> None:
        def items() -> list[Item]:
            labels = table.location_labels(scene, self._crossed)
            return [
                Item(each, partial(self._cross, at), stays=True) for at, each in enumerate(labels)
            ]

        title, verb = scene.words("kenneth.locations"), scene.words("terminal.kenneth.cross-out")
        self.app.open(Search(self.app, title, verb, items))

    def _read_talk(self, scene: Scene) -> None:
        def lines(width: int) -> Block:
            latest = self._scene if self._scene and table.talk_of(self._scene) else scene
            return table.draw_talk(latest, width)

        title = scene.words("terminal.kenneth.talk")
        self.app.open(Reader(self.app, title, lines, from_end=True))

    def _cross(self, place: int) -> None:
        self._crossed ^= {place}

    def _turn_card(self) -> None:
        if self._peek:
            self._turn_card_down()
        else:
            self._peek = self.app.set_timer(PEEK_SECONDS, self._turn_card_down)

    def _turn_card_down(self) -> None:
        if self._peek:
            self._peek.stop()
        self._peek = None
        self.app.redraw()
