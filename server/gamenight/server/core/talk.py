"""The table's written talk: the rules of chat, and how much of the talk a room keeps in view."""

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.talk import MAX_CHAT, MOST_LINES, TalkLine
from gamenight.schemas.text import clean_text
from gamenight.server.core.events import Said
from gamenight.server.core.game import Speech
from gamenight.server.core.room import Room

CHAT_IN_VIEW = 50
MOST_CODE_POINTS = 60_000
"""Keeps a view well under a socket's backlog, whatever the script."""
LINES_IN_A_BURST = 6
BURST_MS = 5_000


def say(room: Room, player: PlayerId, text: str, now: Timestamp) -> Said:
    if room.chat_is_off:
        raise Refusal(ErrorCode.CHAT_OFF)
    said = Said(player, clean_text(text, MAX_CHAT))
    own = [line.at for line in room.talk if line.player == player and line.kind == "chat"]
    burst = [at for at in own if now - BURST_MS < at <= now]
    if len(burst) >= LINES_IN_A_BURST:
        wait = burst[-LINES_IN_A_BURST] + BURST_MS - now
        raise Refusal(ErrorCode.CHAT_TOO_FAST, retry_ms=wait, limit=LINES_IN_A_BURST)
    return said


def with_line(room: Room, speech: Speech, seq: int, at: Timestamp) -> tuple[TalkLine, ...]:
    name, number = room.seats[speech.player].name, room.round.number if room.round else None
    round = number if room.in_play else None
    line = TalkLine(seq, at, speech.player, name, speech.text, speech.kind, speech.to, round)
    return in_view((*room.talk, line), number)


def in_view(talk: tuple[TalkLine, ...], round_number: int | None) -> tuple[TalkLine, ...]:
    """All the talk of the round on the table, and the latest chat, as far as the bounds allow."""
    kept: list[TalkLine] = []
    chat = size = 0
    for line in reversed(talk):
        chat += line.kind == "chat"
        is_latest_chat = line.kind == "chat" and chat <= CHAT_IN_VIEW
        if is_latest_chat or (line.round is not None and line.round == round_number):
            size += len(line.text)
            if size > MOST_CODE_POINTS or len(kept) == MOST_LINES:
                break
            kept.append(line)
    return tuple(reversed(kept))
