"""Seated bots, as the runtime runs them in any game."""

import asyncio
import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from gamenight.schemas.kenneth import Accuse, Ask, Vote
from gamenight.schemas.room import Say
from gamenight.schemas.shut_the_box import Close
from gamenight.server.core.game import Plan, TimeUp
from gamenight.server.games import load_games
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.playing import stop_with_all_saved
from tests.support.virtual_time import virtual_now

GAMES = load_games()
BOX, KENNETH = GAMES.values()


def games_with(game, **parts):
    return GAMES | {game.id: replace(game, deals_in_bots=lambda state: True, **parts)}


async def round_with_bots(node, game, bots):
    [host] = await node.table(game)
    for _ in range(bots):
        await host.act("add-bot", level="casual")
    assert await host.act("start") is None
    return host


def moves_of_bots(node, host):
    entries = [json.loads(record.data) for record in node.disk.logs[host.code]]
    return [(e["by"], e["events"][0]["type"]) for e in entries if e["by"] and not e["id"]]


def accuse_and_agree(view, random):
    """Bot 2 would accuse after 30 s, but bot 3 does after 10."""
    if Vote(True) in view.round.actions:
        return Plan(Vote(True), 1000)
    if Accuse(1) in view.round.actions:
        return Plan(Accuse(1), {2: 30_000, 3: 10_000}[view.you])
    return None


@in_virtual_time
async def test_of_several_waiting_bots_the_soonest_moves_once_however_many_nodes_there_are():
    games = games_with(KENNETH, bot=accuse_and_agree)
    node = LocalNode(games=games)
    host = await round_with_bots(node, "kenneth", 2)
    began = virtual_now()
    await LocalNode(node.disk, games=games).resume(host)

    await host.sees(lambda view: view["round"].get("over"))

    assert moves_of_bots(node, host) == [(3, "kenneth.accused"), (2, "kenneth.voted")]
    assert virtual_now() - began == 11_000


@in_virtual_time
async def test_the_rounds_clock_runs_beside_waiting_bots():
    node = LocalNode(games=games_with(KENNETH, bot=lambda view, random: Plan(Accuse(1), 10**6)))
    host = await round_with_bots(node, "kenneth", 2)

    await host.sees(lambda view: view["round"].get("over"))

    assert (host.table["outcome"], moves_of_bots(node, host)) == ("clock", [])


@in_virtual_time
async def test_a_bot_gets_its_seats_view_and_the_rounds_notices_even_after_a_restart():
    seen = {}

    def bot(view, random):
        seen[view.you] = view

    games = games_with(KENNETH, bot=bot)
    node = LocalNode(games=games)
    host = await round_with_bots(node, "kenneth", 2)
    await host.act("call-off")
    await host.act("start")
    await host.act("kenneth.ask", player=2)
    live = dict(seen)
    await stop_with_all_saved(node)
    seen.clear()

    await LocalNode(node.disk, games=games).resume(host)

    assert seen == live
    told = [type(notice).__name__ for notice in live[2].told]
    assert told == ["RoundBegan", "TurnToAsk", "AskedAloud"]
    assert (Ask(3) in live[2].round.actions, Ask(1) in live[3].round.actions) == (True, False)
    assert live[2].round.hand != live[3].round.hand


@in_virtual_time
async def test_a_bot_that_only_chats_is_asked_again_after_each_line_and_blocks_nothing():
    def bot(view, random):
        return Plan(Say("Beep"), 0) if view.you == 2 and len(view.told) < 5 else None

    node = LocalNode(games=games_with(KENNETH, bot=bot))
    host = await round_with_bots(node, "kenneth", 2)
    await asyncio.sleep(10)

    assert moves_of_bots(node, host) == [(2, "said")] * 3
    assert await host.act("call-off") is None


def close_nothing(*_):
    return Close((99,))


def crash(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    "parts",
    [
        {"bot": lambda view, random: Plan(close_nothing(), 0) if view.round.actions else None},
        {"bot": crash},
        {"bot_move": close_nothing},
        {"bot_move": crash},
    ],
)
@in_virtual_time
async def test_a_faulty_bot_is_logged_once_and_its_turn_is_played_for_it(parts, caplog):
    node = LocalNode(games=games_with(BOX, **parts))
    [host] = await node.table()
    await host.act("add-bot", level="casual")
    await host.act("reorder", order=[2, 1])
    await host.act("start")

    await host.sees(lambda view: "2" in view["round"]["table"].get("scores", {}))

    assert caplog.messages == ["A bot of shut-the-box failed or made an illegal move."]


@pytest.mark.parametrize("time_up", [crash, list])
@in_virtual_time
async def test_a_faulty_deadline_is_logged_and_the_host_can_call_off(time_up, caplog):
    def decide(state, command, context):
        return time_up() if command == TimeUp() else KENNETH.rules.decide(state, command, context)

    rules = SimpleNamespace(decide=decide, deadline=KENNETH.rules.deadline)
    host, *_ = await LocalNode(games=games_with(KENNETH, rules=rules)).table("kenneth", 3)
    await host.act("start")
    await asyncio.sleep(9 * 60)

    assert caplog.messages == ["A deadline of kenneth failed or made an illegal move."]
    assert await host.act("call-off") is None
