"""What a server says about itself, so that clients can draw forms without holding rules."""

from typing import TypeAlias

from msgspec import inspect

from gamenight.schemas.base import Settings, Shape, Tagged, union_of
from gamenight.schemas.games import GAME_SCHEMAS


class ChoiceField(Tagged, frozen=True, tag="choice"):
    name: str
    choices: tuple[int | str, ...]


class NumberField(Tagged, frozen=True, tag="number"):
    name: str
    least: int
    most: int


class SwitchField(Tagged, frozen=True, tag="switch"):
    name: str


class TextField(Tagged, frozen=True, tag="text"):
    name: str


SettingField: TypeAlias = ChoiceField | NumberField | SwitchField | TextField


class GameInfo(Shape, frozen=True):
    id: str
    has_bots: bool
    settings: tuple[SettingField, ...]


class ServerInfo(Shape, frozen=True):
    """`languages` maps each language code to the language's own name for itself."""

    version: str
    protocol: int
    needs_create_key: bool
    games: tuple[GameInfo, ...]
    languages: dict[str, str]
    ssh_command: str | None = None
    """What reaches the server's SSH door, if it has one. A room's code goes after it."""
    install_from: str | None = None
    """The git URL or wheel that friends can install the terminal client from."""


def ssh_command(host: str, port: int) -> str:
    return f"ssh -t {'' if port == 22 else f'-p {port} '}{host.strip('[]')}"


def setting_fields(game: str) -> tuple[SettingField, ...]:
    """A game's settings as form fields."""
    settings = inspect.type_info(union_of(Settings, [GAME_SCHEMAS[game]]))
    assert isinstance(settings, inspect.StructType)
    return tuple(_as_form_field(field) for field in settings.fields)


def _as_form_field(field: inspect.Field) -> SettingField:
    match field.type:
        case inspect.LiteralType(values=choices):
            default_first = sorted(choices, key=lambda choice: choice != field.default)
            return ChoiceField(
                field.name, tuple(c for c in default_first if isinstance(c, int | str))
            )
        case inspect.IntType(ge=int(least), le=int(most)):
            return NumberField(field.name, least, most)
        case inspect.BoolType():
            return SwitchField(field.name)
        case inspect.StrType():
            return TextField(field.name)
        case _:
            raise TypeError(
                f"Setting {field.name} must be a Literal, a bool, a str or an int with ge and le."
            )
