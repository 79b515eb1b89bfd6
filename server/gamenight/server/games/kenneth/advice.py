"""What the lobby says about the next round, where the settings and the table do not match."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gamenight.schemas.room import Advice, Player
from gamenight.server.games.kenneth.deal import known_to_bots
from gamenight.server.games.kenneth.rules import PLAYERS_TO_START
from gamenight.server.games.kenneth.state import KennethState

MOST_FOR_ONE_KENNETH = 8


def advise(state: KennethState, willing: Sequence[Player]) -> Iterator[Advice]:
    settings, bots = state.settings, sum(bool(player.bot) for player in willing)
    players = len(willing) if settings.cue_cards else len(willing) - bots
    if bots and not settings.cue_cards:
        yield Advice("kenneth.bots-sit-out", settings=replace(settings, cue_cards=True))
    elif bots and (known := len(known_to_bots(state.deck))) < len(state.deck):
        yield Advice("kenneth.bots-know" if known else "kenneth.bots-know-none", known)
    if settings.kenneths == 1 and players > MOST_FOR_ONE_KENNETH:
        yield Advice("kenneth.two", settings=replace(settings, kenneths=2))
    if settings.kenneths == 2 and players < PLAYERS_TO_START[2]:
        yield Advice("kenneth.one", PLAYERS_TO_START[2], replace(settings, kenneths=1))
