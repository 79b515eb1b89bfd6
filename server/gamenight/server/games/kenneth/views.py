"""What Kenneth shows. Until the reveal, only `hand` and the offer to guess read a secret."""

from collections.abc import Iterator

from gamenight.schemas import kenneth as wire
from gamenight.schemas.base import Command, Notice, PlayerId, Term
from gamenight.server.games.kenneth import events, questions, scoring
from gamenight.server.games.kenneth.cues import pile
from gamenight.server.games.kenneth.review import has_review
from gamenight.server.games.kenneth.state import (
    KennethState,
    LastCalls,
    Revealed,
    Round,
    Running,
    Stopped,
    Voting,
)


def lobby(state: KennethState) -> wire.KennethLobby:
    totals = tuple(wire.KennethTotal(player, points) for player, points in state.points.items())
    return wire.KennethLobby(state.settings, totals, deck_size=len(state.deck))


def controls(state: KennethState) -> tuple[Command, ...]:
    return (wire.UseDeck(),)


def setup(state: KennethState) -> wire.KennethSetup:
    assert state.round is not None
    settings = state.round.settings
    cards = state.cue_cards if settings.cue_cards else ()
    return wire.KennethSetup(settings, state.round.locations, cards)


def table(state: KennethState) -> wire.KennethPlaying | wire.KennethOver:
    round = state.round
    assert round is not None
    if isinstance(round, Revealed):
        return _reveal(round)
    offer = () if round.turn.owes_answer else pile.offer(round.pile)
    return wire.KennethPlaying(
        clock=_clock(round),
        turn=round.turn.player,
        asked_by=round.turn.asked_by,
        answering=round.turn.owes_answer,
        talk=_open_cue_as_talk(state, round) or round.talk,
        have_accused=round.have_accused,
        left=round.left,
        ballot=_ballot(round),
        last_call=_last_call(round),
        guess_barred=not round.is_open_to_guess,
        offer=offer,
        cues=round.cues,
        to_ask=_to_ask(round) if offer else (),
    )


def hand(state: KennethState, player: PlayerId) -> wire.Card:
    round = state.round
    assert isinstance(round, Round)
    idea = round.turn.suggestion if player == round.turn.player else None
    suggestion = Term(idea, builtin=True) if idea else None
    if player in round.deal.kenneths:
        return wire.Card(suggestion=suggestion)
    return wire.Card(round.deal.location, round.deal.roles.get(player), suggestion)


def actions(state: KennethState, player: PlayerId, is_host: bool) -> tuple[Command, ...]:
    round = state.round
    assert isinstance(round, Round)
    moves = _moves(round, player) if player in round.players else ()
    return (*moves, *(_host_moves(round) if is_host else ()))


def notices(state: KennethState, event: events.KennethEvent) -> tuple[Notice, ...]:
    match event:
        case events.Configured() | events.Listed() | events.CuesListed():
            return ()
        case events.DeckChosen():
            return (wire.DeckChanged(len(state.deck)),)
        case events.Dealt(first_asker=player):
            return (wire.TurnToAsk(player),)
        case events.CueAsked() | events.CueAnswered():
            return (_cue_notice(state, event),)
        case events.Ended():
            assert isinstance(state.round, Revealed)
            return (_result(state.round),)
        case _:
            assert isinstance(state.round, Round)
            return _round_notices(state.round, event)


def _cue_notice(state: KennethState, event: events.CueAsked | events.CueAnswered) -> Notice:
    assert state.round
    card = state.cue_cards[state.round.cues[-1].card]
    if isinstance(event, events.CueAsked):
        return wire.CueCardAsked(event.asker, event.player, card.question)
    if event.answer is None:
        return wire.CueCardDodged(event.player)
    return wire.CueCardAnswered(event.player, card.answers[event.answer])


def _round_notices(round: Round, event: events.TalkEvent | events.PhaseEvent) -> tuple[Notice, ...]:
    match event:
        case events.Suggested() | events.Left():
            return ()
        case events.TurnMoved(player):
            return () if round.time_is_up else (wire.TurnToAsk(player),)
        case events.Asked(asker, player, text):
            spoken = wire.AskedAloud(asker, player)
            return (spoken if text is None else wire.AskedInWriting(asker, player, text),)
        case events.Answered(player, text):
            return (wire.AnswerGiven(player, text),)
        case events.PauseSet(paused):
            return (wire.ClockPaused() if paused else wire.ClockUnpaused(),)
        case events.Accused(accuser, suspect):
            return (wire.VoteOpened(accuser, suspect),)
        case events.Voted(player, vote):
            return (wire.VoteCast(player, vote),)
        case events.VoteEnded(suspect):
            return (wire.VoteFailed(suspect, round.time_is_up), *_next_last_call(round))
        case events.Passed(player):
            return (wire.LastCallPassed(player), *_next_last_call(round))
        case events.LastCallsBegan():
            return _next_last_call(round)


