"""What can happen in Kenneth. These are stored: never change one's meaning."""

from typing import Any, ClassVar, Literal, TypeAlias, get_args

from gamenight.schemas.base import PlayerId, Term
from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import CueCard, KennethSettings, Outcome, Role
from gamenight.server.core.game import Ending, Event


class Configured(Event, frozen=True, tag="kenneth.configured"):
    settings: KennethSettings


class DeckChosen(Event, frozen=True, tag="kenneth.deck-chosen"):
    """No locations means the standard deck."""

    locations: tuple[Location, ...]


class Listed(Event, frozen=True, tag="kenneth.listed"):
    """The locations that deals list from now on, where no `DeckChosen` has given them.

    The standard deck is stored this way before its first deal, so that a log needs no deck file.
    """

    locations: tuple[Term, ...]


class CuesListed(Event, frozen=True, tag="kenneth.cues-listed"):
    """The cue cards that deals use from now on, so that a log needs no file of them."""

    cards: tuple[CueCard, ...]


class Dealt(Event, frozen=True, tag="kenneth.dealt"):
    """`location`, `kenneth`, `second` and `roles` are the round's secrets."""

    players: tuple[PlayerId, ...]
    first_asker: PlayerId
    location: Term
    kenneth: PlayerId
    roles: dict[PlayerId, Role]
    shortlist: tuple[int, ...] = ()
    """The round's locations, as positions in the deck from 0. If empty, it lists the whole deck."""
    settings: KennethSettings | None = None
    """None only in a deal of log version 1, which was played under the room's settings."""
    second: PlayerId | None = None
    """A second Kenneth, in a later seat than the first."""
    pile: tuple[int, ...] = ()
    """The cue cards as they were shuffled, by their places in the list."""

    @property
    def kenneths(self) -> tuple[PlayerId, ...]:
        return (self.kenneth, self.second) if self.second else (self.kenneth,)


class Asked(Event, frozen=True, tag="kenneth.asked"):
    """A spoken question has no text."""

    asker: PlayerId
    player: PlayerId
    text: str | None = None


class Answered(Event, frozen=True, tag="kenneth.answered"):
    player: PlayerId
    text: str


class CueAsked(Event, frozen=True, tag="kenneth.cue-asked"):
    asker: PlayerId
    player: PlayerId
    card: int


class CueAnswered(Event, frozen=True, tag="kenneth.cue-answered"):
    """No `answer` comes from a client that does not know cue cards."""

    player: PlayerId
    answer: int | None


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
    """`concerned` is which of two Kenneths guessed or was indicted."""

    outcome: Outcome
    points: dict[PlayerId, int]
    accuser: PlayerId | None = None
    suspect: PlayerId | None = None
    guess: Term | None = None
    concerned: PlayerId | None = None


TalkEvent: TypeAlias = Asked | Answered | Suggested | TurnMoved
QuestionEvent: TypeAlias = TalkEvent | CueAsked | CueAnswered
PhaseEvent: TypeAlias = PauseSet | Accused | Voted | VoteEnded | LastCallsBegan | Passed | Left
RoundEvent: TypeAlias = QuestionEvent | PhaseEvent
KennethEvent: TypeAlias = Configured | DeckChosen | Listed | CuesListed | Dealt | RoundEvent | Ended

STORED = get_args(KennethEvent)


def _list_before_dealing(dealt: dict[str, Any]) -> list[dict[str, Any]]:
    """In version 1, each deal held its own list of locations."""
    return [{"type": "kenneth.listed", "locations": dealt.pop("locations")}, dealt]


UPCASTS = {1: {"kenneth.dealt": _list_before_dealing}}
