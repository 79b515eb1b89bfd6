"""A game's settings, as a form built from their fields. Each change is sent as it is made."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace
from textual.content import Content

from gamenight.clients.room_words import setting_in_words
from gamenight.clients.terminal.drawing import WARM, Block, row, text
from gamenight.clients.terminal.pages.dialogs import Prompt, Reader
from gamenight.clients.terminal.pages.menu import Item, Menu
from gamenight.clients.terminal.visit import Visit
from gamenight.clients.typed_settings import parse_value
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.info import (
    ChoiceField,
    NumberField,
    SettingField,
    SwitchField,
    TextField,
    setting_fields,
)
from gamenight.schemas.room import Configure


def setting_lines(visit: Visit) -> Block:
    return [_line(visit, name) for name in asdict(visit.view.room.lobby.settings)]


def open_settings(visit: Visit) -> None:
    """A form for whoever may change them now, and a list for everyone else."""

    def items() -> list[Item]:
        return [
            Item(_line(visit, field.name), partial(_change, visit, field), stays=True)
            for field in setting_fields(visit.view.room.game)
        ]

    app, title = visit.app, visit.words("room.settings")
    if visit.offers(Configure):
        app.open(Menu(app, title, items))
    else:
        app.open(Reader(app, title, lambda _: setting_lines(visit)))


def _line(visit: Visit, name: str) -> Content:
    label, shown = _in_words(visit, name)
    return row(text(f"{label}:"), text(shown, WARM))


def _change(visit: Visit, field: SettingField) -> None:
    app, words, game = visit.app, visit.words, visit.view.room.game
    label, now = _in_words(visit, field.name)

    async def save(changed: Callable[[int | str], int | str]) -> None:
        # One change at a time, so that each builds on the last and does not undo it.
        async with visit.changing:
            if visit.view.room.game != game:
                raise Refusal(ErrorCode.STALE)
            change = {field.name: changed(_value(visit, field.name))}
            await visit.send(Configure(replace(visit.view.room.lobby.settings, **change)))

    def ask(note: str, complaint: Refusal) -> None:
        async def take(typed: str) -> None:
            if (value := parse_value(field, typed.strip())) is None:
                raise complaint
            await save(lambda _: value)

        app.open(Prompt(app, label, take, "", note))

    match field:
        case SwitchField():
            app.attempt(lambda: save(lambda value: not value))
        case ChoiceField(choices=choices):
            following = dict(zip(choices, (*choices[1:], choices[0]), strict=True))
            app.attempt(lambda: save(lambda value: following[value]))
        case NumberField():
            least, most = words.figure(field.least), words.figure(field.most)
            note = words("terminal.number", now=now, least=least, most=most)
            ask(note, Refusal("form.number", name=label, least=least, most=most))
        case TextField():
            ask(words("terminal.text", now=now), Refusal("form.empty", name=label))


def _in_words(visit: Visit, name: str) -> tuple[str, str]:
    room = visit.view.room
    return setting_in_words(room.game, room.lobby.settings, name, visit.words)


def _value(visit: Visit, name: str) -> int | str:
    value: int | str = asdict(visit.view.room.lobby.settings)[name]
    return value
