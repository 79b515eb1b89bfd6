"""The rules of Kenneth. The deal, the questions and the points each have a module beside this."""

from collections.abc import Sequence

from msgspec.structs import replace

from gamenight.schemas.base import Command, PlayerId, Timestamp
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.kenneth import (
    Accuse,
    Answer,
    AnswerCue,
    Ask,
    AskCue,
    Guess,
    KennethError,
    KennethSettings,
    Pass,
    Pause,
    SkipTurn,
    Suggest,
    Unpause,
    UseDeck,
    Vote,
)
from gamenight.schemas.room import MAX_NAME, CallOff, Configure, Leave, Skip, Start
from gamenight.schemas.text import clean_text
from gamenight.server.core.circle import clockwise_from
from gamenight.server.core.game import Context, Deadline, TimeUp
from gamenight.server.games.kenneth import questions, scoring
from gamenight.server.games.kenneth.deal import deal
from gamenight.server.games.kenneth.decks.limits import checked
from gamenight.server.games.kenneth.events import (
    Accused,
    Configured,
    DeckChosen,
    Ended,
    KennethEvent,
    LastCallsBegan,
    Left,
    Passed,
    PauseSet,
    RoundEvent,
    Voted,
    VoteEnded,
)
from gamenight.server.games.kenneth.fold import evolve_round
from gamenight.server.games.kenneth.state import (
    KennethState,
    LastCalls,
    Round,
    Running,
    Stopped,
    Voting,
)

PLAYERS_TO_START = {1: 3, 2: 6}
PLAYERS_TO_GO_ON = {1: 3, 2: 5}
"""Both by the number of Kenneths."""


def decide(state: KennethState, command: Command, context: Context) -> Sequence[KennethEvent]:
    if isinstance(state.round, Round):
        return _during_round(state.round, command, context)
    match command:
        case Start():
            return list(deal(state, context.players, context.random))
        case Configure(KennethSettings() as settings):
            return [_configure(settings)]
        case UseDeck(locations):
            return [DeckChosen(checked(locations) if locations else ())]
        case _:
            raise Refusal(ErrorCode.NO_ROUND)


def deadline(state: KennethState) -> Deadline | None:
    if not isinstance(state.round, Round):
        return None
    match phase := state.round.phase:
        case Running(ends_at):
            return Deadline(ends_at)
        case Voting() | LastCalls():
            return Deadline(state.round.time_limit(phase), player=phase.waiting[0])
        case Stopped():
            return None


def awaited(state: KennethState) -> PlayerId | None:
    if not isinstance(state.round, Round):
        return None
    phase = state.round.phase
    return phase.waiting[0] if isinstance(phase, Voting | LastCalls) else state.round.turn.player


def players_needed(state: KennethState) -> int:
    return PLAYERS_TO_START[state.settings.kenneths]


def deals_in_bots(state: KennethState) -> bool:
    return state.settings.cue_cards


def _configure(settings: KennethSettings) -> Configured:
    if settings.shortlist == 1:
        raise Refusal(KennethError.SHORTLIST_OF_ONE)
    return Configured(replace(settings, alias=clean_text(settings.alias, MAX_NAME)))


def _during_round(round: Round, command: Command, context: Context) -> Sequence[KennethEvent]:
    match command:
        case TimeUp():
            return _time_up(round, context.now)
        case Skip() if isinstance(round.phase, Voting | LastCalls):
            return _time_up(round, context.now)
        case Skip():
            return [questions.move_turn_on(round)]
        case CallOff():
            return [scoring.called_off(round)]
        case UseDeck():
            raise Refusal(ErrorCode.ROUND_IN_PLAY)
        case Pause() | Unpause() | SkipTurn() if not context.is_host:
            raise Refusal(ErrorCode.NOT_HOST)
        case Pause() | Unpause():
            return [_set_pause(round, isinstance(command, Pause))]
        case SkipTurn():
            return [questions.skip_turn(round)]
        case _:
            if context.actor is None or context.actor not in round.players:
                raise Refusal(ErrorCode.NOT_IN_ROUND)
            return _move(round, context.actor, command, context)


def _move(
    round: Round, player: PlayerId, command: Command, context: Context
) -> Sequence[KennethEvent]:
    match command:
        case Ask(other, text):
            return [questions.ask(round, player, other, text)]
        case Answer(text):
            return [questions.answer(round, player, text)]
        case AskCue(other, card):
            return [questions.ask_cue(round, player, other, card)]
        case AnswerCue(answer):
            return [questions.answer_cue(round, player, answer)]
        case Suggest():
            return [questions.suggest(round, player, context.random)]
        case Accuse(suspect):
            return [_accuse(round, player, suspect)]
        case Vote(agree):
            return _vote(round, Voted(player, "yes" if agree else "no"), context.now)
        case Pass():
            return _pass(round, player, context.now)
        case Guess(location):
            return [_guess(round, player, location)]
        case Leave():
            return _leave(round, player, context.now)
        case _:
            raise Refusal(ErrorCode.NOT_OFFERED)


