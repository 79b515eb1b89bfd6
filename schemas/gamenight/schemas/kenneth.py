"""Kenneth on the wire. Until the round ends, only a `Card` holds a secret."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta

from gamenight.schemas.base import (
    Command,
    Hand,
    Lobby,
    Notice,
    PlayerId,
    Settings,
    Setup,
    Shape,
    Summary,
    Table,
    Term,
    Timestamp,
)
from gamenight.schemas.decks import Location

MAX_SPEECH = 280
"""The most characters in a typed question or answer."""

KennethEnding: TypeAlias = Literal["clock", "indicted", "guessed", "called-off"]
Outcome: TypeAlias = Literal[
    "clock", "caught", "framed", "guessed-right", "guessed-wrong", "called-off"
]


class KennethError(StrEnum):
    VOTE_RUNNING = "kenneth.vote-running"
    NO_VOTE = "kenneth.no-vote"
    ALREADY_ACCUSED = "kenneth.already-accused"
    NOT_YOURSELF = "kenneth.not-yourself"
    NO_ASKING_BACK = "kenneth.no-asking-back"
    ANSWER_FIRST = "kenneth.answer-first"
    NOTHING_TO_ANSWER = "kenneth.nothing-to-answer"
    NOT_KENNETH = "kenneth.not-kenneth"
    NO_SUCH_LOCATION = "kenneth.no-such-location"
    TIME_IS_UP = "kenneth.time-is-up"
    SHORTLIST_OF_ONE = "kenneth.shortlist-of-one"
    NO_SUCH_CUE = "kenneth.no-such-cue"


class KennethSettings(Settings, frozen=True, tag="kenneth.settings"):
    minutes: Annotated[int, Meta(ge=1, le=20)] = 8
    vote_seconds: Annotated[int, Meta(ge=1, le=3600)] = 60
    questions: Literal["spoken", "typed"] = "spoken"
    rules: Literal["standard", "classic"] = "standard"
    shortlist: Annotated[int, Meta(ge=0, le=500)] = 0
    suggestions: bool = False
    alias: str = "Kenneth"
    cue_cards: bool = False
    kenneths: Literal[1, 2] = 1

    added_later: ClassVar[tuple[str, ...]] = ("cue_cards", "kenneths")


# Commands


class UseDeck(Command, frozen=True, tag="kenneth.use-deck"):
    """Between rounds, the host replaces the room's deck. No locations means the standard deck."""

    locations: tuple[Location, ...] = ()


class Ask(Command, frozen=True, tag="kenneth.ask"):
    """Ask a player a question. It has text when questions are typed.

    With cue cards it is only for a client that does not know them, and passes the turn.
    """

    player: PlayerId
    text: str = ""


class Answer(Command, frozen=True, tag="kenneth.answer"):
    """Answer a typed question. It leaves a cue card unanswered, whatever its text."""

    text: str = ""


class AskCue(Command, frozen=True, tag="kenneth.ask-cue"):
    """Ask a player one of the cue cards on offer, by its place in the setup's list."""

    player: PlayerId
    card: int


class AnswerCue(Command, frozen=True, tag="kenneth.answer-cue"):
    """Pick one of the cue card's answers, counting from 0."""

    answer: int


class Suggest(Command, frozen=True, tag="kenneth.suggest"):
    """Get an idea for a question. It arrives on the asker's card."""


class SkipTurn(Command, frozen=True, tag="kenneth.skip-turn"):
    """The host moves a stuck turn to ask one seat on."""


class Accuse(Command, frozen=True, tag="kenneth.accuse"):
    """Put a suspect up for vote."""

    any_time: ClassVar[bool] = True
    suspect: PlayerId


class Pass(Command, frozen=True, tag="kenneth.pass"):
    """Under classic rules, give up the last accusation."""


class Vote(Command, frozen=True, tag="kenneth.vote"):
    """Say whether the suspect is Kenneth."""

    agree: bool


