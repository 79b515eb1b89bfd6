"""Kenneth's keys. With the card face down, Kenneth's screen is like anyone's, keys and all."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.content import Content
from textual.geometry import Size
from textual.timer import Timer

from gamenight.clients.advice import warnings
from gamenight.clients.games.kenneth import question_before, ranked_totals, time_is_up, turn_at
from gamenight.clients.games.kenneth_review import has_review
from gamenight.clients.games.kenneth_solo import bots_to_play, steps_to_play
from gamenight.clients.terminal.drawing import BLANK, STRONG, Block, row, text, with_height
from gamenight.clients.terminal.games import GameView, Scene, Totals
from gamenight.clients.terminal.games.kenneth import deck, table
from gamenight.clients.terminal.games.kenneth.evidence import EvidencePage
from gamenight.clients.terminal.games.kenneth.picker import Picker
from gamenight.clients.terminal.games.kenneth.reveal import draw_reveal
from gamenight.clients.terminal.games.kenneth.review import ReviewPage
from gamenight.clients.terminal.games.kenneth.speaking import Speaking, ask_whom
from gamenight.clients.terminal.games.roster import player_key
from gamenight.clients.terminal.keys import Key, Reaction, key, steps
from gamenight.clients.terminal.letters import Letter
from gamenight.clients.terminal.page import Page, Stage
from gamenight.clients.terminal.pages.dialogs import Confirm
from gamenight.clients.terminal.pages.menu import Item, Search
from gamenight.clients.terminal.pages.player_menu import PlayerMenu
from gamenight.clients.turns import Turn
from gamenight.clients.words import Words
from gamenight.schemas import kenneth
from gamenight.schemas.base import Lobby, Notice, PlayerId
from gamenight.schemas.kenneth import KennethLobby, KennethOver, KennethPlaying
from gamenight.schemas.replay import Replay
from gamenight.schemas.talk import TalkLine

if TYPE_CHECKING:
    from gamenight.clients.terminal.visit import Visit

PEEK_SECONDS = 6

_ONE_KEY = {
    kenneth.Pass: Letter.PASS,
    kenneth.Suggest: Letter.IDEA,
    kenneth.SkipTurn: Letter.SKIP_TURN,
    kenneth.Pause: Letter.PAUSE,
    kenneth.Unpause: Letter.PAUSE,
}


class KennethView(GameView):
    def __init__(self, app: Stage) -> None:
        super().__init__(app)
        self._peek: Timer | None = None
        """Runs for as long as the card is face up."""
        self._crossed = table.CrossedOut()
        self._picker = Picker(self._crossed.players)
        self._scene: Scene | None = None
        self._in_play: Callable[[], bool] = lambda: True
        self._speaking = Speaking(app, lambda: self._in_play())

    def follow(self, scene: Scene, visit: "Visit") -> None:
        if self._scene is None:
            self._in_play = visit.while_round_stands()
        self._scene = scene
        if _has_cue_cards(scene):
            self._picker.follow(scene)
        else:
            self._speaking.follow(scene, visit)

    def draw(self, scene: Scene, size: Size) -> Block:
        if isinstance(scene.table, KennethOver):
            return draw_reveal(scene, scene.table, size)
        # A replay has no secrets left to keep.
        face_up = self._peek is not None or self._scene is None
        cards = self._picker.draw(scene, size)
        rest = Size(size.width, max(size.height - len(cards), 1))
        drawn = table.draw_table(scene, rest, self._crossed, face_up=face_up)
        return with_height(drawn, size.height - len(cards)) + cards

    def draw_with_talk(self, scene: Scene, size: Size) -> Block:
        in_play = isinstance(scene.table, KennethPlaying)
        return self.draw(scene, size) if in_play else super().draw_with_talk(scene, size)

    def talk(self, scene: Scene) -> Sequence[TalkLine]:
        return table.talk_of(scene)

    def keys(self, scene: Scene, visit: "Visit") -> list[Key]:
        words = scene.words
        keys = [
            visit.key(Letter.YES if vote.agree else Letter.NO, vote, weighty=True)
            for vote in scene.offers(kenneth.Vote)
        ]
        keys += (self._picker if _has_cue_cards(scene) else self._speaking).keys(scene, visit)
        if accusations := {each.suspect: each for each in scene.offers(kenneth.Accuse)}:
            label, accuse = words("terminal.kenneth.accuse"), partial(self._accusing, visit)
            pick = partial(ask_whom, self.app, scene, label, accusations, accuse, self._in_play)
            keys.append(key(Letter.ACCUSE, label, pick))
        if scene.hand:
            side = "terminal.kenneth.hide-card" if self._peek else "terminal.kenneth.show-card"
            keys.append(key(f"{Letter.CARD} space", words(side), self._turn_card))
        if scene.hand and isinstance(playing := scene.table, KennethPlaying):
            if not (playing.guess_barred or scene.looking):
                guess = partial(self._guess, scene, visit)
                keys.append(key(Letter.GUESS, words("terminal.kenneth.guess"), guess))
            elif time_is_up(playing):
                keys.append(
                    key(Letter.GUESS, "", partial(self.app.say, words("error.kenneth.time-is-up")))
                )
        keys += self.replay_keys(scene)
        suspects = {player_key(player.id): player.id for player in scene.players}
        keys.append(
            key(Letter.SUSPECTS, words("terminal.kenneth.suspects"), partial(self._sift, scene))
        )
        keys.append(Key(steps(self._cross_player, suspects)))
        return keys + [
            visit.key(name, command)
            for kind, name in _ONE_KEY.items()
            for command in scene.offers(kind)
        ]

    def replay_keys(self, scene: Scene) -> list[Key]:
        words, places = scene.words, range(len(table.setup_of(scene).locations))
        page = partial(EvidencePage, self.app, lambda: self._scene or scene)
        read = key(Letter.ASK_OR_ANSWER, words("client.cues.evidence"), lambda: self._open(page()))
        keys = [read] if _has_cue_cards(scene) else []
        if not isinstance(scene.table, KennethPlaying):
            return keys
        return [
            *keys,
            key(f"{Letter.LOCATIONS} /", words("kenneth.locations"), partial(self._browse, scene)),
            Key(steps(self._cross, {f"#location-{place}": place for place in places})),
        ]

    def lobby_keys(self, visit: "Visit") -> list[Key]:
        if not visit.offers(kenneth.UseDeck):
            return []
        keys = [key(Letter.DECK, visit.words("deck.title"), partial(self.open_deck, visit, None))]
        if bots := bots_to_play(visit.view):
            play = partial(self.app.attempt, partial(_play_with_bots, visit))
            keys.insert(0, key(Letter.SOLO, visit.words("client.kenneth.solo", count=bots), play))
        return keys

    def lobby_hint(self, visit: "Visit") -> str:
        bots = bots_to_play(visit.view)
        return (
            visit.words("terminal.kenneth.solo-hint", key=Letter.SOLO, count=bots) if bots else ""
        )

    def has_review(self, scene: Scene) -> bool:
        return has_review(scene.table)

    def review(self, replay: Replay, viewer: PlayerId | None) -> Page | None:
        summary = replay.summary
        assert isinstance(summary, kenneth.KennethSummary)
        if summary.review is None:
            return None
        return ReviewPage(self.app, replay, summary.review)

    def open_deck(self, visit: "Visit", file: Path | None) -> bool:
        if visit.offers(kenneth.UseDeck):
            deck.open_editor(visit, file, self.app.device.decks)
        return visit.offers(kenneth.UseDeck)

    def totals(self, lobby: Lobby, words: Words) -> Totals:
        assert isinstance(lobby, KennethLobby)
        return Totals(
            [words("kenneth.points")],
            {total.player: (total.points,) for total in ranked_totals(lobby)},
            f"{words('deck.title')}: {words('kenneth.deck-size', count=lobby.deck_size)}",
        )

    def summons(self, scene: Scene, turn: Turn) -> str:
        if turn.task == "vote":
            return scene.words("terminal.kenneth.summons")
        is_at_it = turn.task == "move" and self._speaking.is_typing
        return "" if is_at_it else scene.words("room.your-turn")

    def shows(self, notice: Notice, *, covered: bool = False) -> bool:
        if isinstance(notice, kenneth.CueCardAsked | kenneth.CueCardAnswered):
            return not covered
        # The answer's field has the question above it.
        in_sight = not covered or self._speaking.is_typing_answer
        return in_sight and isinstance(notice, kenneth.AskedInWriting | kenneth.AnswerGiven)

    def clock(self, scene: Scene) -> Content:
        if not isinstance(scene.table, KennethPlaying):
            return BLANK
        limit = scene.time_for(turn_at(scene.table))
        hurry = text(f"({limit})") if limit else BLANK
        return row(text(table.time_left(scene, scene.table.clock), STRONG), hurry)

    def _accusing(self, visit: "Visit", accusation: kenneth.Accuse) -> Reaction:
        def accuse() -> None:
            # Time may have run out while the suspect was being picked.
            assert self._scene is not None
            visit.giving(accusation, question_before(accusation, self._scene.table, visit.words))()

        return accuse

    def _open(self, page: Page) -> None:
        page.has_purpose = self._in_play
        self.app.open(page)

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
            for place, label in enumerate(table.location_labels(scene, self._crossed.locations))
        ]
        title = words("command.kenneth.guess")
        self._open(Search(self.app, title, words("terminal.kenneth.guess"), lambda: items))

    def _browse(self, scene: Scene) -> None:
        def items() -> list[Item]:
            labels = table.location_labels(scene, self._crossed.locations)
            return [
                Item(each, partial(self._cross, at), stays=True) for at, each in enumerate(labels)
            ]

        title, verb = scene.words("kenneth.locations"), scene.words("terminal.kenneth.cross-out")
        self._open(Search(self.app, title, verb, items))

    def _sift(self, scene: Scene) -> None:
        def items() -> dict[PlayerId, Item]:
            name, crossed = self.app.page.words.name, self._crossed.players
            return {
                player: Item(
                    table.crossable(name(player), is_crossed=player in crossed),
                    partial(self._cross_player, player),
                    stays=True,
                )
                for player in others
            }

        others = [player.id for player in scene.players if player.id != scene.you]
        title = scene.words("terminal.kenneth.cross-out")
        self._open(PlayerMenu(self.app, title, scene.seats, items))

    def _cross(self, place: int) -> None:
        self._crossed.locations.symmetric_difference_update({place})

    def _cross_player(self, player: PlayerId) -> None:
        self._crossed.players.symmetric_difference_update({player})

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


async def _play_with_bots(visit: "Visit") -> None:
    if visit.changing.locked():  # A key that is pressed twice means it once.
        return
    room = visit.app.page
    async with visit.changing:
        *setting_up, start = steps_to_play(visit.view)
        for command in setting_up:
            await visit.send(command)
        # Only with the bots seated can the server tell what they would do to the deck.
        if warned := " ".join(warnings(visit.view, visit.words)):
            confirm = Confirm(visit.app, warned, visit.giving(start), visit.words.command(start))
            confirm.has_purpose = visit.while_round_stands()
            visit.app.open_over(room, confirm)
        else:
            await visit.send(start)


def _has_cue_cards(scene: Scene) -> bool:
    """The plain `Ask` and `Answer` on offer are then only for clients that have none."""
    return table.setup_of(scene).settings.cue_cards
