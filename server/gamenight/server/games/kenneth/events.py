"""What can happen in Kenneth. These are stored: never change one's meaning."""

from typing import ClassVar, Literal, TypeAlias

from gamenight.schemas.base import PlayerId, Term
from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import KennethSettings, Outcome, Role
from gamenight.server.core.game import Ending, Event


class Configured(Event, frozen=True, tag="kenneth.configured"):
    settings: KennethSettings


class DeckChosen(Event, frozen=True, tag="kenneth.deck-chosen"):
    """No locations means the standard deck."""

    locations: tuple[Location, ...]


class Dealt(Event, frozen=True, tag="kenneth.dealt"):
    """The last three fields are the round's secrets."""

    players: tuple[PlayerId, ...]
    first_asker: PlayerId
    locations: tuple[Term, ...]
    location: Term
    kenneth: PlayerId
    roles: dict[PlayerId, Role]


class Asked(Event, frozen=True, tag="kenneth.asked"):
    """A spoken question has no text."""

    asker: PlayerId
    player: PlayerId
    text: str | None = None


class Answered(Event, frozen=True, tag="kenneth.answered"):
    player: PlayerId
    text: str


class Suggested(Event, frozen=True, tag="kenneth.suggested"):
    aside: ClassVar[bool] = True
    question: str


class TurnMoved(Event, frozen=True, tag="kenneth.turn-moved"):
    player: PlayerId


class PauseSet(Event, frozen=True, tag="kenneth.pause-set"):
    aside: ClassVar[bool] = True
    paused: bool


class Accused(Event, frozen=True, tag="kenneth.accused"):
    accuser: PlayerId
    suspect: PlayerId
    voters: tuple[PlayerId, ...]


class Voted(Event, frozen=True, tag="kenneth.voted"):
    player: PlayerId
    vote: Literal["yes", "no", "silent"]


class VoteEnded(Event, frozen=True, tag="kenneth.vote-ended"):
    """The vote failed or was dropped, and the round goes on."""

    suspect: PlayerId


class LastCallsBegan(Event, frozen=True, tag="kenneth.last-calls-began"):
    order: tuple[PlayerId, ...]


class Passed(Event, frozen=True, tag="kenneth.passed"):
    player: PlayerId


class Left(Event, frozen=True, tag="kenneth.left"):
    aside: ClassVar[bool] = True
    player: PlayerId


class Ended(Ending, frozen=True, tag="kenneth.ended"):
    outcome: Outcome
    points: dict[PlayerId, int]
    accuser: PlayerId | None = None
    suspect: PlayerId | None = None
    guess: Term | None = None


QuestionEvent: TypeAlias = Asked | Answered | Suggested | TurnMoved
PhaseEvent: TypeAlias = PauseSet | Accused | Voted | VoteEnded | LastCallsBegan | Passed | Left
RoundEvent: TypeAlias = QuestionEvent | PhaseEvent
KennethEvent: TypeAlias = Configured | DeckChosen | Dealt | RoundEvent | Ended
