"""Changing a game's settings by typing a name and a value."""

from msgspec.structs import replace

from gamenight.clients.problems import Problem
from gamenight.schemas.base import Command, Settings
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.info import (
    ChoiceField,
    NumberField,
    SettingField,
    SwitchField,
    TextField,
    setting_fields,
)
from gamenight.schemas.protocol import View
from gamenight.schemas.room import Configure

_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def with_setting(game: str, settings: Settings, name: str, typed: str) -> Settings:
    fields = {field.name: field for field in setting_fields(game)}
    field = fields.get(name.lower().replace("-", "_"))
    if field is None:
        raise Refusal(Problem.NO_SUCH_SETTING, name=name, names=", ".join(fields))
    value = parse_value(field, typed.strip())
    if value is None and isinstance(field, TextField):
        raise Refusal(ErrorCode.BAD_SETTING, name=field.name)
    if value is None:
        raise Refusal(Problem.BAD_VALUE, name=field.name, values=values_of(field))
    return replace(settings, **{field.name: value})


def check_settings_taken(stored: Command, view: View) -> None:
    """An older server accepts settings that it does not know, and leaves them out."""
    now = view.room.lobby.settings
    if isinstance(stored, Configure) and type(stored.settings) is type(now):
        for name in now.added_later:
            # Such a server shows the default, whatever it was sent.
            if getattr(stored.settings, name) != getattr(now, name) == getattr(type(now)(), name):
                raise Refusal("client.setting-too-new", name=name)


def values_of(field: SettingField) -> str:
    """What can be typed for a setting."""
    match field:
        case ChoiceField(choices=choices):
            return ", ".join(map(str, choices))
        case NumberField(least=least, most=most):
            return f"{least}-{most}"
        case SwitchField():
            return "on, off"
        case TextField():
            return "…"


def parse_value(field: SettingField, typed: str) -> int | str | None:
    """None if the setting cannot take it."""
    match field:
        case ChoiceField(choices=choices):
            return {str(choice).lower(): choice for choice in choices}.get(typed.lower())
        case NumberField(least=least, most=most):
            try:
                return int(typed) if least <= int(typed) <= most else None
            except ValueError:
                return None
        case SwitchField():
            return _SWITCH.get(typed.lower())
        case TextField():
            return typed or None
