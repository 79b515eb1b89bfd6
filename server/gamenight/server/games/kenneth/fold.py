"""How each event changes Kenneth's state."""

from typing import Any, TypeVar

from msgspec import convert
from msgspec.structs import replace

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.decks import MAX_LOCATIONS
from gamenight.schemas.kenneth import Cue, Exchange, KennethTotal
from gamenight.server.core.game import Retime
from gamenight.server.games.kenneth.cues import pile
from gamenight.server.games.kenneth.deal import term_of
from gamenight.server.games.kenneth.events import (
    Accused,
    Answered,
    Asked,
    Configured,
    CueAnswered,
    CueAsked,
    CuesListed,
    Dealt,
    DeckChosen,
    Ended,
    KennethEvent,
    LastCallsBegan,
    Left,
    Listed,
    Passed,
    PauseSet,
    PhaseEvent,
    QuestionEvent,
    RoundEvent,
    Suggested,
    TurnMoved,
    Voted,
    VoteEnded,
)
from gamenight.server.games.kenneth.state import (
    KennethState,
    LastCalls,
    Phase,
    Revealed,
    Round,
    Running,
    Stopped,
    Turn,
    Voting,
)

AnyPhase = TypeVar("AnyPhase", bound=Phase)

TALK_ON_THE_TABLE = 8
"""How many typed exchanges the table holds. The room's talk has them all."""
CUES_ON_THE_TABLE = 150
"""More than the longest round has at a person's pace. It bounds the size of an update."""


