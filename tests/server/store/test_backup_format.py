import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamenight.server.store.backup_format import BackupWriter, BadBackup, RoomLog, read_backup

LOGS = [RoomLog("BCDFG", ['{"name":"Žofie 🐺"}', "two\u2028lines\n"]), RoomLog("HJKLM", ["x"])]


def backup_of(logs):
    file = io.BytesIO()
    writer = BackupWriter(file)
    for log in logs:
        writer.add(log)
    writer.finish()
    return file.getvalue()


def read(data):
    return list(read_backup(io.BytesIO(data)))


WHOLE = backup_of(LOGS)


@given(st.lists(st.lists(st.text(), min_size=1), max_size=3))
def test_any_entries_come_back_as_they_were(rooms):
    logs = [RoomLog("BCDFG", entries) for entries in rooms]
    assert read(backup_of(logs)) == logs


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n\n"])
def test_a_backup_survives_editors_and_windows_pipes(encoding, line_end):
    assert read(WHOLE.decode().replace("\n", line_end).encode(encoding)) == LOGS


def test_a_file_cut_anywhere_is_named_as_cut():
    for length in range(len(WHOLE.rstrip())):
        with pytest.raises(BadBackup, match="cut short"):
            read(WHOLE[:length])


def test_a_flipped_bit_anywhere_is_noticed():
    for place in range(len(WHOLE)):
        flipped = bytearray(WHOLE)
        flipped[place] ^= 1
        with pytest.raises(BadBackup):
            read(flipped)


@pytest.mark.parametrize(
    ("data", "verdict"),
    [
        (WHOLE.replace(b"two", b"too"), "damaged .its rooms do not match"),
        (WHOLE.replace(b'["x"]', b"[x]"), "damaged .line 3 cannot be read"),
        (WHOLE.replace(WHOLE.splitlines(keepends=True)[1], b""), "damaged"),
        (WHOLE.replace(b'"version":1', b'"version":x'), "damaged .line 1 cannot be read"),
        (WHOLE + WHOLE, "damaged .it goes on after its end"),
        (backup_of([RoomLog("*", ["x"])]), "damaged .line 2 is not a room"),
        (WHOLE.replace(b'"version":1', b'"version":2'), "format 2: upgrade"),
        (gzip.compress(WHOLE, mtime=0), "not a gamenight backup"),
        (b'{"version":1,"room":"BCDFG"}\n', "not a gamenight backup"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_what_is_wrong_is_named(data, verdict):
    with pytest.raises(BadBackup, match=verdict):
        read(data)


def test_deep_nesting_is_only_damage():
    header = WHOLE.splitlines(keepends=True)[0]
    with pytest.raises(BadBackup, match="damaged"):
        read(header + b'{"type":"room","x":' + b"[" * 100_000 + b"\n")


@given(st.integers(0, len(WHOLE)), st.integers(0, len(WHOLE)), st.binary())
def test_arbitrary_bytes_are_refused_or_make_no_difference(start, end, junk):
    try:
        logs = read(WHOLE[:start] + junk + WHOLE[end:])
    except BadBackup:
        return
    assert logs == LOGS
