"""Kenneth: everyone knows the location but one."""

from gamenight.server.core.game import Game
from gamenight.server.games.kenneth import events, fold, records, rules, speech, views
from gamenight.server.games.kenneth.advice import advise
from gamenight.server.games.kenneth.bots.play import plan
from gamenight.server.games.kenneth.routes import ROUTES
from gamenight.server.games.kenneth.state import KennethState
from gamenight.server.games.kenneth.summary import summarise
from gamenight.server.games.kenneth.vetting import vet

GAME: Game[KennethState, events.KennethEvent] = Game(
    id="kenneth",
    min_players=rules.PLAYERS_TO_START[1],
    advised_players=10,
    events=events,
    initial=KennethState(),
    evolve=fold.evolve,
    rules=rules,
    views=views,
    summarise=summarise,
    bot=plan,
    deals_in_bots=rules.deals_in_bots,
    players_needed=rules.players_needed,
    advise=advise,
    vet=vet,
    winners=records.winners,
    records=records,
    renew=fold.renew,
    retime=fold.retime,
    retire=fold.retire,
    reinstate=fold.reinstate,
    awaited=rules.awaited,
    hold=fold.hold,
    speech=speech.speech,
    hide=speech.hide,
    routes=ROUTES,
    snapshot_version=1,
)
