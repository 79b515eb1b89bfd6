"""A finished round of Kenneth for people's scripts."""

from collections.abc import Mapping, Sequence

from gamenight.schemas.base import PlayerId, Summary
from gamenight.schemas.kenneth import KennethEnding, KennethSummary, Outcome
from gamenight.server.core.game import Work
from gamenight.server.games.kenneth.deal import role_name
from gamenight.server.games.kenneth.events import KennethEvent
from gamenight.server.games.kenneth.review import review
from gamenight.server.games.kenneth.state import KennethState, Revealed

ENDINGS: Mapping[Outcome, KennethEnding] = {
    "clock": "clock",
    "caught": "indicted",
    "framed": "indicted",
    "guessed-right": "guessed",
    "guessed-wrong": "guessed",
    "called-off": "called-off",
}


def summarise(
    state: KennethState, events: Sequence[KennethEvent], names: Mapping[PlayerId, str]
) -> Work[Summary]:
    assert isinstance(state.round, Revealed)
    deal, ended = state.round.deal, state.round.ended
    return KennethSummary(
        kenneth=names[state.round.kenneth],
        location=deal.location.text,
        roles={names[player]: role_name(role) for player, role in deal.roles.items()},
        points={names[player]: points for player, points in ended.points.items()},
        ending=ENDINGS[ended.outcome],
        accuser=names[ended.accuser] if ended.accuser else None,
        suspect=names[ended.suspect] if ended.suspect else None,
        guess=ended.guess.text if ended.guess else None,
        kenneths=tuple(names[kenneth] for kenneth in deal.kenneths),
        review=(yield from review(state.round, state.cue_cards, names)),
    )
