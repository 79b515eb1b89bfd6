"""What the pages about one finished round share, while the room beneath them goes on."""

from gamenight.clients.evening_words import title_of
from gamenight.clients.terminal.drawing import STRONG, text
from gamenight.clients.terminal.page import Banner, Page, Stage
from gamenight.clients.words import Words
from gamenight.schemas.replay import Replay


class FinishedRound(Page):
    """Its banner, names and settings are those of its own round, and never the live one's."""

    def __init__(self, app: Stage, replay: Replay) -> None:
        super().__init__(app)
        self._replay = replay

    @property
    def words(self) -> Words:
        return self.app.words.in_replay(self._replay)

    def banner(self) -> Banner:
        words = self.words
        title = f"{words('room.title', code=self._replay.room)} · {title_of(self._replay, words)}"
        return Banner(text(title, STRONG))
