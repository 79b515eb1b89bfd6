"""The rules of the question tracker. Nothing else in the game ever waits for it."""

from random import Random

from gamenight.schemas.base import PlayerId
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.kenneth import MAX_SPEECH, KennethError
from gamenight.schemas.text import clean_text
from gamenight.server.games.kenneth.cues import pile
from gamenight.server.games.kenneth.decks.builtin import QUESTIONS
from gamenight.server.games.kenneth.events import (
    Answered,
    Asked,
    CueAnswered,
    CueAsked,
    Suggested,
    TurnMoved,
)
from gamenight.server.games.kenneth.state import LastCalls, Round, Voting

ANSWERS = range(3)


def ask(round: Round, asker: PlayerId, player: PlayerId, text: str) -> Asked:
    _require_askable(round, asker, player)
    if round.settings.cue_cards:
        return Asked(asker, player)
    if round.settings.questions == "typed":
        return Asked(asker, player, clean_text(text, MAX_SPEECH))
    if text:
        raise Refusal(ErrorCode.NOT_OFFERED)
    return Asked(asker, player)


def answer(round: Round, player: PlayerId, text: str) -> Answered | CueAnswered:
    _require_question(round, player)
    if round.settings.cue_cards:
        return CueAnswered(player, None)
    return Answered(player, clean_text(text, MAX_SPEECH))


def ask_cue(round: Round, asker: PlayerId, player: PlayerId, card: int) -> CueAsked:
    _require_askable(round, asker, player)
    if card not in pile.offer(round.pile):
        raise Refusal(KennethError.NO_SUCH_CUE)
    return CueAsked(asker, player, card)


def answer_cue(round: Round, player: PlayerId, answer: int) -> CueAnswered:
    _require_question(round, player)
    if not round.settings.cue_cards or answer not in ANSWERS:
        raise Refusal(KennethError.NO_SUCH_CUE)
    return CueAnswered(player, answer)


def gives_ideas(round: Round) -> bool:
    return round.settings.suggestions and not round.settings.cue_cards


def suggest(round: Round, asker: PlayerId, random: Random) -> Suggested:
    if not gives_ideas(round):
        raise Refusal(ErrorCode.NOT_OFFERED)
    _require_turn_to_ask(round, asker)
    unused = [question for question in QUESTIONS if question not in round.suggested]
    return Suggested(random.choice(unused or QUESTIONS))


def skip_turn(round: Round) -> TurnMoved:
    _require_talk(round)
    return move_turn_on(round)


def move_turn_on(round: Round) -> TurnMoved:
    return TurnMoved(round.after(round.turn.player)[0])


def require_another_player(round: Round, actor: PlayerId, other: PlayerId) -> None:
    if other == actor:
        raise Refusal(KennethError.NOT_YOURSELF)
    if other not in round.players:
        raise Refusal(ErrorCode.NO_SUCH_PLAYER)


def _require_askable(round: Round, asker: PlayerId, player: PlayerId) -> None:
    _require_turn_to_ask(round, asker)
    require_another_player(round, asker, player)
    if player == round.turn.asked_by:
        raise Refusal(KennethError.NO_ASKING_BACK)


def _require_question(round: Round, player: PlayerId) -> None:
    _require_talk(round)
    if player != round.turn.player or not round.turn.owes_answer:
        raise Refusal(KennethError.NOTHING_TO_ANSWER)


def _require_turn_to_ask(round: Round, asker: PlayerId) -> None:
    _require_talk(round)
    if asker != round.turn.player:
        raise Refusal(ErrorCode.NOT_YOUR_TURN)
    if round.turn.owes_answer:
        raise Refusal(KennethError.ANSWER_FIRST)


def _require_talk(round: Round) -> None:
    if isinstance(round.phase, Voting):
        raise Refusal(KennethError.VOTE_RUNNING)
    if isinstance(round.phase, LastCalls):
        raise Refusal(KennethError.TIME_IS_UP)
