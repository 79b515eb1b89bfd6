"""A number in a menu of players is the number of a seat."""

from functools import partial
from unittest.mock import Mock

import pytest
from textual.geometry import Size

from gamenight.clients.terminal.drawing import text
from gamenight.clients.terminal.keys import reaction_to
from gamenight.clients.terminal.pages.menu import Item
from gamenight.clients.terminal.pages.playback import Playback
from gamenight.clients.terminal.pages.player_menu import PlayerMenu
from gamenight.clients.words import Words
from gamenight.schemas.room import SitOut, Start
from tests.support.replays import kenneth_round
from tests.support.terminal import guests, seated


@pytest.mark.parametrize(
    ("seats", "own", "keys", "chosen"),
    [
        (9, 3, "1", [1]),
        (11, 3, "5", [5]),
        (11, 3, "1", []),
        (11, 3, "1 0", [10]),
        (11, 3, "1 1", [11]),
        (11, 3, "down 1 enter", [1]),
        (11, 3, "3 enter", []),
        (11, 3, "3 4", [4]),
        (11, 3, "3 down enter", [2]),
        (11, 3, "1 5", []),
        (11, 3, "1 backspace 5", [5]),
        (11, 3, "0 enter", []),
        (10, 10, "1 0 enter", []),
        (11, 1, "1 enter", []),
        (11, 1, "1 1", [11]),
        (19, 1, "2", [2]),
        (20, 1, "2 0", [20]),
    ],
)
def test_a_number_chooses_that_seat_or_nobody(seats, own, keys, chosen):
    taken, players = [], range(1, seats + 1)
    items = {n: Item(text("Someone"), partial(taken.append, n)) for n in players if n != own}
    menu = PlayerMenu(Mock(words=Words()), "Ask", players, lambda: items)
    for name in keys.split():
        reaction_to(name, menu.keys())()
    assert taken == chosen


def test_players_come_in_seat_order_and_one_with_no_seat_has_no_number():
    items = {n: Item(text(name), Mock()) for n, name in enumerate(["Ann", "Bob", "Cat"], 1)}
    menu = PlayerMenu(Mock(words=Words()), "Hide", [3, 4, 2], lambda: items)
    drawn = [line.plain.rstrip() for line in menu.content(Size(74, 10))]
    assert drawn == ["1 Cat", "3 Bob", "  Ann"]


def test_a_replay_has_no_seats_so_its_points_of_view_have_no_numbers():
    app = Mock(words=Words())
    reaction_to("v", Playback(app, kenneth_round(4)).keys())()
    drawn = app.open.call_args.args[0].content(Size(74, 10))
    assert [line.plain[0] for line in drawn[:3]] == ["a", "b", "c"]


async def test_every_menu_of_players_has_the_numbers_of_the_lobby(shared_server):
    async with (
        seated(shared_server.url, game="kenneth") as user,
        guests(shared_server.url, user.room, "Ana", "Bo", "Cy") as [ana, *_],
    ):
        await user.sees("4 Cy")
        await user.choose("Remove a player")
        await user.sees("2 Remove Ana", "4 Remove Cy")
        assert await ana.send(SitOut(ana.view.you, out=True)) is None
        await user.app.page.beneath.visit.send(Start())
        for letter, items in [("x", "4 Accuse Cy"), ("f", "4  Cy"), ("a", "4 Ask Cy")]:
            user.press("escape", letter)
            await user.sees(items)
        user.press("3")
        await user.sees("Tess asks Bo.")
