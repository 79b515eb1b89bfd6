"""The games, one to a folder. Each is found by its id in `gamenight.schemas.games`."""

from importlib import import_module

from gamenight.schemas.games import GAME_IDS, module_name
from gamenight.server.core.game import AnyGame


def load_games() -> dict[str, AnyGame]:
    return {game: import_module(f"{__name__}.{module_name(game)}").GAME for game in GAME_IDS}
