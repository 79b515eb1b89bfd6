"""The room's own commands, as keys and menu items. Only those that the server offers appear."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Size

from gamenight.clients import advice
from gamenight.clients.room_words import control_label
from gamenight.clients.terminal.drawing import URGENT, Block, text
from gamenight.clients.terminal.keys import Key, Reaction, key
from gamenight.clients.terminal.letters import Letter
from gamenight.clients.terminal.pages.dialogs import Dialog, Prompt
from gamenight.clients.terminal.pages.evening_forms import ask_for_goal, ask_for_title
from gamenight.clients.terminal.pages.lobby import seat_line
from gamenight.clients.terminal.pages.menu import LETTERS, MARKS, NARROWEST, Cursor, Item, Menu
from gamenight.clients.terminal.pages.player_menu import PlayerMenu
from gamenight.clients.terminal.visit import Visit
from gamenight.schemas import room
from gamenight.schemas.base import Command, tag_of

_LOBBY_KEYS = {
    Letter.START: room.Start,
    Letter.WITHOUT_THE_AWAY: room.StartWithoutAway,
    Letter.CHANGE_GAME: room.ChooseGame,
    Letter.ADD_BOT: room.AddBot,
}
_ADVICE_KEYS = (Letter.ADVICE, Letter.MORE_ADVICE)
# These get a menu of their own: there may be many, or a stray key would be a nuisance.
_PICKED = (room.ChooseGame, room.AddBot, room.Remove, room.HandOver, room.GiveSeat, room.Hide)
_OF_A_PLAYER = (room.Remove, room.HandOver, room.Hide)
# These have pages of their own, or are pinned to the screen.
_ELSEWHERE = (room.Configure, room.Say, room.ApproveClaim, room.RefuseClaim, room.Skip)


def lobby_keys(visit: Visit) -> list[Key]:
    offered = _offered(visit)
    advised = zip(_ADVICE_KEYS, advice.offers(visit.view, visit.words), strict=False)
    return [key(name, offer.label, visit.giving(offer.command)) for name, offer in advised] + [
        key(name, *_choice(visit, offered[kind]))
        for name, kind in _LOBBY_KEYS.items()
        if kind in offered
    ]


def take_over_keys(visit: Visit) -> list[Key]:
    return [visit.key(Letter.TAKE_OVER, room.TakeOver())] if visit.offers(room.TakeOver) else []


def menu_items(visit: Visit) -> list[Item]:
    """The controls that have no key."""
    choices = []
    for kind, commands in _offered(visit).items():
        if kind is room.SitOut:
            choices += [_choice(visit, [each]) for each in commands]
        elif kind not in _LOBBY_KEYS.values():
            choices.append(_choice(visit, commands))
    return [Item(text(label), chosen) for label, chosen in choices]


def _offered(visit: Visit) -> dict[type[Command], list[Command]]:
    kinds: dict[type[Command], list[Command]] = {}
    for command in visit.view.controls:
        if isinstance(command, room.RoomCommand) and not isinstance(command, _ELSEWHERE):
            kinds.setdefault(type(command), []).append(command)
    return kinds


def _choice(visit: Visit, commands: Sequence[Command]) -> tuple[str, Reaction]:
    """For controls of one kind, what to call them and what choosing that does."""
    first, words = commands[0], visit.words
    match first:
        case room.Reorder():
            return words.command(first), lambda: visit.app.open(SeatOrder(visit))
        case room.Rename():
            return words.command(first), partial(_rename, visit)
        case room.SetTitle(title):
            return words.command(first), partial(ask_for_title, visit, title)
        case room.SetGoal(goal):
            return words.command(first), partial(ask_for_goal, visit, goal)
        case _ if isinstance(first, _PICKED):
            label = words(f"terminal.pick.{tag_of(first)}")
            return label, partial(_pick, visit, label, commands)
        case _:
            return control_label(visit.view, first, words), visit.giving(first)


def _rename(visit: Visit) -> None:
    title, name = visit.words("command.rename"), visit.session.names[visit.view.you or 0]
    visit.app.open(Prompt(visit.app, title, lambda typed: visit.send(room.Rename(typed)), name))


def _pick(visit: Visit, title: str, commands: Sequence[Command]) -> None:
    def item(command: Command) -> Item:
        return Item(text(visit.words.command(command)), visit.giving(command))

    if players := {each.player: item(each) for each in commands if isinstance(each, _OF_A_PLAYER)}:
        seats = [seat.id for seat in visit.view.room.seats]
        visit.app.open(PlayerMenu(visit.app, title, seats, lambda: players))
    else:
        items = [item(each) for each in commands]
        marks = LETTERS if isinstance(commands[0], room.GiveSeat) else MARKS
        visit.app.open(Menu(visit.app, title, lambda: items, marks))


class SeatOrder(Dialog):
    """Pick a player up, carry them to their place and put them down."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app, visit.words("command.reorder"))
        self._visit = visit
        self._seats = list(visit.view.room.seats)
        self._cursor = Cursor()
        self._carried: room.SeatView | None = None

    def content(self, size: Size) -> Block:
        lines = [
            text("↕" if seat is self._carried else " ", URGENT) + seat_line(self._visit, at, seat)
            for at, seat in enumerate(self._order(), start=1)
        ]
        return self._cursor.draw(lines, size, NARROWEST)

    def keys(self) -> list[Key]:
        words = self.words
        grip = words("terminal.put-down" if self._carried else "terminal.pick-up")
        return [
            key("space", grip, self._grip),
            *self._cursor.keys(len(self._seats), words, self._grip),
            key("enter", words("word.save"), self._save),
            key("escape", words("word.cancel"), self.close),
        ]

    def _order(self) -> list[room.SeatView]:
        order = [seat for seat in self._seats if seat is not self._carried]
        if self._carried:
            order.insert(self._cursor.place, self._carried)
        return order

    def _grip(self) -> None:
        self._seats = self._order()
        self._carried = None if self._carried else self._seats[self._cursor.place]

    def _save(self) -> None:
        self.close()
        self._visit.giving(room.Reorder(tuple(seat.id for seat in self._order())))()
