"""Chat, the round's talk, and hiding a player."""

import asyncio
import json

from gamenight.server.runtime.history import RECENT_COMMANDS
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.playing import call_off_rounds, stop_with_all_saved
from tests.support.raw_client import in_step


async def chat(player, *lines):
    for line in lines:
        assert await player.act("say", text=line) is None
        await asyncio.sleep(1)


async def watcher(node, host):
    spectator = await node.connect()
    await spectator.enter("watch", room=host.code)
    return spectator


def texts(holder):
    return [line["text"] for line in holder.get("talk", [])]


async def typed_round(node):
    players = await node.table("kenneth", 3)
    await players[0].configure(questions="typed")
    await players[0].act("start")
    await in_step(players)
    return players


@in_virtual_time
async def test_a_line_reaches_everyone_by_itself_and_makes_no_vote_stale():
    node = LocalNode()
    host, second, third = players = await typed_round(node)
    await host.act("kenneth.accuse", suspect=3)
    await in_step(players)
    spectator, step = await watcher(LocalNode(node.disk), host), second.view["seq"]

    await chat(third, " Not   me! ")

    heard = await spectator.receive()
    assert (heard["type"], texts(heard)) == ("notices", ["Not me!"])
    assert await spectator.act("say", text="Boo") == "spectating"
    assert await second.act("kenneth.vote", step=step, agree=False) is None


@in_virtual_time
async def test_a_line_that_crosses_the_start_of_a_round_is_said_once_however_late_it_is_repeated():
    node = LocalNode()
    [host] = await node.table()
    line = {"step": host.view["seq"], "text": "Ready"}
    await host.act("start")
    assert await host.act("say", id_="once", **line) is None
    await host.act("call-off")
    await call_off_rounds(host, RECENT_COMMANDS)

    assert await host.act("say", id_="once", **line) is None
    assert await host.act("say", id_="never sent", **line) == "stale"
    assert texts(host.view) == ["Ready"]


@in_virtual_time
async def test_chat_has_limits_and_the_host_can_turn_it_off():
    host, guest = await LocalNode().table(count=2)
    assert await guest.act("say", text="x" * 281) == "text-too-long"
    assert await guest.act("say", text="\x1b[2J") == "text-unsafe"
    burst = [await guest.act("say", text="x" * 280) for _ in range(7)]
    assert burst == [None] * 6 + ["chat-too-fast"]
    await chat(host, "Mine has its own limit")
    await asyncio.sleep(4)
    await chat(guest, "Again")

    assert await guest.act("set-chat", on=False) == "not-host"
    await host.act("set-chat", on=False)

    assert await guest.act("say", text="Hello?") == "chat-off"
    assert "say" not in [control["type"] for control in guest.view["controls"]]


@in_virtual_time
async def test_the_room_shows_the_last_50_lines_even_after_a_restart():
    node = LocalNode()
    [host] = await node.table()
    await chat(host, *map(str, range(60)))
    await call_off_rounds(host, 1)
    await stop_with_all_saved(node)

    assert texts((await LocalNode(node.disk).resume(host)).view) == list(map(str, range(10, 60)))


@in_virtual_time
async def test_all_of_a_rounds_talk_is_one_conversation_in_the_round_the_reveal_and_the_replay():
    node = LocalNode()
    players = host, *_ = await typed_round(node)
    said = []
    for number in range(12):
        asker, asked = players[number % 3], players[(number + 1) % 3]
        said += [f"Q{number}", *(f"C{number}.{n}" for n in range(5)), f"A{number}"]
        await asker.act("kenneth.ask", player=asked.view["you"], text=said[-7])
        await in_step(players)
        await chat(host, *said[-6:-1])
        await asked.act("kenneth.answer", text=said[-1])
        await in_step(players)
    assert texts(host.view) == texts((await watcher(node, host)).view) == said

    await host.act("call-off")
    assert texts(host.view) == said
    await chat(host, "After")
    await host.act("start")

    assert texts(host.view) == [*(text for text in said if text[0] == "C"), "After"][-50:]
    [replay] = await node.export(host.code)
    assert texts(replay) == said
    assert (replay["talk"][0]["kind"], replay["talk"][0]["to"]) == ("question", 2)


@in_virtual_time
async def test_a_hidden_players_name_and_words_are_in_no_view_replay_or_listing():
    node = LocalNode()
    host, rude, _ = players = await node.table("kenneth", 3)
    await host.configure(questions="typed")
    for name in ("RUDE once", "RUDE twice"):
        await in_step(players)
        await rude.act("rename", name=name)
        await host.act("start")
        await host.act("kenneth.ask", player=2, text="Well?")
        await in_step(players)
        await rude.act("kenneth.answer", text="RUDE answer")
        await rude.act("kenneth.ask", player=3, text="RUDE question")
        await chat(rude, "RUDE chat")
        if name == "RUDE once":
            await host.act("call-off")
    assert "RUDE" in json.dumps(await node.export(host.code))

    assert await host.act("hide", player=2) is None

    await chat(rude, "RUDE again")
    seen = [host.view, (await watcher(LocalNode(node.disk), host)).view]
    await host.act("remove", player=2)
    seen += [host.view, await node.rounds(host.code), await node.export(host.code)]
    assert "RUDE" not in json.dumps(seen)
    assert [replay["players"][1]["name"] for replay in seen[-1]] == ["Anon 1"] * 2
    assert texts(seen[-1][0]) == ["Well?", "Anon 1", "Anon 1", "Anon 1"]
    taken = await (await node.connect()).enter("join", name="anon 1", room=host.code)
    assert taken["code"] == "name-taken"


@in_virtual_time
async def test_someone_who_spoke_and_was_removed_without_ever_playing_can_be_hidden():
    node = LocalNode()
    (host,) = await node.table("shut-the-box", 1)
    await host.act("start")
    rude = await node.connect()
    await rude.enter("join", name="RUDE", room=host.code)
    await chat(rude, "RUDE chat")
    await host.act("remove", player=2)
    await host.act("call-off")
    assert {"type": "hide", "player": 2} in host.view["controls"]

    assert await host.act("hide", player=2) is None

    assert texts(host.view) == ["Anon 1"]
    assert "RUDE" not in json.dumps([host.view, await node.export(host.code)])
