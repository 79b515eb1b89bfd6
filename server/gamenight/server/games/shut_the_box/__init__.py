"""Shut the Box. Start reading at `rules.py`; perfect play starts at `solver.py`."""

from gamenight.schemas.room import MAX_SEATS
from gamenight.server.core.game import Game
from gamenight.server.games.shut_the_box import bots, events, records, rules, state, summary, views
from gamenight.server.games.shut_the_box.preparation import prepare

GAME: Game[state.Box, events.BoxEvent] = Game(
    id="shut-the-box",
    min_players=1,
    advised_players=MAX_SEATS,
    events=events,
    initial=state.Box(),
    evolve=state.evolve,
    rules=rules,
    views=views,
    summarise=summary.summarise,
    bot=bots.plan,
    prepare=prepare,
    winners=records.winners,
    records=records,
    renew=state.renew,
    retime=state.retime,
    retire=state.retire,
    reinstate=state.reinstate,
    awaited=rules.awaited,
    snapshot_version=1,
)