def _open_cue_as_talk(state: KennethState, round: Round) -> tuple[wire.Exchange, ...]:
    if not (round.settings.cue_cards and round.turn.owes_answer):
        return ()
    cue = round.cues[-1]
    return (wire.Exchange(cue.asker, cue.player, state.cue_cards[cue.card].question.text),)


def _to_ask(round: Round) -> tuple[PlayerId, ...]:
    """Those who have had no question yet come clockwise from the asker."""
    last_asked = {cue.player: number for number, cue in enumerate(round.cues, 1)}
    askable = (other for other in round.after(round.turn.player) if other != round.turn.asked_by)
    return tuple(sorted(askable, key=lambda player: last_asked.get(player, 0)))


def _clock(round: Round) -> wire.Clock:
    match round.clock:
        case Running(ends_at):
            return wire.Clock(ends_at=ends_at)
        case Stopped(left_ms, paused):
            return wire.Clock(left_ms=left_ms, paused=paused)
        case LastCalls():
            return wire.Clock(left_ms=0)


def _ballot(round: Round) -> wire.Ballot | None:
    vote = round.phase
    if not isinstance(vote, Voting):
        return None
    deadline = round.time_limit(vote)
    return wire.Ballot(
        vote.accuser, vote.suspect, vote.agreed, vote.waiting, deadline, vote.refused
    )


def _last_call(round: Round) -> wire.LastCall | None:
    if not isinstance(round.phase, LastCalls) or not round.phase.waiting:
        return None
    return wire.LastCall(round.phase.waiting[0], round.time_limit(round.phase))


def _next_last_call(round: Round) -> tuple[Notice, ...]:
    last_call = _last_call(round)
    return (wire.LastCallOpened(last_call.player),) if last_call else ()


def _moves(round: Round, player: PlayerId) -> Iterator[Command]:
    others = [other for other in round.players if other != player]
    match round.phase:
        case Running() | Stopped():
            if player == round.turn.player:
                yield from _turn_moves(round, others)
            if player not in round.have_accused:
                yield from map(wire.Accuse, others)
        case Voting(waiting=waiting):
            if player == waiting[0]:
                yield from (wire.Vote(agree=True), wire.Vote(agree=False))
        case LastCalls(waiting):
            if player == waiting[0]:
                yield from (*map(wire.Accuse, others), wire.Pass())
    if player in round.deal.kenneths and round.is_open_to_guess:
        yield wire.Guess(location=0)


def _turn_moves(round: Round, others: list[PlayerId]) -> Iterator[Command]:
    if round.turn.owes_answer:
        yield from map(wire.AnswerCue, questions.ANSWERS if round.settings.cue_cards else ())
        yield wire.Answer()
        return
    askable = [other for other in others if other != round.turn.asked_by]
    yield from (wire.AskCue(other, card) for other in askable for card in pile.offer(round.pile))
    yield from map(wire.Ask, askable)
    if questions.gives_ideas(round):
        yield wire.Suggest()


def _host_moves(round: Round) -> Iterator[Command]:
    if not round.time_is_up:
        yield wire.Unpause() if round.is_paused else wire.Pause()
    if isinstance(round.phase, Running | Stopped):
        yield wire.SkipTurn()


def _reveal(round: Revealed) -> wire.KennethOver:
    deal, ended = round.deal, round.ended
    return wire.KennethOver(
        outcome=ended.outcome,
        kenneth=round.kenneth,
        location=deal.location,
        roles=deal.roles,
        points=ended.points,
        accuser=ended.accuser,
        suspect=ended.suspect,
        guess=ended.guess,
        kenneths=deal.kenneths if deal.second else (),
        first_accuser=_first_accuser(ended),
        has_review=has_review(round),
        cues=round.cues,
    )


def _first_accuser(ended: events.Ended) -> PlayerId | None:
    if ended.outcome != "caught":
        return None
    catchers = (p for p, points in ended.points.items() if points == scoring.CATCHERS_POINTS)
    return next((player for player in catchers if player != ended.accuser), None)


def _result(round: Revealed) -> wire.KennethResult:
    deal, ended = round.deal, round.ended
    other = next((kenneth for kenneth in deal.kenneths if kenneth != round.kenneth), None)
    return wire.KennethResult(
        outcome=ended.outcome,
        alias=round.settings.alias,
        kenneth=round.kenneth,
        location=deal.location,
        suspect=ended.suspect,
        guess=ended.guess,
        pair=other is not None,
        other=other,
    )
