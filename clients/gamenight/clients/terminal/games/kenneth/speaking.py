"""The viewer's turn without cue cards: picking whom to ask, and typing a question or an answer."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gamenight.clients.terminal.drawing import text
from gamenight.clients.terminal.games import C, Scene
from gamenight.clients.terminal.games.kenneth import table
from gamenight.clients.terminal.keys import Key, Reaction, key
from gamenight.clients.terminal.letters import Letter
from gamenight.clients.terminal.page import Stage
from gamenight.clients.terminal.pages.dialogs import Prompt
from gamenight.clients.terminal.pages.menu import Item
from gamenight.clients.terminal.pages.player_menu import PlayerMenu
from gamenight.schemas.base import PlayerId
from gamenight.schemas.kenneth import Answer, Ask, KennethPlaying

if TYPE_CHECKING:
    from gamenight.clients.terminal.visit import Visit


class Speaking:
    """`in_play` holds until the round ends."""

    def __init__(self, app: Stage, in_play: Callable[[], bool]) -> None:
        self._app = app
        self._in_play = in_play
        self._turn: object = None
        self._answering = False
        self._unsent: dict[Ask | Answer, Prompt] = {}
        """What is being typed for this turn, kept while the player turns away to vote."""

    @property
    def is_typing(self) -> bool:
        return self._app.page in self._unsent.values()

    @property
    def is_typing_answer(self) -> bool:
        return self._app.page is self._unsent.get(Answer())

    def follow(self, scene: Scene, visit: "Visit") -> None:
        if (turn := _speaking_turn(scene)) != self._turn:
            self._turn = turn
            self._unsent.clear()
        if answer := self._unsent.get(Answer()):
            answer.note = _question(scene)  # Its asker may have been hidden since.
        was_answering, self._answering = self._answering, bool(scene.offers(Answer))
        # The answer's field opens by itself, unless the player is busy on another page.
        if self._answering and not was_answering and self._app.page.beneath is None:
            self._answer(scene, visit)

    def keys(self, scene: Scene, visit: "Visit") -> list[Key]:
        words = scene.words
        if scene.offers(Answer):
            answer = partial(self._answer, scene, visit)
            return [key(f"{Letter.ASK_OR_ANSWER} enter", words("command.kenneth.answer"), answer)]
        if asks := {each.player: each for each in scene.offers(Ask)}:
            label, ask = words("terminal.kenneth.ask"), partial(self._ask, scene, visit)
            pick = partial(ask_whom, self._app, scene, label, asks, ask, self._in_play)
            return [key(f"{Letter.ASK_OR_ANSWER} enter", label, pick)]
        return []

    def _ask(self, scene: Scene, visit: "Visit", ask: Ask) -> Reaction:
        if table.setup_of(scene).settings.questions == "spoken":
            return visit.giving(ask)
        idea = scene.words.show(table.suggestion(scene))
        return partial(self._type, scene, visit, ask, draft=idea)

    def _answer(self, scene: Scene, visit: "Visit") -> None:
        self._type(scene, visit, Answer(), note=_question(scene))

    def _type(
        self, scene: Scene, visit: "Visit", command: Ask | Answer, draft: str = "", note: str = ""
    ) -> None:
        title = scene.words.command(command)
        prompt = Prompt(
            self._app, title, lambda typed: visit.send(replace(command, text=typed)), draft, note
        )
        if command in self._unsent:
            prompt.draft = self._unsent[command].draft or draft
        self._unsent[command] = prompt
        # One that is being sent closes itself, so the player's next key is not dropped.
        prompt.has_purpose = lambda: (
            prompt.waiting or (self._in_play() and self._unsent.get(command) is prompt)
        )
        self._app.open(prompt)


def ask_whom(
    app: Stage,
    scene: Scene,
    title: str,
    commands: Mapping[PlayerId, C],
    then: Callable[[C], Reaction],
    in_play: Callable[[], bool],
) -> None:
    """Open a menu of commands that differ in their player. It closes with the round."""
    items = {
        player: Item(text(app.page.words.command(each)), then(each))
        for player, each in commands.items()
    }
    menu = PlayerMenu(app, title, scene.seats, lambda: items)
    menu.has_purpose = in_play
    app.open(menu)


def _speaking_turn(scene: Scene) -> object:
    """What changes when the turn to ask or answer does, and not for a vote."""
    if not isinstance(playing := scene.table, KennethPlaying):
        return None
    return playing.turn, playing.asked_by, playing.answering


def _question(scene: Scene) -> str:
    assert isinstance(scene.table, KennethPlaying)
    asked = scene.table.talk[-1]
    return f"{scene.words.name(asked.asker)}: {asked.question}"
