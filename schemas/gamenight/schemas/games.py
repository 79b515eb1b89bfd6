"""The registry of games. An id names the game's schema module, server folder and client views."""

from importlib import import_module
from typing import TYPE_CHECKING

from gamenight.schemas.base import Hand, Lobby, Settings, Setup, Summary, Table, union_of

GAME_IDS = ("shut-the-box", "kenneth")


def module_name(game: str) -> str:
    """What a game's Python modules and folders are called."""
    return game.replace("-", "_")


GAME_SCHEMAS = {game: import_module(f"gamenight.schemas.{module_name(game)}") for game in GAME_IDS}

# msgspec needs each union spelled out; a type checker is content with the base class.
if TYPE_CHECKING:
    AnySettings = Settings
    AnyLobby = Lobby
    AnySetup = Setup
    AnyTable = Table
    AnyHand = Hand
    AnySummary = Summary
else:
    AnySettings = union_of(Settings, GAME_SCHEMAS.values())
    AnyLobby = union_of(Lobby, GAME_SCHEMAS.values())
    AnySetup = union_of(Setup, GAME_SCHEMAS.values())
    AnyTable = union_of(Table, GAME_SCHEMAS.values())
    AnyHand = union_of(Hand, GAME_SCHEMAS.values())
    AnySummary = union_of(Summary, GAME_SCHEMAS.values())
