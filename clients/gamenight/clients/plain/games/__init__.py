"""Each game's own way of speaking. A game with no module here is played through `GameView`."""

from gamenight.clients.by_game import module_for
from gamenight.clients.plain.fields import describe
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.verbs import Verbs, telling
from gamenight.clients.words import Words
from gamenight.schemas.base import Hand, Table, Timestamp
from gamenight.schemas.replay import Replay


class GameView:
    """Reads out a game's structs field by field. A game's module exports a subclass as `View`."""

    places_talk = False
    """Whether `look` includes the latest talk."""

    def adapt(self, verbs: Verbs, scene: Scene) -> None:
        """Add verbs, or improve on those made from the server's offers."""
        if scene.playing and (hand := scene.playing.hand):
            verbs["card"] = telling("card", scene.words, lambda: self.hand(hand, scene.words))

    def situation(self, scene: Scene) -> list[str]:
        """What a player must know now and notices do not tell. Each line is said when it is new."""
        dealt = [scene.words("plain.card-dealt")] if scene.playing and scene.playing.hand else []
        return [*dealt, *describe(scene.view.round.table, scene.words)] if scene.view.round else []

    def look(self, scene: Scene) -> list[str]:
        """The round in full, for someone who has just arrived or has lost track."""
        setup = describe(scene.playing.setup, scene.words, "settings") if scene.playing else []
        return [*setup, *self.situation(scene)]

    def totals(self, scene: Scene) -> list[str]:
        return describe(scene.view.room.lobby, scene.words, but="settings")

    def deadline(self, table: Table) -> Timestamp | None:
        """The time limit that is running."""
        return getattr(table, "deadline", None)

    def hand(self, hand: Hand, words: Words) -> list[str]:
        return describe(hand, words)

    def position(self, table: Table, words: Words) -> list[str]:
        """In a replay, what to add to a move's notices. Each line is said when it is new."""
        return describe(table, words)

    def review(self, replay: Replay, words: Words) -> list[str]:
        """What follows a replay's last move."""
        return []


def view_of(game: str) -> GameView:
    module = module_for(game, __name__)
    view: GameView = module.View() if module else GameView()
    return view
