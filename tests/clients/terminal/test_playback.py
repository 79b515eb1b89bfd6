"""Replays."""

import pytest

from gamenight.clients.api import Api
from gamenight.clients.launch import Launch
from gamenight.clients.terminal import replaying
from gamenight.clients.terminal.pages import playback
from gamenight.schemas.kenneth import Ask, Guess
from gamenight.schemas.room import Start
from tests.support.evening import table_at
from tests.support.terminal import moves, seated, using


@pytest.fixture
async def rounds(shared_server):
    async with table_at([shared_server.url], "kenneth") as table:
        await table.order(Start())
        await table.order(Ask(2))
        kenneth = next(player for player in table.players if not player.view.round.hand.location)
        await moves(kenneth, Guess(0))
        return await Api(shared_server.url).replays(table.code)


async def test_a_replay_steps_jumps_and_shows_a_player_only_what_they_saw(rounds):
    summary = rounds[0].summary
    async with using(replaying(Launch(), rounds, None)) as user:
        await user.sees("Round 1 · Kenneth", f"{summary.kenneth} was Kenneth")
        user.press("enter", "home")
        await user.sees("Everything revealed", "‖ 1/3")
        assert summary.location in user.lines[2]
        user.press("right")
        await user.sees("‖ 2/3", "Ana asks Žofie.")
        user.press("v")
        await user.click(f"As {summary.kenneth} saw it")
        await user.sees("You are Kenneth")
        assert summary.location not in "".join(user.lines[:4])
        user.press("9")
        await user.sees("‖ 3/3", "was Kenneth and guessed")
        await user.click("━")
        await user.sees("‖ 1/3")


async def test_a_replay_plays_to_its_end_and_stops(rounds, monkeypatch):
    monkeypatch.setattr(playback, "FRAME_SECONDS", 0)
    async with using(replaying(Launch(), rounds, 1)) as user:
        await user.sees("‖ 3/3", "Space Play")
        user.press(" ", " ")
        await user.sees("‖ 1/3")


async def test_the_rooms_replays_open_from_the_room(shared_server, rounds):
    async with seated(shared_server.url, room=rounds[0].room) as user:
        user.press("r")
        await user.click("Round 1 · Kenneth")
        await user.sees("Everything revealed")