class Guess(Command, frozen=True, tag="kenneth.guess"):
    """Kenneth names the location, by its place in the round's list, counting from 0."""

    any_time: ClassVar[bool] = True
    location: int


class Pause(Command, frozen=True, tag="kenneth.pause"):
    """The host stops the clock."""

    any_time: ClassVar[bool] = True


class Unpause(Command, frozen=True, tag="kenneth.unpause"):
    """The host starts the clock again."""

    any_time: ClassVar[bool] = True


# Views


class KennethTotal(Shape, frozen=True):
    player: PlayerId
    points: int


class KennethLobby(Lobby, frozen=True, tag="kenneth.lobby"):
    settings: KennethSettings
    totals: tuple[KennethTotal, ...]
    deck_size: int


class CueCard(Shape, frozen=True):
    question: Term
    answers: tuple[Term, Term, Term]


class KennethSetup(Setup, frozen=True, tag="kenneth.setup"):
    settings: KennethSettings
    locations: tuple[Term, ...]
    cue_cards: tuple[CueCard, ...] = ()


class Role(Shape, frozen=True):
    """A role. A repeat has a number from 2 up, shown after the name."""

    name: Term
    number: int | None = None


class Card(Hand, frozen=True, tag="kenneth.card"):
    """A player's secret. Kenneth's card has no location."""

    location: Term | None = None
    role: Role | None = None
    suggestion: Term | None = None


class Clock(Shape, frozen=True):
    """Running, it has `ends_at`. Standing still, it has `left_ms`."""

    ends_at: Timestamp | None = None
    left_ms: int | None = None
    paused: bool = False


class Exchange(Shape, frozen=True):
    """A typed question, and its answer once given."""

    asker: PlayerId
    player: PlayerId
    question: str
    answer: str | None = None


class Cue(Shape, frozen=True):
    """A cue card that was asked, by its place in the setup's list, and any answer to it."""

    asker: PlayerId
    player: PlayerId
    card: int
    answer: int | None = None


class Ballot(Shape, frozen=True):
    """A vote going round. The first of `waiting` votes now.

    With two Kenneths it survives one no, which is then in `refused`.
    """

    accuser: PlayerId
    suspect: PlayerId
    agreed: tuple[PlayerId, ...]
    waiting: tuple[PlayerId, ...]
    deadline: Timestamp
    refused: tuple[PlayerId, ...] = ()


class LastCall(Shape, frozen=True):
    """Under classic rules, whose last accusation it is."""

    player: PlayerId
    deadline: Timestamp


class KennethPlaying(Table, frozen=True, tag="kenneth.playing"):
    """A round in play. `turn` asks next, after giving an answer if `answering`.

    With cue cards, `offer` is what `turn` may ask, and `cues` is the evidence, oldest first. `talk`
    then only repeats an open question in English, for a client that does not know cue cards.
    `to_ask` is whom they may ask, starting with whoever has gone longest without a question.

    `guess_barred` tells everyone that Kenneth cannot guess now, so that all screens look alike.
    """

    clock: Clock
    turn: PlayerId
    asked_by: PlayerId | None = None
    answering: bool = False
    talk: tuple[Exchange, ...] = ()
    have_accused: tuple[PlayerId, ...] = ()
    left: tuple[PlayerId, ...] = ()
    ballot: Ballot | None = None
    last_call: LastCall | None = None
    guess_barred: bool = False
    offer: tuple[int, ...] = ()
    cues: tuple[Cue, ...] = ()
    to_ask: tuple[PlayerId, ...] = ()


class KennethOver(Table, frozen=True, tag="kenneth.over"):
    """The reveal. With two, `kenneths` has both, and `kenneth` is the one concerned or the first.

    `first_accuser` got the extra point under classic rules, though the last vote was not theirs.
    """

    outcome: Outcome
    kenneth: PlayerId
    location: Term
    roles: dict[PlayerId, Role]
    points: dict[PlayerId, int]
    accuser: PlayerId | None = None
    suspect: PlayerId | None = None
    guess: Term | None = None
    kenneths: tuple[PlayerId, ...] = ()
    first_accuser: PlayerId | None = None
    cues: tuple[Cue, ...] = ()
    has_review: bool = False


