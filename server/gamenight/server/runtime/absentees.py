"""Recognising someone at the door, by token or by name, among all who have ever had a seat."""

from msgspec.structs import replace

from gamenight.schemas.base import PlayerId
from gamenight.schemas.text import text_key
from gamenight.server.core.arrivals import Absentee, Recollection
from gamenight.server.core.events import Totals
from gamenight.server.core.read_models import ClosedToken, FormerPlayer
from gamenight.server.runtime import past
from gamenight.server.runtime.history import History
from gamenight.server.runtime.services import Services


async def recollect(
    history: History, services: Services, token_hash: str, name: str | None = None
) -> Recollection:
    room, key = history.room, name and text_key(name)
    own: ClosedToken | None = None
    namesakes: dict[PlayerId, ClosedToken] = {}
    async for closed in past.facts(history, services, ClosedToken):
        assert isinstance(closed, ClosedToken)
        player = closed.player.id
        if closed.token_hash == token_hash:
            own = closed
        elif own and own.player.id == player:
            own = replace(own, why="replaced")  # The player has come back on another device since.
        namesakes.pop(player, None)
        known_as = (
            closed.player.name,
            room.hidden.get(player, ""),
            room.hidden_names.get(player, ""),
        )
        if closed.why != "replaced" and key and key in map(text_key, known_as):
            namesakes[player] = closed
    if own and own.player.id in room.seats:
        own = replace(own, why="replaced")
    unseated = [closed for closed in namesakes.values() if closed.player.id not in room.seats]
    wanted = {closed.player.id for closed in (*unseated, own) if closed}
    totals = await _retired_totals(history, services, wanted - {*room.veterans, *room.seats})

    def absentee(closed: ClosedToken) -> Absentee:
        return Absentee(closed.player, closed.why, totals.get(closed.player.id, {}))

    by_name = [absentee(each) for each in reversed(unseated)]
    return Recollection(absentee(own) if own else None, by_name)


async def _retired_totals(
    history: History, services: Services, players: set[PlayerId]
) -> dict[PlayerId, Totals]:
    totals = {}
    if players:
        async for former in past.facts(history, services, FormerPlayer):
            if isinstance(former, FormerPlayer) and former.player.id in players:
                totals[former.player.id] = former.totals
    return totals
