"""Reading an export: one finished round to a line, in whatever form an editor or shell left it."""

import codecs
import json
import re
from pathlib import Path

import msgspec

from gamenight.clients.files import read_file
from gamenight.clients.problems import Problem
from gamenight.clients.wire import UNREADABLE, decode_saved
from gamenight.schemas.errors import Refusal
from gamenight.schemas.games import GAME_SCHEMAS
from gamenight.schemas.replay import EXPORT_VERSION, Replay

MAX_EXPORT_MEGABYTES = 64

_OPENING = re.compile(r'{\s*"version":[^,]*,\s*"room"')


class _Label(msgspec.Struct):
    """What a line of every version says about itself."""

    version: int
    game: str


def read_export(path: Path) -> list[Replay]:
    limit = MAX_EXPORT_MEGABYTES * 2**20
    content = read_file(path, limit)
    if len(content) > limit:
        raise Refusal(Problem.EXPORT_TOO_BIG, file=str(path), limit=MAX_EXPORT_MEGABYTES)
    return parse_export(content, source=str(path))


def parse_export(content: bytes, source: str) -> list[Replay]:
    """Every round, or a refusal that names `source` and the first line that cannot be read."""
    lines = _lines(content, source)
    rounds: list[Replay] = []
    for number, line in enumerate(lines, 1):
        if line := line.strip("\ufeff \t"):
            outcome = _parse_line(line) or _diagnose(line, bool(rounds), number == len(lines))
            if isinstance(outcome, Problem):
                raise Refusal(outcome, file=source, line=number)
            rounds.append(outcome)
    return rounds


def _lines(content: bytes, source: str) -> list[str]:
    encoding = json.detect_encoding(content)
    try:
        # An incremental decoder holds back half a character, so a cut file is reported as cut.
        text = codecs.getincrementaldecoder(encoding)().decode(content)
    except UnicodeDecodeError as failure:
        before = content[: failure.start].decode(encoding, "ignore")
        problem = Problem.EXPORT_DAMAGED if '"version"' in before else Problem.EXPORT_FOREIGN
        raise Refusal(problem, file=source, line=before.count("\n") + 1) from failure
    # Not splitlines(), which also breaks at characters that JSON allows inside a string.
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip().split("\n")


def _parse_line(line: str) -> Replay | Problem | None:
    """None if the line does not even say what it is."""
    try:
        label = msgspec.json.decode(line, type=_Label)
    except UNREADABLE:
        return None
    if label.version > EXPORT_VERSION or label.game not in GAME_SCHEMAS:
        return Problem.EXPORT_NEWER
    try:
        replay = decode_saved(line, Replay)
    except UNREADABLE:
        return Problem.EXPORT_DAMAGED
    return replay if label.version >= 1 and _is_of_one_game(replay) else Problem.EXPORT_DAMAGED


def _diagnose(line: str, after_rounds: bool, is_last: bool) -> Problem:
    if not (after_rounds or _OPENING.match(line)):
        return Problem.EXPORT_FOREIGN
    unfinished = line.count("{") > line.count("}")
    return Problem.EXPORT_CUT if is_last and unfinished else Problem.EXPORT_DAMAGED


def _is_of_one_game(replay: Replay) -> bool:
    tables = [frame.table for frame in replay.frames]
    hands = [hand for frame in replay.frames for hand in frame.hands.values()]
    schema = GAME_SCHEMAS[replay.game].__name__
    parts = (replay.setup, replay.summary, *tables, *hands)
    return all(type(part).__module__ == schema for part in parts)
