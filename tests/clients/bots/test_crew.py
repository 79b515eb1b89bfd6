import asyncio
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from gamenight.clients.api import Api
from gamenight.clients.bots import Hooks, Plan, play_rounds
from gamenight.clients.bots.bot import Bot
from gamenight.clients.bots.games import choose_any, kenneth
from gamenight.clients.session import new_token
from gamenight.schemas.base import Term, tag_of
from gamenight.schemas.errors import Refusal
from gamenight.schemas.kenneth import (
    Accuse,
    Answer,
    Clock,
    KennethPlaying,
    KennethSettings,
    KennethSetup,
    LastCall,
    Pass,
    Pause,
)
from gamenight.schemas.protocol import Join
from gamenight.schemas.shut_the_box import Roll
from tests.support.plain import QUICK_RETRIES, box_move, people_at
from tests.support.proxy import Proxy
from tests.support.views import box_view
from tests.support.waiting import eventually


def start(url, game, players, rounds, **options):
    """The crew's task, and the commands that it has had acknowledged."""
    acts = []
    plan = Plan([url], game, players, rounds, seed=1, timings=QUICK_RETRIES, **options)
    hooks = Hooks(acknowledged=lambda room, player, act: acts.append(act))
    return asyncio.create_task(play_rounds(plan, hooks)), acts


@pytest.mark.parametrize("settings", [{}, {"questions": "typed", "rules": "classic"}])
async def test_kenneth_bots_end_their_rounds_without_the_clock(shared_server, settings):
    crew, acts = start(shared_server.url, "kenneth", 4, 25, settings=settings)
    replays = await Api(shared_server.url).replays((await crew).room)
    assert len(replays) == 25
    assert {replay.summary.ending for replay in replays} == {"indicted", "guessed"}
    assert ("kenneth.answer" in {tag_of(act.command) for act in acts}) == bool(settings)


async def test_kenneth_bots_ask_and_answer_cue_cards_and_never_type(shared_server):
    settings = {"cue_cards": "on", "kenneths": "2", "questions": "typed"}
    crew, acts = start(shared_server.url, "kenneth", 6, 4, settings=settings)
    await crew
    sent = {tag_of(act.command) for act in acts}
    assert {"kenneth.ask-cue", "kenneth.answer-cue"} <= sent
    assert not {"kenneth.ask", "kenneth.answer"} & sent


async def test_bots_ride_out_a_restart_and_every_acknowledged_roll_is_stored_once(own_server):
    crew, acts = start(own_server.url, "shut-the-box", 2, 10)
    await eventually(lambda: len(acts) > 5)
    own_server.kill()
    assert not crew.done()
    await asyncio.to_thread(own_server.start)
    replays = await Api(own_server.url).replays((await crew).room)
    stored = sum(len(turn.moves) for replay in replays for turn in replay.summary.turns)
    assert len(replays) == 10
    assert sum(isinstance(act.command, Roll) for act in acts) == stored


async def test_bots_give_up_on_a_server_that_stays_away(shared_server):
    with Proxy(shared_server.port) as proxy:
        crew, acts = start(proxy.url, "shut-the-box", 1, 10**6, give_up=0.1)
        await eventually(lambda: acts)
    with pytest.raises(Refusal, match="server-gone"):
        await crew


async def test_a_second_crew_takes_on_the_room_that_the_first_has_left(shared_server):
    room = (await start(shared_server.url, "shut-the-box", 2, 1)[0]).room
    await start(shared_server.url, "kenneth", 3, 2, room=room)[0]
    rounds = (await Api(shared_server.url).rounds(room)).rounds
    assert [listing.game for listing in rounds] == ["shut-the-box", "kenneth", "kenneth"]


async def test_bots_that_take_on_a_room_ask_for_their_settings_only_once(shared_server):
    url = shared_server.url
    room = (await start(url, "kenneth", 3, 1, settings={"alias": "Uncle  Al"})[0]).room
    await start(url, None, 3, 1, room=room, settings={"alias": "Aunt  Bea"})[0]
    aliases = [replay.setup.settings.alias for replay in await Api(url).replays(room)]
    assert aliases == ["Uncle Al", "Aunt Bea"]
    with pytest.raises(Refusal, match="shortlist"):
        await start(url, None, 3, 1, room=room, settings={"shortlist": "1"})[0]


async def test_guests_leave_the_hosting_to_a_person_and_their_seats_when_done(shared_server):
    async with people_at(shared_server.url) as people:
        host = await people.play("Bot 1", game="shut-the-box")
        crew, acts = start(people.url, "kenneth", 3, 1, room=host.room)
        await host.hears("Bot 4 joined")
        await host.types("remove bot 3", "ok", "start")
        while box_move(host):
            await host.types(box_move(host))
        await crew
        assert {tag_of(act.command) for act in acts} <= {"box.roll", "box.close", "leave"}
        await host.hears("Bot 2 left")
        await host.hears("Bot 4 left")
        assert await host.types("players") == "Seats: 1 Bot 1 (you, host)."


async def test_bots_do_not_wait_for_ever_on_a_person_who_never_asks(shared_server):
    async with people_at(shared_server.url) as people:
        host = await people.play("Ann", game="kenneth")
        crew, _ = start(people.url, None, 2, 100, room=host.room, patience=0.01)
        await host.hears("Bot 2 joined")
        await host.types("start")
        await host.hears(r"Bot \d accuses|guessed")
        crew.cancel()
        await host.hears(r"Bot \d left")
        await asyncio.gather(crew, return_exceptions=True)


async def test_a_bot_still_leaves_when_a_round_starts_behind_its_back(shared_server):
    async with people_at(shared_server.url) as people:
        host = await people.play("Ann", game="shut-the-box")
        with Proxy(shared_server.port) as proxy:
            entrance = Join(1, new_token(), "Bot", host.room)
            plan = Plan([], None, 1, 1, timings=QUICK_RETRIES)
            bot = Bot(proxy.url, entrance, plan, Hooks(), Random(0), known=False)
            await bot.enter()
            proxy.drop()
            await host.types("start")
            dropped = proxy.dropped_bytes
            leaving = asyncio.create_task(bot.leave(timeout=60))
            await eventually(lambda: proxy.dropped_bytes > dropped)
            proxy.restore()
            proxy.cut()
            await leaving
        await host.hears("Bot left")


async def test_too_few_bots_for_the_game_is_an_error_and_not_a_wait(shared_server):
    with pytest.raises(Refusal, match="too-few-players") as refused:
        await start(shared_server.url, "kenneth", 2, 1)[0]
    assert refused.value.details == {"least": 3}


def test_a_last_accusation_is_made_or_passed_at_once():
    table = KennethPlaying(Clock(left_ms=0), turn=2, last_call=LastCall(1, 0))
    setup = KennethSetup(KennethSettings(rules="classic"), (Term("Attic"),))
    actions = (Accuse(2), Pass(), Pause())
    round = replace(box_view().round, setup=setup, table=table, actions=actions)
    moves = Counter(kenneth.choose(round, Random(seed)) for seed in range(20))
    assert set(moves) == {(Accuse(2), False), (Pass(), False)}


def test_in_a_game_without_a_strategy_a_bot_fills_in_any_text():
    round = replace(box_view().round, actions=(Answer(),))
    assert choose_any(round, Random(0)).command.text
