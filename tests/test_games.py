"""Every registered game has all of its parts. A failure names the file that is missing."""

import pytest

from gamenight.schemas.games import GAME_IDS, module_name
from gamenight.server.games import load_games
from tests.support.paths import ROOT

CLIENTS = "clients/gamenight/clients"
PARTS = [
    "server/gamenight/server/games/{module}/__init__.py",
    CLIENTS + "/browser/games/{game}.js",
    CLIENTS + "/browser/games/{game}.css",
    CLIENTS + "/browser/games/{game}.svg",
    CLIENTS + "/browser/games/{game}/television.js",
    CLIENTS + "/browser/games/{game}/television.css",
    CLIENTS + "/browser/games/{game}/saved.js",
    CLIENTS + "/terminal/games/{module}",
    CLIENTS + "/messages/en/{game}.json",
]


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_game_has_every_part(game):
    for part in PARTS:
        path = ROOT / part.format(game=game, module=module_name(game))
        assert path.exists() or path.with_name(f"{path.name}.py").exists(), f"{path} is missing"


def test_a_games_folder_knows_it_by_its_registered_id():
    assert [game.id for game in load_games().values()] == list(GAME_IDS)