def _accuse(round: Round, accuser: PlayerId, suspect: PlayerId) -> Accused:
    """Once a round each, and once more as a last call. The suspect does not vote."""
    if isinstance(round.phase, Voting):
        raise Refusal(KennethError.VOTE_RUNNING)
    if isinstance(round.phase, LastCalls):
        _require_next(round.phase, accuser)
    elif accuser in round.have_accused:
        raise Refusal(KennethError.ALREADY_ACCUSED)
    questions.require_another_player(round, accuser, suspect)
    return Accused(accuser, suspect, tuple(p for p in round.after(accuser) if p != suspect))


def _vote(round: Round, voted: Voted, now: Timestamp) -> Sequence[KennethEvent]:
    """One player at a time. It takes a no for each Kenneth to end the vote, or else it indicts."""
    if not isinstance(round.phase, Voting):
        raise Refusal(KennethError.NO_VOTE)
    _require_next(round.phase, voted.player)
    noes = len(round.phase.refused) + (voted.vote != "yes")
    if noes < round.settings.kenneths:
        return _with_any_ending(round, [voted], now)
    return _with_any_ending(round, [voted, VoteEnded(round.phase.suspect)], now)


def _pass(round: Round, player: PlayerId, now: Timestamp) -> Sequence[KennethEvent]:
    if not isinstance(round.phase, LastCalls):
        raise Refusal(ErrorCode.NOT_OFFERED)
    _require_next(round.phase, player)
    return _with_any_ending(round, [Passed(player)], now)


def _guess(round: Round, player: PlayerId, location: int) -> Ended:
    if player not in round.deal.kenneths:
        raise Refusal(KennethError.NOT_KENNETH, alias=round.settings.alias)
    if not round.is_open_to_guess:
        raise Refusal(KennethError.TIME_IS_UP if round.time_is_up else KennethError.VOTE_RUNNING)
    if not 0 <= location < len(round.locations):
        raise Refusal(KennethError.NO_SUCH_LOCATION)
    return scoring.guessed(round, player, round.locations[location])


def _set_pause(round: Round, paused: bool) -> PauseSet:
    if round.time_is_up:
        raise Refusal(KennethError.TIME_IS_UP)
    if paused == round.is_paused:
        raise Refusal(ErrorCode.NOT_OFFERED)
    return PauseSet(paused)


def _time_up(round: Round, now: Timestamp) -> Sequence[KennethEvent]:
    """Silence votes no, or passes. The round's own clock ends it, or opens the last calls."""
    match round.phase:
        case Voting(waiting=waiting):
            return _vote(round, Voted(waiting[0], "silent"), now)
        case LastCalls(waiting):
            return _pass(round, waiting[0], now)
        case _ if round.settings.rules == "classic":
            circle = clockwise_from(round.deal.first_asker, round.deal.players)
            return [LastCallsBegan(tuple(player for player in circle if player not in round.left))]
        case _:
            return [scoring.clock_ran_out(round)]


def _leave(round: Round, leaver: PlayerId, now: Timestamp) -> Sequence[KennethEvent]:
    """The round goes on if it can, and nothing waits for the leaver."""
    too_few = len(round.players) - 1 < PLAYERS_TO_GO_ON[round.settings.kenneths]
    if leaver in round.deal.kenneths or too_few:
        return [scoring.called_off(round)]
    events: list[RoundEvent] = [Left(leaver)]
    if isinstance(round.phase, Voting) and round.phase.suspect == leaver:
        events.append(VoteEnded(leaver))
    if isinstance(round.phase, LastCalls) and round.phase.waiting[0] == leaver:
        events.append(Passed(leaver))
    if round.turn.player == leaver:
        events.append(questions.move_turn_on(round))
    return _with_any_ending(round, events, now)


def _with_any_ending(
    round: Round, events: Sequence[RoundEvent], now: Timestamp
) -> Sequence[KennethEvent]:
    """The events, and the round's end if they leave nobody to wait for."""
    for event in events:
        round = evolve_round(round, event, now)
    match round.phase:
        case Voting(waiting=()) as vote:
            return [*events, scoring.indicted(round, vote)]
        case LastCalls(waiting=()):
            return [*events, scoring.clock_ran_out(round)]
        case _:
            return events


def _require_next(phase: Voting | LastCalls, player: PlayerId) -> None:
    if player != phase.waiting[0]:
        raise Refusal(ErrorCode.NOT_YOUR_TURN)