# Notices


class DeckChanged(Notice, frozen=True, tag="kenneth.deck-changed"):
    count: int


class TurnToAsk(Notice, frozen=True, tag="kenneth.turn-to-ask"):
    player: PlayerId


class AskedAloud(Notice, frozen=True, tag="kenneth.asked-aloud"):
    asker: PlayerId
    player: PlayerId


class AskedInWriting(Notice, frozen=True, tag="kenneth.asked"):
    asker: PlayerId
    player: PlayerId
    text: str


class AnswerGiven(Notice, frozen=True, tag="kenneth.answered"):
    player: PlayerId
    text: str


class CueCardAsked(Notice, frozen=True, tag="kenneth.cue-asked"):
    asker: PlayerId
    player: PlayerId
    question: Term


class CueCardAnswered(Notice, frozen=True, tag="kenneth.cue-answered"):
    player: PlayerId
    answer: Term


class CueCardDodged(Notice, frozen=True, tag="kenneth.cue-dodged"):
    player: PlayerId


class VoteOpened(Notice, frozen=True, tag="kenneth.accused"):
    accuser: PlayerId
    suspect: PlayerId


class VoteCast(Notice, frozen=True, tag="kenneth.voted"):
    player: PlayerId
    vote: Literal["yes", "no", "silent"]


class VoteFailed(Notice, frozen=True, tag="kenneth.vote-failed"):
    suspect: PlayerId
    time_is_up: bool = False


class ClockPaused(Notice, frozen=True, tag="kenneth.paused"):
    pass


class ClockUnpaused(Notice, frozen=True, tag="kenneth.unpaused"):
    pass


class LastCallOpened(Notice, frozen=True, tag="kenneth.last-call"):
    player: PlayerId


class LastCallPassed(Notice, frozen=True, tag="kenneth.passed"):
    player: PlayerId


class KennethResult(Notice, frozen=True, tag="kenneth.result"):
    """With a `pair` of Kenneths, `other` is the one who is not `kenneth`."""

    outcome: Outcome
    alias: str
    kenneth: PlayerId
    location: Term
    suspect: PlayerId | None = None
    guess: Term | None = None
    pair: bool = False
    other: PlayerId | None = None


# The summary of a finished round


class Belief(Shape, frozen=True):
    """What could be worked out at one moment, by someone who reasons as the expert bots do.

    `location_chance` is what Kenneth could give the true location, and `location_rank` its place
    among the likeliest. `suspicion` is each player's chance of being Kenneth, to an onlooker who
    knows the location.
    """

    location_chance: float
    location_rank: int
    suspicion: dict[str, float]


class ReviewedAnswer(Shape, frozen=True):
    asker: str
    player: str
    question: Term
    answer: Term
    after: Belief
    expected: Term | None = None
    """Only beside an answer that was odd at the location: the one that would have suited best."""


class KennethReview(Shape, frozen=True, omit_defaults=False):
    """A cue-card round, answer by answer. The last two are places in `answers`, counting from 0.

    `gave_place_away` taught Kenneth most, and `gave_kenneth_away` cast most suspicion on Kenneth.
    Either is None if no answer did much of that.
    """

    start: Belief
    answers: tuple[ReviewedAnswer, ...]
    gave_place_away: int | None
    gave_kenneth_away: int | None


class KennethSummary(Summary, frozen=True, omit_defaults=True, tag="kenneth.summary"):
    kenneth: str
    location: str
    roles: dict[str, str]
    points: dict[str, int]
    ending: KennethEnding
    accuser: str | None = None
    suspect: str | None = None
    guess: str | None = None
    kenneths: tuple[str, ...] = ()
    review: KennethReview | None = None
