"""What reaches which node and which viewer."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace
from typing import ClassVar

import pytest

from gamenight.schemas.kenneth import AnswerGiven, Suggest
from gamenight.server.core.game import Event
from gamenight.server.games import load_games
from gamenight.server.runtime import node as node_module
from gamenight.server.store.log import StoreUnavailable
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.raw_client import in_step
from tests.support.virtual_time import virtual_now


@pytest.mark.parametrize("lands_after", [0.2, 7, 600])
@in_virtual_time
async def test_an_append_that_lands_late_shows_within_three_seconds(lands_after, monkeypatch):
    monkeypatch.setattr(node_module, "PATROL_ROOMS", 0)  # As with very many rooms open.
    node = LocalNode()
    host, guest = await node.table(count=2)
    store, loop = node.services.store, asyncio.get_running_loop()

    async def time_out(batch):
        loop.call_later(lands_after, node.disk.write, batch[0], store)
        raise StoreUnavailable("timed out")

    monkeypatch.setattr(store, "append", time_out)
    sent = virtual_now()
    with pytest.raises(StoreUnavailable):
        await host.act("start")

    await guest.sees(lambda view: "round" in view)

    assert virtual_now() - sent - lands_after * 1000 <= 3000
    await asyncio.sleep(2)
    assert not node.services.batcher.unconfirmed


class Cheered(Event, frozen=True, tag="cheered"):
    notice_only: ClassVar[bool] = True
    player: int


def kenneth_where_anyone_can_cheer():
    game = load_games()["kenneth"]

    def decide(state, command, context):
        is_cheer = isinstance(command, Suggest)
        return [Cheered(context.actor)] if is_cheer else game.rules.decide(state, command, context)

    def evolve(state, event, at):
        return state if isinstance(event, Cheered) else game.evolve(state, event, at)

    def notices(state, event):
        is_cheer = isinstance(event, Cheered)
        return (AnswerGiven(event.player, "Yay"),) if is_cheer else game.views.notices(state, event)

    return replace(
        game,
        events=SimpleNamespace(STORED=(*game.events.STORED, Cheered)),
        evolve=evolve,
        rules=SimpleNamespace(decide=decide, deadline=game.rules.deadline),
        views=SimpleNamespace(**vars(game.views) | {"notices": notices}),
    )


@in_virtual_time
async def test_an_event_that_changes_no_view_sends_only_its_notice_and_makes_no_move_stale():
    games = {"kenneth": kenneth_where_anyone_can_cheer()}
    node = LocalNode(games=games)
    players = host, second, _ = await node.table("kenneth", 3)
    await host.act("start")
    await in_step(players)
    elsewhere, step = await LocalNode(node.disk, games=games).resume(host), host.view["seq"]

    assert await second.act("kenneth.suggest") is None

    told = [{"type": "kenneth.answered", "player": 2, "text": "Yay"}]
    for viewer in (host, elsewhere):
        assert await viewer.receive() == {"type": "notices", "seq": step + 1, "notices": told}
    assert await host.act("kenneth.ask", step=step, player=2) is None
