"""The table's written talk: chat, and a game's typed questions and answers."""

from msgspec.structs import asdict

from gamenight.clients.words import Words
from gamenight.schemas.replay import Replay
from gamenight.schemas.talk import TalkLine


def in_words(line: TalkLine, words: Words) -> str:
    return words("talk.line", **asdict(line))


def talk_until(replay: Replay, frame: int) -> tuple[TalkLine, ...]:
    """What had been said by the frame at that index. The last frame has it all."""
    if frame == len(replay.frames) - 1:
        return replay.talk
    return tuple(line for line in replay.talk if line.at <= replay.frames[frame].at)
