"""A backup file: JSON Lines with a header, a line for each room, and an end that seals them.

The seal covers what the lines mean rather than their bytes, so a file that passed through an
editor or a Windows pipe, and came out with other line ends or in UTF-16, still restores.
"""

import hashlib
import io
import json
from collections.abc import Iterator
from typing import BinaryIO

import msgspec
from msgspec import Struct

from gamenight.schemas.codes import is_code
from gamenight.server.store.log import EMPTY, Record

FORMAT = "gamenight-backup"
VERSION = 1
LONGEST_HEADER = 1000

NOT_A_BACKUP = "is not a gamenight backup: give a file made by `gamenight backup`, unpacked"
CUT_SHORT = "is cut short, and lacks its end: copy it again, or use another backup"


class BadBackup(Exception):
    """Says what is wrong, in words that follow the file's name."""

    @property
    def cause(self) -> str:
        """Without the cure."""
        return str(self).partition(": ")[0]


class Header(Struct, frozen=True):
    format: str
    version: int


class RoomLog(Struct, frozen=True, tag="room"):
    room: str
    entries: list[str]

    def records(self) -> Iterator[Record]:
        head = EMPTY
        for entry in self.entries:
            head = head.then(data := entry.encode())
            yield Record(head, data)


class End(Struct, frozen=True, tag="end"):
    rooms: int
    sha256: str


_decode_line = msgspec.json.Decoder(RoomLog | End).decode


class _Seal:
    def __init__(self) -> None:
        self._rooms = 0
        self._digest = hashlib.sha256()

    def add(self, log: RoomLog) -> None:
        self._rooms += 1
        self._digest.update(f"{log.room} {len(log.entries)}\n".encode())
        for entry in log.entries:
            self._digest.update(f"{len(entry)} {entry}\n".encode())

    def end(self) -> End:
        return End(self._rooms, self._digest.hexdigest())


class BackupWriter:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._seal = _Seal()
        self._write(Header(FORMAT, VERSION))

    def add(self, log: RoomLog) -> None:
        self._seal.add(log)
        self._write(log)

    def finish(self) -> None:
        self._write(self._seal.end())
        self._file.flush()

    def _write(self, line: Struct) -> None:
        # In ASCII, which no shell's code page can garble.
        text = json.dumps(msgspec.to_builtins(line), separators=(",", ":"))
        self._file.write(text.encode() + b"\n")


def is_backup(file: BinaryIO) -> bool:
    """Whether a file begins as a backup of any version does."""
    start = file.read(LONGEST_HEADER)
    return FORMAT in start.decode(json.detect_encoding(start), errors="replace")


def read_backup(file: BinaryIO) -> Iterator[RoomLog]:
    """The rooms of a seekable file. They are sound only if the last step raises nothing."""
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, errors="replace")
    try:
        _check_header(text.readline(LONGEST_HEADER))
        yield from _rooms(item for item in enumerate(text, start=2) if item[1].strip())
    finally:
        text.detach()


def _check_header(line: str) -> None:
    if not line:
        raise BadBackup("is empty: it was cut short, or the backup failed")
    try:
        header = msgspec.json.decode(line, type=Header)
    except (msgspec.DecodeError, RecursionError):
        if f'{{"format":"{FORMAT}","version":{VERSION}}}'.startswith(line):
            raise BadBackup(CUT_SHORT) from None
        if FORMAT in line:
            raise _damaged("line 1 cannot be read") from None
        raise BadBackup(NOT_A_BACKUP) from None
    if header.format != FORMAT or header.version < 1:
        raise BadBackup(NOT_A_BACKUP)
    if header.version > VERSION:
        raise BadBackup(f"has format {header.version}: upgrade gamenight to restore it")


def _rooms(lines: Iterator[tuple[int, str]]) -> Iterator[RoomLog]:
    seal = _Seal()
    for number, line in lines:
        try:
            item = _decode_line(line)
        except (msgspec.DecodeError, RecursionError):
            if line.endswith("\n"):
                raise _damaged(f"line {number} cannot be read") from None
            break
        if isinstance(item, End):
            if item != seal.end():
                raise _damaged("its rooms do not match its checksum")
            if next(lines, None):
                raise _damaged(f"it goes on after its end, on line {number}")
            return
        if not is_code(item.room) or not item.entries:
            raise _damaged(f"line {number} is not a room")
        seal.add(item)
        yield item
    raise BadBackup(CUT_SHORT)


def _damaged(cause: str) -> BadBackup:
    return BadBackup(f"is damaged ({cause}): copy it again, or use another backup")
