"""Finding the part of a client that belongs to one game."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from gamenight.schemas.games import GAME_IDS, module_name


def module_for(game: str, package: str) -> ModuleType | None:
    """The game's module in `package`, or None where the client makes do without one."""
    name = f"{package}.{module_name(game)}"
    return import_module(name) if game in GAME_IDS and find_spec(name) else None
