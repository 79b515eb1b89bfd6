"""A game's settings, as a form built from their fields. Each change is sent as it is made."""

from contextlib import suppress
from functools import partial

from msgspec.structs import asdict, replace
from textual.content import Content

from gamenight.clients.terminal.drawing import WARM, row, text
from gamenight.clients.terminal.pages.dialogs import Prompt
from gamenight.clients.terminal.pages.menu import Item, Menu
from gamenight.clients.terminal.visit import Visit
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


def setting_line(visit: Visit, name: str) -> Content:
    words, label, value = visit.words, _label_key(visit, name), _value(visit, name)
    shown = words(f"{label}.{value}") if f"{label}.{value}" in words else words.show(value)
    return row(text(f"{words(label)}:"), text(shown, WARM))


def open_settings(visit: Visit) -> None:
    def items() -> list[Item]:
        return [
            Item(setting_line(visit, field.name), partial(_change, visit, field), stays=True)
            for field in setting_fields(visit.view.room.game)
        ]

    visit.app.open(Menu(visit.app, visit.words("room.settings"), items))


def _change(visit: Visit, field: SettingField) -> None:
    app, value = visit.app, _value(visit, field.name)
    label = visit.words(_label_key(visit, field.name))
    save = partial(_save, visit, visit.view.room.game, field.name)
    match field:
        case SwitchField():
            app.attempt(lambda: save(not value))
        case ChoiceField(choices=choices):
            following = dict(zip(choices, (*choices[1:], choices[0]), strict=True))
            app.attempt(lambda: save(following[value]))
        case NumberField():
            note = visit.words("terminal.number", now=value, least=field.least, most=field.most)
            app.open(Prompt(app, label, lambda typed: save(_number(typed, field)), note=note))
        case TextField():
            app.open(Prompt(app, label, save, note=visit.words("terminal.text", now=value)))


async def _save(visit: Visit, game: str, name: str, value: object) -> None:
    # One change at a time, so that the next builds on it and does not undo it.
    async with visit.changing:
        if visit.view.room.game != game:
            raise Refusal(ErrorCode.STALE)
        await visit.send(Configure(replace(visit.view.room.lobby.settings, **{name: value})))


def _number(typed: str, field: NumberField) -> int:
    with suppress(ValueError):
        if field.least <= (number := int(typed)) <= field.most:
            return number
    raise Refusal("terminal.bad-number", least=field.least, most=field.most)


def _label_key(visit: Visit, name: str) -> str:
    return f"setting.{visit.view.room.game}.{name}"


def _value(visit: Visit, name: str) -> int | str:
    value: int | str = asdict(visit.view.room.lobby.settings)[name]
    return value
