"""Typed questions and answers as part of the table's talk."""

from collections.abc import Mapping

from msgspec.structs import replace

from gamenight.schemas.base import PlayerId
from gamenight.server.core.game import Speech
from gamenight.server.games.kenneth.events import Answered, Asked, KennethEvent
from gamenight.server.games.kenneth.state import KennethState, Round


def speech(event: KennethEvent) -> Speech | None:
    match event:
        case Asked(asker, player, text) if text is not None:
            return Speech(asker, text, "question", to=player)
        case Answered(player, text):
            return Speech(player, text, "answer")
        case _:
            return None


def hide(state: KennethState, labels: Mapping[PlayerId, str]) -> KennethState:
    if not isinstance(state.round, Round):
        return state
    talk = tuple(
        replace(
            exchange,
            question=labels.get(exchange.asker, exchange.question),
            answer=exchange.answer and labels.get(exchange.player, exchange.answer),
        )
        for exchange in state.round.talk
    )
    return replace(state, round=replace(state.round, talk=talk))
