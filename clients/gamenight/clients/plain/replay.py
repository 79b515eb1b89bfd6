"""A finished round, told move by move."""

from collections.abc import Iterator, Sequence

from gamenight.clients.plain.games import view_of
from gamenight.clients.plain.room import settings_in_brief
from gamenight.clients.plain.verbs import matching
from gamenight.clients.problems import Problem
from gamenight.clients.talk import in_words, talk_until
from gamenight.clients.words import Words
from gamenight.schemas.base import PlayerId, Settings
from gamenight.schemas.errors import Refusal
from gamenight.schemas.replay import Replay
from gamenight.schemas.text import text_key


def tell_all(rounds: Sequence[Replay], words: Words, viewer: str | None = None) -> list[str]:
    """Every round, or those that the player called `viewer` was in, as they saw them."""
    told = []
    names = dict.fromkeys(player.name for replay in rounds for player in replay.players)
    meant = matching(viewer or "", [(name, text_key(name)) for name in names], fit="whole")
    for replay in rounds:
        if viewer is None:
            told += ["", *tell(replay, words)]
        for player in replay.players:
            if viewer is not None and [text_key(player.name)] == meant:
                told += ["", *tell(replay, words, player.id)]
    if viewer is not None and rounds and not told:
        raise Refusal(Problem.NOT_A_PLAYER, name=viewer, players=words.show([*names], "and"))
    return told[1:] or [words("replay.none")]


def tell(replay: Replay, words: Words, seen_by: PlayerId | None = None) -> Iterator[str]:
    """With every hand open, or with only the hand of the player it is `seen_by`."""
    game = view_of(replay.game)
    settings: Settings | None = getattr(replay.setup, "settings", None)
    words = words.in_replay(replay)
    players = [player.name for player in replay.players]
    yield words("plain.replay", room=replay.room, number=replay.number, game=replay.game)
    yield words("plain.replay.players", players=players)
    if settings:
        yield settings_in_brief(replay.game, settings, words)
    if replay.frames[0].hands:
        yield words("replay.as-player", player=seen_by) if seen_by else words("replay.revealed")
    hands: dict[PlayerId, list[str]] = {}
    position: list[str] = []
    heard = 0
    for index, frame in enumerate(replay.frames):
        # Questions and answers are moves, so the frames' own notices tell them.
        talk = talk_until(replay, index)
        yield from (in_words(line, words) for line in talk[heard:] if line.kind == "chat")
        heard = len(talk)
        for player, hand in frame.hands.items():
            lines = game.hand(hand, words)
            if seen_by in (None, player) and lines != hands.get(player):
                hands[player] = lines
                yield words("plain.replay.hand", player=player, hand=" ".join(lines))
        yield from filter(None, map(words.notice, frame.notices))
        known, position = position, game.position(frame.table, words)
        yield from (line for line in position if line not in known)
    yield from game.review(replay, words)
