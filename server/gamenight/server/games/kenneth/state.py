"""Kenneth's state: what lasts from round to round, and the phases of one round."""

from typing import TypeAlias

from msgspec import Struct

from gamenight.schemas.base import PlayerId, Term, Timestamp
from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import Cue, CueCard, Exchange, KennethSettings
from gamenight.server.core.circle import clockwise_from
from gamenight.server.games.kenneth.decks.builtin import STANDARD_DECK
from gamenight.server.games.kenneth.events import Accused, Dealt, Ended


class Running(Struct, frozen=True, tag=True):
    """The clock has been running since `since`."""

    ends_at: Timestamp
    since: Timestamp


class Stopped(Struct, frozen=True, tag=True):
    """The clock stands still: because the host paused it, or else for a vote."""

    left_ms: int
    paused: bool


class LastCalls(Struct, frozen=True, tag=True):
    """Under classic rules, time is up and the first of `waiting` may accuse."""

    waiting: tuple[PlayerId, ...]
    since: Timestamp


class Voting(Struct, frozen=True, tag=True):
    """The first of `waiting` votes now. If the vote fails, the round goes back to `interrupted`."""

    accuser: PlayerId
    suspect: PlayerId
    agreed: tuple[PlayerId, ...]
    waiting: tuple[PlayerId, ...]
    since: Timestamp
    interrupted: Stopped | LastCalls
    refused: tuple[PlayerId, ...] = ()


Phase: TypeAlias = Running | Stopped | Voting | LastCalls


class Turn(Struct, frozen=True):
    """Who asks next."""

    player: PlayerId
    asked_by: PlayerId | None = None
    owes_answer: bool = False
    suggestion: str | None = None


class Round(Struct, frozen=True, tag=True):
    settings: KennethSettings
    locations: tuple[Term, ...]
    deal: Dealt
    phase: Phase
    turn: Turn
    talk: tuple[Exchange, ...] = ()
    suggested: frozenset[str] = frozenset()
    accusations: tuple[Accused, ...] = ()
    left: tuple[PlayerId, ...] = ()
    pile: tuple[int, ...] = ()
    """The cue cards that are yet to be asked. Those on offer lie on top."""
    cues: tuple[Cue, ...] = ()

    @property
    def players(self) -> tuple[PlayerId, ...]:
        """Those still playing, clockwise from seat 1."""
        return tuple(player for player in self.deal.players if player not in self.left)

    @property
    def have_accused(self) -> tuple[PlayerId, ...]:
        return tuple(accusation.accuser for accusation in self.accusations)

    @property
    def clock(self) -> Running | Stopped | LastCalls:
        """The phase, looking past any vote."""
        return self.phase.interrupted if isinstance(self.phase, Voting) else self.phase

    @property
    def is_paused(self) -> bool:
        return isinstance(self.clock, Stopped) and self.clock.paused

    @property
    def time_is_up(self) -> bool:
        return isinstance(self.clock, LastCalls)

    @property
    def is_open_to_guess(self) -> bool:
        return self.settings.rules != "classic" or isinstance(self.phase, Running | Stopped)

    def time_limit(self, phase: Voting | LastCalls) -> Timestamp:
        """When the player who is waited for has said nothing for too long."""
        return phase.since + self.settings.vote_seconds * 1000

    def after(self, player: PlayerId) -> tuple[PlayerId, ...]:
        """The others still playing, clockwise from the seat after `player`."""
        return tuple(p for p in clockwise_from(player, self.deal.players)[1:] if p not in self.left)


class Revealed(Struct, frozen=True, tag=True):
    settings: KennethSettings
    locations: tuple[Term, ...]
    deal: Dealt
    ended: Ended
    cues: tuple[Cue, ...] = ()
    left: tuple[PlayerId, ...] = ()

    @property
    def kenneth(self) -> PlayerId:
        """The one whom the ending concerns, or else the first in seat order."""
        return self.ended.concerned or self.deal.kenneth


class KennethState(Struct, frozen=True):
    settings: KennethSettings = KennethSettings()
    own_deck: tuple[Location, ...] = ()
    listed: tuple[Term, ...] = ()
    """The deck's locations as the log has them. A deal picks its list from these."""
    points: dict[PlayerId, int] = {}
    past_locations: tuple[str, ...] = ()
    """Newest first."""
    round: Round | Revealed | None = None
    cue_cards: tuple[CueCard, ...] = ()
    """As the log has them."""
    past_cues: tuple[int, ...] = ()
    """The cards that have been asked, each once, with the latest last."""

    @property
    def deck(self) -> tuple[Location, ...]:
        return self.own_deck or STANDARD_DECK.locations
