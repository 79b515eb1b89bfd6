"""Replays."""

from random import Random

import pytest

from gamenight.clients.api import Api
from gamenight.clients.launch import Launch
from gamenight.clients.terminal import replaying
from gamenight.clients.terminal.pages import playback
from gamenight.schemas.kenneth import AnswerCue, Ask, AskCue, Guess, KennethSettings
from gamenight.schemas.room import CallOff, ChooseGame, Configure, Start
from tests.support.evening import table_at
from tests.support.replays import box_round, kenneth_round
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


async def test_one_escape_leads_from_a_replay_to_a_round_that_has_begun(shared_server):
    async with table_at([shared_server.url], "kenneth") as table:
        await table.order(Start())
        await table.order(CallOff())
        async with seated(shared_server.url, room=table.code) as user:
            user.press("r")
            await user.click("Round 1 · Kenneth")
            await user.sees("Everything revealed")
            await table.order(Start())
            await user.sees("A round has begun.")
            user.press("home")
            await user.sees("‖ 1/", "A round has begun.")
            user.press("escape")
            await user.sees("Round 2", "Accuse")
            assert "A round has begun." not in user.screen


async def test_a_game_with_no_secrets_has_no_point_of_view():
    async with using(replaying(Launch(), [box_round()], 1)) as user:
        await user.sees("e Review")
        assert "Point of view" not in user.screen
        assert "Everything revealed" not in user.screen


async def test_the_newest_talk_and_ten_roles_are_on_screen_together():
    replay = kenneth_round(10)
    async with using(replaying(Launch(), [replay], 1)) as user:
        user.press("end", "left")
        roles = [role[:8] for role in replay.summary.roles.values()]
        await user.sees("v Point of view", "Wolkenkratzer: The end", *roles)


async def test_a_review_keeps_its_own_banner_and_alias_when_the_next_round_begins(shared_server):
    async with (
        table_at([shared_server.url], "kenneth", ["Ana", "Bo"]) as table,
        seated(shared_server.url, room=table.code) as user,
    ):
        ana, bo = table.players
        await table.order(Configure(KennethSettings(cue_cards=True, alias="Mole")))
        await table.order(Start())
        await table.order(AskCue(bo.view.you, ana.view.round.table.offer[0]))
        await moves(bo, AnswerCue(0))
        await table.agree()
        await table.order(CallOff())
        await user.click("e Review")
        await user.sees("Chance of being Mole")
        await table.order(Configure(KennethSettings(alias="Spy")))
        await table.order(Start())
        await user.sees("A round has begun", "Chance of being Mole")
        assert user.lines[0].strip() == f"Room {table.code} · Round 1 · Kenneth"


async def test_a_review_keeps_its_own_banner_when_another_game_begins(shared_server):
    async with table_at([shared_server.url], "shut-the-box", ["Ana", "Bo"]) as table:
        await table.order(Start())
        await table.finish_round(Random(0))
        async with seated(shared_server.url, room=table.code) as user:
            await user.click("e Review")
            await user.sees("Luck")
            await table.order(ChooseGame("kenneth"))
            await table.order(Start())
            await user.sees("A round has begun", "Luck")
            assert user.lines[0].strip() == f"Room {table.code} · Round 1 · Shut the Box"
