import pytest

from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks.folder import read_folder


def test_each_file_is_a_deck_named_after_it_and_litter_is_ignored(tmp_path):
    for name in ("Work.csv", "Home.txt", "Home.json"):
        (tmp_path / name).write_text("Bank\nZoo")
    for name in (".DS_Store", "~$Work.csv", ".~lock.Work.csv#", "Home.txt~", "Thumbs.db"):
        (tmp_path / name).write_bytes(b"\0")
    (tmp_path / "old").mkdir()
    decks = [(deck.name, len(deck.locations)) for deck in read_folder(tmp_path)]
    assert decks == [("Home.json", 2), ("Home.txt", 2), ("Work", 2)]


def test_a_bad_file_is_refused_by_name(tmp_path):
    (tmp_path / "short.txt").write_text("Bank")
    with pytest.raises(Refusal, match="too-few") as refused:
        read_folder(tmp_path)
    assert refused.value.details["file"] == str(tmp_path / "short.txt")


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(Refusal, match="unreadable"):
        read_folder(tmp_path / "missing")


def test_the_operator_is_told_of_warnings(tmp_path, caplog):
    (tmp_path / "twice.txt").write_text("Bank\nZoo\nBank")
    read_folder(tmp_path)
    assert "twice.txt" in caplog.text