def evolve(state: KennethState, event: KennethEvent, at: Timestamp) -> KennethState:
    match event:
        case Configured(settings):
            return replace(state, settings=settings)
        case DeckChosen(locations):
            return replace(state, own_deck=locations, listed=tuple(map(term_of, locations)))
        case Listed(listed):
            return replace(state, listed=listed)
        case CuesListed(cards):
            return replace(state, cue_cards=cards, past_cues=())
        case Dealt():
            past = (event.location.text, *state.past_locations)[: MAX_LOCATIONS // 2]
            return replace(state, round=_new_round(state, event, at), past_locations=past)
        case Ended():
            return _end_round(state, event)
        case _:
            assert isinstance(state.round, Round)
            return replace(state, round=evolve_round(state.round, event, at))


def renew(state: KennethState, at: Timestamp) -> KennethState:
    """Only a vote or a last call has a player's own time limit, and the clock is still in both."""
    return retime(state, lambda since: at)


def retime(state: KennethState, correct: Retime) -> KennethState:
    assert isinstance(state.round, Round)
    phase = state.round.phase
    match phase:
        case Running(ends_at, since):
            phase = _running(ends_at - since, correct(since))
        case Voting() | LastCalls():
            phase = replace(phase, since=correct(phase.since))
        case Stopped():
            pass
    return replace(state, round=replace(state.round, phase=phase))


def retire(state: KennethState, player: PlayerId) -> tuple[KennethState, KennethTotal | None]:
    points = dict(state.points)
    total = KennethTotal(player, points.pop(player)) if player in points else None
    return replace(state, points=points), total


def reinstate(state: KennethState, retired: dict[str, Any]) -> KennethState:
    total = convert(retired, KennethTotal)
    return replace(state, points={**state.points, total.player: total.points})


def hold(state: KennethState, held: bool, at: Timestamp) -> KennethState:
    """Nobody moves while the clock is held, so it is either running or stopped by this."""
    assert isinstance(state.round, Round)
    phase = _with_pause(state.round.phase, paused=False, at=at)
    assert isinstance(phase, Stopped if held else Running)
    return replace(state, round=replace(state.round, phase=phase))


def _new_round(state: KennethState, dealt: Dealt, at: Timestamp) -> Round:
    settings = dealt.settings or state.settings
    locations = tuple(state.listed[place] for place in dealt.shortlist) or state.listed
    clock = _running(settings.minutes * 60_000, at)
    return Round(settings, locations, dealt, clock, Turn(dealt.first_asker), pile=dealt.pile)


def _end_round(state: KennethState, ended: Ended) -> KennethState:
    round = state.round
    assert isinstance(round, Round)
    totals = {player: state.points.get(player, 0) + won for player, won in ended.points.items()}
    asked = dict.fromkeys(cue.card for cue in round.cues)
    return replace(
        state,
        round=Revealed(round.settings, round.locations, round.deal, ended, round.cues, round.left),
        points=state.points | totals,
        past_cues=(*(card for card in state.past_cues if card not in asked), *asked),
    )


def _running(left_ms: int, at: Timestamp) -> Running:
    return Running(ends_at=at + left_ms, since=at)


def evolve_round(round: Round, event: RoundEvent, at: Timestamp) -> Round:
    if isinstance(event, QuestionEvent):
        return _evolve_questions(round, event)
    return _evolve_phase(round, event, at)


def _evolve_questions(round: Round, event: QuestionEvent) -> Round:
    match event:
        case CueAsked(asker, player, card):
            return replace(
                round,
                turn=Turn(player, asked_by=asker, owes_answer=True),
                pile=pile.after_asking(round.pile, card, whole=round.deal.pile),
                cues=(*round.cues, Cue(asker, player, card))[-CUES_ON_THE_TABLE:],
            )
        case CueAnswered(answer=answer):
            cues = (*round.cues[:-1], replace(round.cues[-1], answer=answer))
            return replace(round, turn=replace(round.turn, owes_answer=False), cues=cues)
        case Asked(asker, player, text):
            if text is None:
                return replace(round, turn=Turn(player, asked_by=asker))
            talk = (*round.talk, Exchange(asker, player, text))[-TALK_ON_THE_TABLE:]
            return replace(round, turn=Turn(player, asked_by=asker, owes_answer=True), talk=talk)
        case Answered(text=text):
            talk = (*round.talk[:-1], replace(round.talk[-1], answer=text))
            return replace(round, turn=replace(round.turn, owes_answer=False), talk=talk)
        case Suggested(question):
            turn = replace(round.turn, suggestion=question)
            return replace(round, turn=turn, suggested=round.suggested | {question})
        case TurnMoved(player):
            return replace(round, turn=Turn(player))


def _evolve_phase(round: Round, event: PhaseEvent, at: Timestamp) -> Round:
    phase = round.phase
    match event:
        case PauseSet(paused):
            return replace(round, phase=_with_pause(phase, paused, at))
        case Accused(accuser, suspect, voters):
            voting = Voting(accuser, suspect, (accuser,), voters, at, _held(phase, accuser, at))
            return replace(round, phase=voting, accusations=(*round.accusations, event))
        case Voted(player, vote):
            assert isinstance(phase, Voting)
            if vote == "yes":
                phase = replace(phase, agreed=(*phase.agreed, player))
            else:
                phase = replace(phase, refused=(*phase.refused, player))
            return replace(round, phase=_without(player, phase, at))
        case VoteEnded():
            assert isinstance(phase, Voting)
            return replace(round, phase=_resumed(phase.interrupted, at))
        case LastCallsBegan(order):
            return replace(round, phase=LastCalls(order, at))
        case Passed(player):
            return replace(round, phase=_without(player, phase, at))
        case Left(player):
            if isinstance(phase, Voting):
                phase = replace(phase, interrupted=_without(player, phase.interrupted, at))
            return replace(round, phase=_without(player, phase, at), left=(*round.left, player))


def _with_pause(phase: Phase, paused: bool, at: Timestamp) -> Phase:
    if isinstance(phase, Voting):
        return replace(phase, interrupted=replace(phase.interrupted, paused=paused))
    if isinstance(phase, Running):
        return Stopped(phase.ends_at - at, paused)
    assert isinstance(phase, Stopped)
    return _running(phase.left_ms, at)


def _held(phase: Phase, accuser: PlayerId, at: Timestamp) -> Stopped | LastCalls:
    """What an accusation leaves for after its vote."""
    if isinstance(phase, Running):
        return Stopped(phase.ends_at - at, paused=False)
    assert not isinstance(phase, Voting)
    return _without(accuser, phase, at)


def _resumed(interrupted: Stopped | LastCalls, at: Timestamp) -> Phase:
    if isinstance(interrupted, LastCalls):
        return replace(interrupted, since=at)
    return interrupted if interrupted.paused else _running(interrupted.left_ms, at)


def _without(player: PlayerId, phase: AnyPhase, at: Timestamp) -> AnyPhase:
    """The phase once it no longer waits for `player`. Whoever is next gets their full time."""
    if not isinstance(phase, Voting | LastCalls):
        return phase
    since = at if phase.waiting[:1] == (player,) else phase.since
    return replace(phase, waiting=tuple(p for p in phase.waiting if p != player), since=since)
